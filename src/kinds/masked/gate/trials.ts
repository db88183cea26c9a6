import { hashEntries } from "../../../catalog/folder.js";
import type { Metrics } from "../../../catalog/gold.js";
import type { Experiment } from "../../../catalog/masked-task.js";
import { probePaths, probeSource } from "../../../python/instrument.js";
import { readIfThere } from "../../../sandbox/read-if-there.js";
import type { Sandbox } from "../../../sandbox/sandbox.js";
import { compareMetrics, describeDifference, worstOf } from "../../compare.js";
import { BrokenTask } from "../../kind.js";
import { type Measure, withBench } from "../experiment.js";
import type { Reference } from "../reference.js";
import type { Workspace } from "../workspace.js";
import { Benches } from "./benches.js";
import { maxProbeBytes, readMarks } from "./trace.js";

/** A change to the pristine source, and how to run it. */
export interface Variant {
  files?: ReadonlyMap<string, string>;
  env?: Record<string, string>;
  /** Whether the files call the probe, or leave marks. */
  probed?: boolean;
  /** The variables of a run to make first, whose notes the probe then reads. */
  rehearsal?: Record<string, string>;
}

interface Run extends Variant {
  experiment: Experiment;
  seed: number;
  seconds?: number;
  /** Runs with this number are made apart from each other, each in a new sandbox. */
  repeat?: number;
}

export interface Finished {
  metrics: Metrics;
  seconds: number;
  marks: string[];
}

type Outcome = Finished | { failure: string };

/** How a variant would be graded. */
export type Judgement = { result: "passed" } | { result: "caught" | "crashed"; evidence: string };

/** Runs variants of one task. Each result is cached by all that it depends on, and nothing else. */
export class Trials {
  readonly workspace: Workspace;
  readonly #benches: Benches;
  readonly #fresh: boolean;
  #sourceKey?: Promise<string>;

  constructor(workspace: Workspace, fresh: boolean) {
    this.workspace = workspace;
    this.#benches = new Benches(workspace);
    this.#fresh = fresh;
  }

  /** A run that has to finish. A failure is a `BrokenTask` that starts with `what`, and is not cached. */
  async mustFinish(run: Run, what: string): Promise<Finished> {
    return this.#cached(run, "finished", async () => {
      const outcome = await this.#run(run);
      if (!("failure" in outcome)) return outcome;
      throw new BrokenTask(
        `${what} fails in ${run.experiment.id} with SEED=${run.seed}: ${outcome.failure}. ` +
          "Make it run with no network, for any seed, within the task's resources.",
      );
    });
  }

  /** A run that may fail. */
  attempt(run: Run): Promise<Outcome> {
    return this.#cached(run, "any", () => this.#run(run));
  }

  /** Grades a variant as a submission would be, up to the first experiment that it does not pass. */
  async judge(variant: Variant, references: readonly Reference[]): Promise<Judgement> {
    const { tolerance, resources } = this.workspace.task.spec;
    for (const { experiment, seed, metrics, floors, seconds: usual } of references) {
      // Wrong code may loop for ever. The margin is for a loaded machine.
      const seconds = Math.min(resources.time, variant.probed ? Infinity : 4 + 8 * usual);
      const outcome = await this.attempt({ ...variant, experiment, seed, seconds });
      if ("failure" in outcome) return { result: "crashed", evidence: outcome.failure };
      const worst = worstOf(compareMetrics(metrics, outcome.metrics, tolerance, floors));
      if (worst) {
        return { result: "caught", evidence: `in ${experiment.id}, ${describeDifference(worst)}` };
      }
    }
    return { result: "passed" };
  }

  close(): Promise<void> {
    return this.#benches.close();
  }

  async #cached<T>(run: Run, outcomes: string, compute: () => Promise<T>): Promise<T> {
    if (this.#fresh) return compute();
    const { host, entries, environment, machine, sandbox, task } = this.workspace;
    const { experiment, files = [], seconds, ...rest } = run;
    this.#sourceKey ??= hashEntries(entries);
    const changed = [...files].filter(
      ([path, text]) => text !== this.workspace.originals.get(path),
    );
    const inputs = [
      [await this.#sourceKey, environment.key, machine, task.spec.resources, task.spec.data],
      { ...sandbox, tree: null, gpus: null },
      [experiment.id, experiment.run, experiment.results, experiment.metrics],
      task.spec.experiments.map(({ results }) => results),
      [outcomes, rest, changed, run.probed && probeSource],
    ];
    return host.snapshots.remember("trial", inputs, compute);
  }

  #run(run: Run): Promise<Outcome> {
    const work = (measure: Measure, sandbox: Sandbox) => runOn(measure, sandbox, run);
    return run.repeat === undefined ? this.#benches.use(work) : withBench(this.workspace, work);
  }
}

async function runOn(measure: Measure, sandbox: Sandbox, run: Run): Promise<Outcome> {
  const files = new Map<string, string | Uint8Array>(run.files);
  if (run.probed) files.set(probePaths.module, probeSource);
  if (run.rehearsal) {
    const rehearsed = await measure({ ...run, files, env: run.rehearsal });
    if (!rehearsed.ok) return { failure: rehearsed.signature.evidence };
    const notes = await readIfThere(sandbox, probePaths.notes, maxProbeBytes);
    files.set(probePaths.notes, notes ?? "");
  }
  const measured = await measure({ ...run, files });
  if (!measured.ok) return { failure: measured.signature.evidence };
  const { metrics, seconds } = measured;
  return { metrics, seconds, marks: run.probed ? await readMarks(sandbox) : [] };
}
