import type { Equipment } from "../agents/agent-kind.js";
import { agentKindOf } from "../agents/agent-kinds.js";
import { type Agent, judgeModelOf, modelsOf } from "../catalog/agent.js";
import { allInputs, InputError, messageOf } from "../catalog/input-error.js";
import type { Plan, PlannedAttempt } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Task } from "../catalog/task.js";
import type { Gateway } from "../gateway/session.js";
import { kindOf } from "../kinds/kinds.js";
import { tidy } from "../report/grouping.js";
import type { Host } from "../sandbox/host.js";
import { errorResult, type Result, runAttempt } from "./attempt.js";
import { doneOf, graderKey, isSettled } from "./done.js";
import { type Done, estimate } from "./estimate.js";
import { inParallel } from "./in-parallel.js";
import { defaultJobs } from "./jobs.js";
import { type PlannedSelection, plannedSelections } from "./selections.js";
import type { Store } from "./store.js";

export interface Evaluation {
  /** The attempts to carry out: a whole plan, or one shard of it. */
  plan: Plan;
  agents: Agent[];
  tasks: Task[];
  host: Host;
  store: Store;
  /** For shards, which share one. Otherwise the folder's own is used. */
  freshSeed?: number;
  /** For shards: their part of the ceiling in `lacuna.yml`. */
  ceilingUsd?: number;
  /** How many attempts run at once. */
  jobs?: number;
  /** A results folder whose recorded replies stand in for the models. No key is needed. */
  replay?: Store;
  onProgress?(done: number, total: number): void;
}

/** Carries out what is missing of a plan, and returns a record for each of its attempts. */
export async function evaluate(evaluation: Evaluation): Promise<AttemptRecord[]> {
  // Two runs at once would each pay for the same attempts, and each spend the whole ceiling.
  const release = await evaluation.store.claim(() =>
    evaluation.host.progress("Waiting for another run that is using this results folder"),
  );
  return completePlan(evaluation).finally(release);
}

async function completePlan(evaluation: Evaluation): Promise<AttemptRecord[]> {
  const { plan, host, store, replay } = evaluation;
  const freshSeed = await store.settleSeed(evaluation.freshSeed);
  const graders = new Map(evaluation.tasks.map((task) => [task.name, graderKey(task, freshSeed)]));
  const records = new Map((await store.records(plan)).map((record) => [record.key, record]));
  const missing = plan.attempts.filter(({ key }) => !isSettled(records.get(key), graders));
  const choices = plannedSelections(plan).filter(({ key }) => !store.hasSelection(key));
  const open = [...missing, ...choices];
  store.removeDrafts(missing.map(({ key }) => key));
  if (open.length === 0) return store.addPlan(plan).then(() => [...records.values()]);

  const agents = evaluation.agents.filter(({ name }) => open.some((it) => it.agent === name));
  const tasks = evaluation.tasks.filter(({ name }) => open.some((it) => it.task === name));
  await allInputs(tasks.map((task) => host.gpus.grant(task)));
  const graded = [...records.values()].filter((record) => isSettled(record, graders));
  const gateway = await gatewayFor(
    agents,
    missing,
    choices,
    doneOf(plan, graded, store),
    evaluation,
  );
  try {
    const [equipped, prepared] = await allInputs([
      setUp(agents, (agent) => equip(agent, host)),
      setUp(tasks, (task) => kindOf(task).prepare(task, host, freshSeed)),
    ]);
    // Only now, so that a run which is refused leaves the folder's report as it was.
    await store.addPlan(plan);
    let done = plan.attempts.length - missing.length;
    const carryOut = async (planned: PlannedAttempt) => {
      const [agent, task] = [equipped(planned.agent), prepared(planned.task)];
      const result = await Promise.all([agent.ready, task.ready]).then(
        ([equipment, ready]) =>
          runAttempt({
            planned,
            agent: agent.item,
            equipment,
            task: ready,
            gateway,
            host,
            store,
            replay,
          }),
        errorResult,
      );
      const grader = graders.get(planned.task) ?? "";
      const record = await asRecord(
        planned,
        result,
        { agentHash: agent.item.hash, taskHash: task.item.hash, grader },
        store,
      );
      await store.saveRecord(record);
      records.set(planned.key, record);
      evaluation.onProgress?.(++done, plan.attempts.length);
    };
    evaluation.onProgress?.(done, plan.attempts.length);
    const jobs = evaluation.jobs ?? (await defaultJobs(tasks, host));
    await inParallel(missing, jobs, carryOut);
    // A choice waits for a later run if a candidate is missing, or if the platform fails it.
    const ready = choices.filter(({ candidates }) => candidates.every((key) => store.hasWork(key)));
    await inParallel(ready, jobs, async (planned) => {
      const { select } = await import("./select.js");
      const agent = equipped(planned.agent).item;
      await prepared(planned.task)
        .ready.then((task) => select({ planned, agent, task, gateway, store, replay }))
        .catch((error) => host.progress(`No choice for ${planned.agent}: ${messageOf(error)}`));
    });
  } finally {
    await gateway?.close();
  }
  return plan.attempts.flatMap(({ key }) => records.get(key) ?? []);
}

async function equip(agent: Agent, host: Host): Promise<Equipment> {
  return (await (await agentKindOf(agent)).equip?.(agent, host)) ?? { mounts: [] };
}

/**
 * Sets every item up before any attempt starts, so that bad input costs nothing. Any other fault
 * is tried twice more, and then becomes the error of each attempt that needs the item.
 */
async function setUp<Item extends { name: string }, Ready>(
  items: Item[],
  start: (item: Item) => Promise<Ready>,
) {
  const all = items.map((item) => {
    const again = (error: unknown) =>
      error instanceof InputError ? Promise.reject(error) : start(item);
    return { item, ready: start(item).catch(again).catch(again) };
  });
  await allInputs(
    all.map(({ ready }) =>
      ready.catch((error) => {
        if (error instanceof InputError) throw error;
      }),
    ),
  );
  const byName = new Map(all.map((it) => [it.item.name, it]));
  return (name: string) => {
    const found = byName.get(name);
    if (!found) throw new InputError(`The plan names ${name}, which is not here.`);
    return found;
  };
}

/** A gateway, if any attempt still has to call a model. Regrading needs no key. */
async function gatewayFor(
  agents: Agent[],
  missing: PlannedAttempt[],
  choices: PlannedSelection[],
  done: Done,
  { plan, host, store, ceilingUsd, replay }: Evaluation,
): Promise<Gateway | null> {
  const working = agents.filter(({ name }) =>
    missing.some((it) => it.agent === name && !store.hasWork(it.key)),
  );
  const judged = agents.filter(({ name }) =>
    choices.some((it) => it.agent === name && it.verifier === "judge"),
  );
  const models = [...working.flatMap(modelsOf), ...judged.flatMap((it) => judgeModelOf(it) ?? [])];
  if (models.length === 0) return null;
  const { modelProblems } = await import("../gateway/models.js");
  const { settings } = host;
  const problems = replay ? [] : modelProblems(models, settings, process.env);
  if (problems.length > 0) throw new InputError(problems);
  // The back end is tried while the gateway loads. A failure is reported where it is needed.
  host.backend().catch(() => {});
  const { startGateway } = await import("../gateway/gateway.js");
  // However often attempts start again, a run spends no more than its estimate has said.
  const { mostUsd } = estimate(plan, agents, settings, done);
  return startGateway({ settings, ceilingUsd: ceilingUsd ?? mostUsd, progress: host.progress });
}

async function asRecord(
  planned: PlannedAttempt,
  result: Result,
  hashes: Pick<AttemptRecord, "agentHash" | "taskHash" | "grader">,
  store: Store,
): Promise<AttemptRecord> {
  // What faults have wasted counts against the ceiling, but not against the agent.
  const { key } = planned;
  const { usd, ...tokens } = (await store.work(key))?.spend ?? store.ledger.spend(key);
  const lostUsd = tidy(store.ledger.mostUsd(key) - usd);
  return {
    format: 1,
    ...planned,
    ...hashes,
    ...result,
    costUsd: usd,
    ...(lostUsd > 0 && { lostUsd }),
    tokens,
    finishedAt: new Date().toISOString(),
  };
}
