import { rm } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "../../catalog/digest.js";
import type { ExperimentRun } from "../../catalog/experiment-run.js";
import { InputError, messageOf } from "../../catalog/input-error.js";
import type { Signature } from "../../catalog/signature.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { codeHash } from "../../kinds/discovery/contract.js";
import { readCompleted, readRun, saveRun, writeInto } from "../../kinds/discovery/run-folder.js";
import { signature } from "../../report/signature.js";
import { Builder, type Ending, outOfTime } from "./builder.js";
import type { BuildOrder } from "./order.js";
import { codeAt, type Progress, progressSchema, trialOf } from "./progress.js";
import { Recording } from "./recording.js";
import { sandboxFor, TimeIsUp } from "./sandbox-for.js";

const platformKinds: Signature["kind"][] = ["infrastructure", "provider", "ceiling"];
const saveEveryMs = 5000;

/**
 * Has a model write and mend an experiment until the platform finds it complete and faithful, or
 * a limit is met. After an interruption or an `error`, it goes on with what is left of the limits.
 */
export async function buildExperiment(order: BuildOrder): Promise<ExperimentRun> {
  const { folder } = order;
  const ended = await readRun(folder);
  if (ended && ended.status !== "error") return ended;
  const file = join(folder, "progress.json");
  const fresh = await startOf(order);
  const saved = await readStored(file, progressSchema);
  const progress = saved?.key === fresh.key ? saved : fresh;
  const recording = await Recording.open(folder);
  const builder = new Builder(order, progress, recording);
  const save = (state = progress) => writeStored(file, { ...state, seconds: builder.seconds });

  let ending: Ending | null = null;
  try {
    const timed = <T>(step: () => Promise<T>) => {
      // A step that is killed is made again, so only its time is kept.
      const before = structuredClone(progress);
      return savingThroughout(() => save(before), step);
    };
    const sandbox = await timed(() => sandboxFor(order.plan, order.host, builder.secondsLeft));
    while (!ending) ending = await timed(() => builder.step(sandbox));
  } catch (error) {
    // Only the plan's packages can be bad input here.
    const kind = error instanceof InputError ? "install_failure" : "infrastructure";
    ending = { stop: error instanceof TimeIsUp ? outOfTime : signature(kind, messageOf(error)) };
  }

  const run = recordOf(order, progress, builder, ending);
  if (run.status === "error") await save();
  const { log } = trialOf(progress, run.code) ?? {};
  if (log && run.status === "failed") writeInto(folder, "log.txt", log);
  const output = "audit" in ending ? ending.audit.output : undefined;
  await saveRun(folder, run, codeAt(progress, run.code), output);
  if (run.status !== "error") await Promise.all([rm(file, { force: true }), recording.discard()]);
  return run;
}

/** Saves before `work` and while it lasts, so that a command that is killed gains no time. */
async function savingThroughout<T>(save: () => Promise<void>, work: () => Promise<T>): Promise<T> {
  await save();
  let saving = Promise.resolve();
  const timer = setInterval(() => {
    // A disk that stays full fails the next step's first save.
    saving = saving.then(save).catch(() => {});
  }, saveEveryMs);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await saving;
  }
}

async function startOf({ plan, mode, seed, codeblocks, from }: BuildOrder) {
  const parent = from === undefined ? null : await readCompleted(from);
  const code = new Map([...codeblocks, ...(parent?.code ?? [])]);
  const hash = codeHash(code);
  const isPromotion = parent !== null && digest(parent.run.plan) === digest(plan);
  const progress: Progress = {
    format: 1,
    key: digest(plan, mode, seed, hash),
    parent: parent?.run.code ?? null,
    versions: { [hash]: Object.fromEntries(code) },
    first: hash,
    current: hash,
    pending: isPromotion ? { summary: "Ran the finished code as it was.", asked: false } : null,
    trials: [],
    models: [],
    seconds: 0,
  };
  return progress;
}

function recordOf(
  { plan, mode, seed, model }: BuildOrder,
  progress: Progress,
  { spending, seconds }: Builder,
  ending: Ending,
): ExperimentRun {
  const audit = "audit" in ending ? ending.audit : null;
  const stop = "stop" in ending ? ending.stop : null;
  const { pending, current } = progress;
  const cutShort = pending
    ? [{ ...pending, code: current, signature: stop, rolledBack: false }]
    : [];
  const trials = [...progress.trials, ...cutShort];
  const code = trials.at(-1)?.code ?? current;
  const stopped = stop && platformKinds.includes(stop.kind) ? "error" : "failed";
  return {
    format: 1,
    plan,
    mode,
    seed,
    model: progress.models.join(", ") || model,
    code,
    seconds,
    parent: progress.parent,
    status: stop ? stopped : "completed",
    signature: stop,
    findings: trialOf(progress, code)?.findings ?? null,
    effect: audit?.effect ?? null,
    calls: audit?.calls ?? {},
    iterations: trials
      .filter(({ asked }) => asked)
      .map(({ code, summary, signature, rolledBack }) => ({
        code,
        summary,
        signature,
        rolledBack,
      })),
    costUsd: spending.usd,
    experimentUsd: spending.experimentUsd,
    finishedAt: new Date().toISOString(),
  };
}
