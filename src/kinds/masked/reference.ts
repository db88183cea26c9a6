import type { Metrics } from "../../catalog/gold.js";
import { InputError } from "../../catalog/input-error.js";
import type { Experiment, MaskedSpec } from "../../catalog/masked-task.js";
import type { Task } from "../../catalog/task.js";
import {
  compareMetrics,
  describeDifference,
  gradedNumbers,
  roundingFloors,
  worstOf,
} from "../compare.js";
import { BrokenTask } from "../kind.js";
import { withBench } from "./experiment.js";
import type { Workspace } from "./workspace.js";

/** What the original code gives on this class of hardware, and so what a submission must give. */
export interface Reference {
  experiment: Experiment;
  seed: number;
  metrics: Metrics;
  floors: Record<string, number>;
  seconds: number;
  /** The files that merely running it changes. The gate does not list them. */
  outputs?: string[];
}

/** Refuses gold that was recorded for another seed or other experiments. It could detect no rot. */
export function checkGoldFits({ file, spec, gold }: Task<MaskedSpec>): void {
  if (!gold) return;
  const listed = spec.experiments.map(({ id }) => id);
  const named = [Object.keys(gold.experiments), ...Object.values(gold.executedBy)].flat();
  const unlisted = named.find((id) => !listed.includes(id));
  const unrecorded = listed.find((id) => !Object.hasOwn(gold.experiments, id));
  const problem = [
    gold.seed !== spec.seed && `seed: is ${spec.seed}, but gold.json is for seed ${gold.seed}`,
    unrecorded && `experiments: gold.json has no results for ${unrecorded}`,
    unlisted && `experiments: has no ${unlisted}, which gold.json names`,
  ].find(Boolean);
  if (problem) throw new InputError(`${file}: ${problem}. Run lacuna gate --record.`);
}

/** The experiments that execute any of the functions, or all of them where gold does not say. */
export function experimentsFor(
  { task }: Pick<Workspace, "task">,
  masked: readonly string[],
): Experiment[] {
  // Since it was gated, the task's calls may have moved from one experiment to another.
  if (task.gold?.taskHash !== task.hash) return task.spec.experiments;
  return task.spec.experiments.filter(({ id }) =>
    masked.some((target) => task.gold?.executedBy[target]?.includes(id) ?? true),
  );
}

/** Runs the original code, once for each content, and holds it against the committed gold. */
export async function referenceFor(
  workspace: Workspace,
  experiment: Experiment,
  seed: number,
): Promise<Reference> {
  const { task, host, environment, machine } = workspace;
  const inputs = [task.hash, environment.key, machine.hardware, experiment.id, seed];
  const { metrics, seconds, outputs } = await host.snapshots.remember(
    "original",
    inputs,
    async () => {
      host.progress(`Running the original code of ${task.name}: ${experiment.id}`);
      return runOriginal(workspace, experiment, seed);
    },
  );
  const gold = task.gold?.experiments[experiment.id];
  const floors = { ...roundingFloors(metrics) };
  for (const [metric, floor] of Object.entries(gold?.floors ?? {})) {
    floors[metric] = Math.max(floor, floors[metric] ?? 0);
  }
  if (gradedNumbers(metrics, task.spec.tolerance).length === 0) {
    throw new BrokenTask(`The original code gives no number to grade in ${experiment.id}.`);
  }
  if (gold && seed === task.gold?.seed) {
    const rot = worstOf(compareMetrics(gold.metrics, metrics, task.spec.tolerance, floors));
    if (rot) throw new BrokenTask(`The original code misses gold.json: ${describeDifference(rot)}`);
  }
  return { experiment, seed, metrics, floors, seconds, outputs };
}

function runOriginal(workspace: Workspace, experiment: Experiment, seed: number) {
  return withBench(workspace, async (measure, sandbox) => {
    const measured = await measure({ experiment, seed, beforeRun: () => sandbox.mark() });
    if (!measured.ok) {
      const { evidence } = measured.signature;
      throw new BrokenTask(`The original code fails in ${experiment.id}: ${evidence}`);
    }
    const { changed, deleted } = await sandbox.changes();
    return { ...measured, outputs: [...changed, ...deleted] };
  });
}
