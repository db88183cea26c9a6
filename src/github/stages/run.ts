import { InputError, messageOf } from "../../catalog/input-error.js";
import type { Plan } from "../../catalog/plan.js";
import { withheld } from "../../catalog/private-task.js";
import { counted } from "../../report/wording.js";
import { evaluate } from "../../run/evaluate.js";
import { makePlan } from "../../run/plan.js";
import { startProgress } from "../../run/progress.js";
import { Store } from "../../run/store.js";
import { type Host, withHost } from "../../sandbox/host.js";
import { artifactName } from "../artifacts.js";
import { absorb, adoptPlan, dossierOf, fetchPlanned, gather, saveProblems } from "../dossier.js";
import type { Job } from "../job.js";
import { bookLostShards } from "../lost-shards.js";
import { loadSources, openClone, type Sources } from "../sources.js";
import { type Shard, type Ticket, writeTicket } from "../ticket.js";
import { judge, saveJudgement } from "../verdicts.js";

/** One job of the matrix: carries out what is missing of its shard. */
export async function run(job: Job): Promise<void> {
  const { ticket, folder, artifacts } = await fetchPlanned(job);
  const shard = ticket.shards.find(({ id }) => id === job.inputs.shard);
  if (!shard) throw new InputError(`shard: this run's plan has no shard "${job.inputs.shard}".`);
  if (shard.launched && ticket.runAttempt !== job.event.runAttempt) {
    throw new InputError(
      "This shard's machine is gone, and re-running failed jobs starts no other. " +
        "Start a new run of the workflow, which does only what is missing.",
    );
  }
  const keys = new Set(shard.attempts);
  await absorb(job, folder, keys);
  const earlierTries = artifactName(ticket.subject, `shard-${shard.id}-`);
  await gather(
    job,
    artifacts.filter(({ name }) => name.startsWith(earlierTries)),
  );
  if (job.event.runAttempt > ticket.runAttempt) {
    const uploads = { runId: job.event.runId, artifacts };
    const [lost] = await bookLostShards(job, { ...ticket, shards: [shard] }, uploads);
    if (lost) throw new InputError(`${lost} Start a new run, which does only what is missing.`);
  }
  const clone = await openClone(job);
  await clone.fetch(ticket.base, ticket.head);
  const sources = await loadSources(job, clone, ticket);
  await adoptPlan(job, planOfShard(sources, shard), ticket.graders);
  await writeTicket(dossierOf(job), ticket);
  // Failing is what lets "Re-run failed jobs" pick this shard.
  for (const problem of await carryOut(job, ticket, shard, sources)) job.fail(problem);
}

/** Made again from the sources, since the plan in an artifact hides what a private task masks. */
function planOfShard({ lineup }: Sources, shard: Shard): Plan {
  if (!lineup) return { format: 1, agents: [], tasks: [], attempts: [] };
  const [plan, keys] = [makePlan(lineup), new Set(shard.attempts)];
  return { ...plan, attempts: plan.attempts.filter(({ key }) => keys.has(key)) };
}

/** Runs a shard's attempts and then its gates. Returns what kept any of them from a result. */
export async function carryOut(job: Job, ticket: Ticket, shard: Shard, sources: Sources) {
  const { settings, lineup } = sources;
  const plan = planOfShard(sources, shard);
  const gates = sources.gates.filter(({ name }) => shard.gates.includes(name));
  const inPlan = new Set(plan.attempts.map(({ task }) => task));
  const tasks = [...gates, ...(lineup?.tasks.filter(({ name }) => inPlan.has(name)) ?? [])];
  const discreet = tasks.some(({ spec }) => spec.private);
  const progress = startProgress();
  const problems: string[] = [];
  const keep = (error: unknown) => {
    const all = error instanceof InputError ? error.problems : [messageOf(error)];
    // What an agent's file or the lab's settings lack says nothing of a task.
    const isSafe = (problem: string) =>
      !discreet || /^(agents\/|lacuna\.yml:|No key for )/.test(problem);
    problems.push(...all.map((problem) => (isSafe(problem) ? problem : withheld)));
  };
  const store = new Store(dossierOf(job));
  let errors = 0;
  const work = async (host: Host) => {
    if (lineup && plan.attempts.length > 0) {
      const spentByEarlierTries = store.ledger.totalUsd() - ticket.loggedUsd;
      const ceilingUsd = Math.max(0, shard.ceilingUsd - spentByEarlierTries);
      const shared = { freshSeed: ticket.freshSeed, ceilingUsd, onProgress: progress.count };
      const records = await evaluate({ ...lineup, plan, host, store, ...shared }).catch(keep);
      errors = records?.filter(({ outcome }) => outcome === "error").length ?? 0;
    }
    for (const task of gates) {
      job.log(`Gating ${task.name}`);
      // Without its GPUs the gate makes only the static checks, which must not admit a task.
      await host.gpus
        .grant(task)
        .then(() => judge(task, host, { fresh: ticket.purpose === "gate" }))
        .then((judgement) => saveJudgement(store.folder, task, judgement), keep);
    }
  };
  const { sandbox } = job.inputs;
  const note = discreet ? undefined : progress.note;
  await withHost({ settings, root: job.folder, sandbox, progress: note }, work).finally(
    progress.stop,
  );
  await saveProblems(job, shard.id, problems);
  const inError = errors > 0 ? [`${counted(errors, "attempt")} ended in an error.`] : [];
  return [...new Set(problems), ...inError];
}
