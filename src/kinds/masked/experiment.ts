import type { Metrics } from "../../catalog/gold.js";
import type { Experiment } from "../../catalog/masked-task.js";
import type { Signature } from "../../catalog/signature.js";
import { signature } from "../../report/signature.js";
import { GuestRefusal } from "../../sandbox/channel.js";
import { blameLoss, failureOf } from "../../sandbox/failure.js";
import { closedAfter, type Files, type Sandbox } from "../../sandbox/sandbox.js";
import { BadResults, flatten, matchMetrics, maxResultsBytes, parseResults } from "../metrics.js";
import type { Workspace } from "./workspace.js";

/** One run of one experiment. */
export interface Trial {
  experiment: Experiment;
  seed: number;
  /** Laid over the pristine source. */
  files?: Files;
  env?: Record<string, string>;
  /** A time limit other than the task's. */
  seconds?: number;
  /** Called once the source is laid out. */
  beforeRun?(): Promise<void>;
}

export type Measurement =
  { ok: true; metrics: Metrics; seconds: number } | { ok: false; signature: Signature };

/** Runs a trial from the pristine source. Nothing of an earlier trial is left to it. */
export type Measure = (trial: Trial) => Promise<Measurement>;

/** Gives `work` a fresh sandbox, and a core, to run trials in one after another. */
export function withBench<T>(
  workspace: Workspace,
  work: (measure: Measure, sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const { host } = workspace;
  return host.withCores(workspace.task.spec.resources.cpus, async () => {
    const backend = await host.backend();
    return closedAfter(workspace.spare.open(), (sandbox) => {
      const measure: Measure = (trial) =>
        runTrial(workspace, sandbox, trial).catch(async (error) => {
          // The files do not fit, or an earlier trial of theirs has spoilt a scratch folder.
          if (error instanceof GuestRefusal && trial.files) {
            const evidence = `The code cannot be laid out afresh: ${error.message}`;
            return { ok: false, signature: signature("sandbox_killed", evidence) };
          }
          return { ok: false, signature: await blameLoss(error, backend) };
        });
      return work(measure, sandbox);
    });
  });
}

async function runTrial(
  workspace: Workspace,
  sandbox: Sandbox,
  trial: Trial,
): Promise<Measurement> {
  const { experiment, seed, files = [], env, seconds = workspace.task.spec.resources.time } = trial;
  await sandbox.reset(new Map([...workspace.originals, ...files]));
  await trial.beforeRun?.();
  const result = await sandbox.exec(experiment.run, {
    env: { ...env, SEED: `${seed}` },
    seconds,
    keepBytes: experiment.metrics ? maxResultsBytes : undefined,
  });
  const failure = failureOf(result, `Experiment ${experiment.id}`);
  if (failure) return { ok: false, signature: failure };
  try {
    const written = experiment.results && (await sandbox.read(experiment.results, maxResultsBytes));
    const metrics = {
      ...(written ? flatten(parseResults(written.toString())) : {}),
      ...matchMetrics(experiment.metrics ?? {}, result.output),
    };
    return { ok: true, metrics, seconds: result.seconds };
  } catch (error) {
    if (!(error instanceof BadResults || error instanceof GuestRefusal)) throw error;
    const problem =
      error instanceof BadResults ? error.message : `cannot be read: ${error.message}`;
    return { ok: false, signature: signature("bad_results", `${experiment.results} ${problem}`) };
  }
}
