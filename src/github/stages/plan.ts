import { digest } from "../../catalog/digest.js";
import type { Plan } from "../../catalog/plan.js";
import { graderKey } from "../../run/done.js";
import { makePlan } from "../../run/plan.js";
import { drawFreshSeed, Store } from "../../run/store.js";
import { type Board, missingAttempts } from "../../site/board.js";
import { announce, announceRefusal, nothingTo } from "../announce.js";
import { earlierArtifacts } from "../artifacts.js";
import type { Clone } from "../clone.js";
import { findComment } from "../comments.js";
import { allowance, asOneShard, divideWork, listChores } from "../divide-work.js";
import { adoptPlan, dossierOf, gather } from "../dossier.js";
import { type Job, onDefaultBranch, runIdentity } from "../job.js";
import { bookUnreported, lostNote } from "../lost-shards.js";
import { memoOf, readMemo, runKey } from "../memo.js";
import { evaluationPlanNews, gatePlanNews, type Proposal } from "../plan-news.js";
import {
  type PinnedPull,
  pullOfDispatch,
  pullOfValidation,
  requireReviewers,
} from "../pull-request.js";
import { fetchBoard } from "../results-branch.js";
import { checkModels, loadSources, openClone, type Sources } from "../sources.js";
import { commitTarget, pinNotes, pullTarget } from "../targets.js";
import { type Target, type Ticket, writeTicket } from "../ticket.js";
import { gateKey, readJudgements } from "../verdicts.js";
import { reportEvaluation, reportGates } from "./report.js";

/** A proposal, with what it was made from. */
export interface Planned extends Proposal {
  sources: Sources;
  board: Board;
}

type Mode = "staged" | "one-step";

const noPlan: Plan = { format: 1, agents: [], tasks: [], attempts: [] };

/** The first job of a staged run: pins what is to be evaluated, and says what it can cost. */
export async function plan(job: Job): Promise<void> {
  const { inputs, event } = job;
  job.output("work", false);
  job.output("matrix", { include: [] });
  let pull: PinnedPull | null = null;
  if (event.eventName === "workflow_run") {
    pull = await pullOfValidation(job);
    if (!pull) return job.log("No open pull request has this commit as its head.");
  } else if (inputs.target === "pull-request" || (!inputs.target && inputs.pullRequest)) {
    pull = await pullOfDispatch(job);
  } else {
    await onDefaultBranch(job);
  }
  // A verdict that is known already fails its status, but must not stop the work that is left.
  const planned = await prepare({ ...job, fail: job.log }, pull, "staged");
  if (!planned) return;
  const { ticket, needsApproval } = planned;
  // The attempts themselves travel in the artifact, which keeps this far below an output's limit.
  const include = ticket.shards.map(({ id, labels, launched }) => {
    return { shard: id, labels, attempt: launched ? event.runAttempt : 0 };
  });
  job.output("matrix", { include });
  // Provisioning waits for the machines that it starts, and the workflow's own label is sound.
  const unproved = ticket.shards.filter((it) => !it.launched && `${it.labels}` !== "ubuntu-latest");
  job.output("watch", unproved.length > 0);
  job.output("approval", needsApproval);
  job.output("work", include.length > 0);
}

/** Plans what is missing, and announces it. Null if there is nothing to evaluate. */
export async function prepare(
  job: Job,
  pull: PinnedPull | null,
  mode: Mode,
): Promise<Planned | null> {
  const clone = await openClone(job);
  let planned: Planned | null;
  try {
    const { target, notes } = pull
      ? await pullTarget(job, clone, pull)
      : { target: await commitTarget(job, clone), notes: [] };
    const isEmpty =
      target.purpose !== "backfill" && target.agents.length + target.tasks.length === 0;
    planned = isEmpty ? null : await propose(job, clone, target, notes, mode);
    if (pull?.fromStranger && planned?.chores.length) await requireReviewers(job.repository);
  } catch (error) {
    if (pull) await announceRefusal(job, { pull: pull.number, head: pull.head }, error);
    throw error;
  }
  if (planned) await announcePlan(job, planned, mode);
  else {
    job.log("There is nothing to evaluate.");
    const place = { pull: pull?.number ?? null, head: pull?.head ?? job.event.sha };
    await announce(job, place, "evaluation", nothingTo.evaluation);
    await announce(job, place, "gate", nothingTo.gate);
  }
  return planned;
}

async function propose(
  job: Job,
  clone: Clone,
  target: Target,
  notes: string[],
  mode: Mode,
): Promise<Planned> {
  const sources = await loadSources(job, clone, target);
  await checkModels(sources);
  const { settings, lineup, merged } = sources;
  const board = await fetchBoard(clone, job.folder);
  const whole = lineup ? makePlan(lineup) : noPlan;
  const plan = merged ? missingAttempts(board, merged) : whole;
  const subject = subjectOf(job, target, whole);
  const { losses, ...inherited } = await inherit(
    job,
    target,
    subject,
    digest(whole.agents.map(({ name, hash }) => [name, hash])),
  );
  const graders = Object.fromEntries(
    lineup?.tasks.map((task) => [task.name, graderKey(task, inherited.freshSeed)]) ?? [],
  );
  const gateKeys = Object.fromEntries(sources.gates.map((task) => [task.name, gateKey(task)]));
  const store = new Store(dossierOf(job));
  const judged = await readJudgements(store.folder, gateKeys);
  const chores = listChores({
    settings,
    lineup,
    plan,
    store,
    records: await adoptPlan(job, plan, graders),
    history: [...board.entries.values()].map(({ record }) => record),
    gates: sources.gates.filter(({ name }) => !judged.get(name)?.verdict.accepted),
  });
  const mostUsd = allowance(chores, settings, inherited.loggedUsd + inherited.unloggedUsd);
  const here = chores.length > 0 ? [asOneShard(chores, mostUsd)] : [];
  const shards = mode === "staged" ? divideWork(chores, mostUsd, settings, runIdentity(job)) : here;
  const ticket: Ticket = {
    format: 1,
    ...target,
    ...inherited,
    subject,
    runId: job.event.runId,
    runAttempt: job.event.runAttempt,
    graders,
    gateKeys,
    shards,
    clearedFlags: settings.clearedFlags,
    notes: [...notes, ...losses, ...pinNotes(sources)],
  };
  await writeTicket(store.folder, ticket);
  // The gate on the default branch runs only merged code, and calls no model.
  const needsApproval = mode === "staged" && target.purpose !== "gate";
  return { ticket, plan, chores, mostUsd, needsApproval, sources, board };
}

function subjectOf({ event }: Job, { purpose, pull }: Target, whole: Plan): string {
  if (purpose === "pull-request") return `pr-${pull}`;
  // The point of gating everything again is to reuse nothing.
  if (purpose === "gate") return `gate-${event.runId}`;
  return `${purpose}-${digest(whole).slice(0, 12)}`;
}

/**
 * Takes over the results, the spending and the fresh seed of earlier runs. A seed is drawn only
 * after the agents' content is pinned, and is kept for that content alone, so whoever reads it in
 * an artifact can no longer use it.
 */
async function inherit(job: Job, { pull }: Target, subject: string, submission: string) {
  const earlier = await earlierArtifacts(job, subject, (run) => bookUnreported(job, run));
  const tickets = await gather(job, earlier);
  const memo =
    pull === null ? null : readMemo(await findComment(job.repository, pull, "evaluation"));
  const same = [memo, ...tickets].findLast((it) => it?.submission === submission);
  const loggedUsd = new Store(dossierOf(job)).ledger.totalUsd();
  const lostUsd = memo && !tickets.map(runKey).includes(memo.run) ? memo.stakeUsd : 0;
  const unlogged = [(memo?.spentUsd ?? 0) + lostUsd - loggedUsd, tickets.at(-1)?.unloggedUsd ?? 0];
  return {
    submission,
    freshSeed: same?.freshSeed ?? drawFreshSeed(),
    loggedUsd,
    unloggedUsd: Math.max(...unlogged),
    losses: lostUsd > 0 ? [lostNote("an earlier run", lostUsd)] : [],
  };
}

/** A topic with nothing left to run gets its result at once. */
async function announcePlan(job: Job, planned: Planned, mode: Mode): Promise<void> {
  const { ticket, chores, board } = planned;
  job.output("max-cost-usd", planned.mostUsd);
  if (chores.some(({ attempts }) => attempts.length > 0)) {
    const memo = memoOf(ticket, ticket.loggedUsd, mode === "one-step" ? planned.mostUsd : 0);
    await announce(job, ticket, "evaluation", { ...evaluationPlanNews(job, planned), memo });
  } else await reportEvaluation(job, ticket, planned.plan, board);
  if (chores.some(({ gates }) => gates.length > 0)) {
    await announce(job, ticket, "gate", gatePlanNews(job, planned));
  } else await reportGates(job, ticket);
}
