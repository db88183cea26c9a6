import type { Gold, Metrics } from "../../../catalog/gold.js";
import type { Experiment } from "../../../catalog/masked-task.js";
import { withNudges } from "../../../python/instrument.js";
import {
  compareMetrics,
  describeDifference,
  gradedNumbers,
  roundingFloors,
  worstOf,
} from "../../compare.js";
import { BrokenTask } from "../../kind.js";
import type { Reference } from "../reference.js";
import { byFile } from "../targets.js";
import { tracer, uncompiled } from "./trace.js";
import type { Trials } from "./trials.js";

/** What the original code does in one experiment. */
export interface Baseline extends Reference {
  /** The other seeds on which the public seed's numbers would pass. */
  repeatsOn: number[];
  /** The listed functions that it executes. */
  executes: string[];
}

/** Fixed, so that results can be cached, and as large as an evaluation's fresh seed may be. */
const otherSeeds = [7919, 104_729, 15_485_863, 982_451_653, 2_038_074_743];

/** Repeated runs may differ by this share of the tolerance. */
const wellInside = 0.2;
/** Rounding can matter only to a number below this, and moves none further than `mostRounding`. */
const nearZero = 1e-4;
const mostRounding = 1e-5;
const floorMargin = 10;

/** Runs one experiment's original code. Throws `BrokenTask` if nobody could be graded on it. */
export async function measureBaseline(trials: Trials, experiment: Experiment): Promise<Baseline> {
  const { task, originals } = trials.workspace;
  const { seed, tolerance, unseeded, functions } = task.spec;
  const original = (run: { seed: number; repeat?: number }) =>
    trials.mustFinish({ experiment, ...run }, "The original code");

  const { metrics, seconds } = await original({ seed, repeat: 0 });
  if (gradedNumbers(metrics, tolerance).length === 0) {
    throw new BrokenTask(
      `The original code gives no number to grade in ${experiment.id}. Report a finite number that is not ignored.`,
    );
  }
  const repeats = await Promise.all([1, 2].map((repeat) => original({ seed, repeat })));
  const seeds = unseeded ? [] : otherSeeds.map((other) => other + (other === seed ? 1 : 0));
  const others = await Promise.all(
    seeds.map(async (other) => ({ seed: other, ...(await original({ seed: other })) })),
  );
  const floors = await measureFloors(trials, experiment, [{ seed, metrics }, ...others]);
  const against = (run: { metrics: Metrics }) =>
    compareMetrics(metrics, run.metrics, tolerance, floors);

  const drift = worstOf(
    repeats.flatMap(against).map((it) => ({ ...it, excess: it.excess / wellInside })),
  );
  if (drift) {
    throw new BrokenTask(
      `Gold does not reproduce in ${experiment.id}: on a rerun ${describeDifference(drift)}, and runs may differ by only a fifth of the tolerance. ` +
        "Seed every generator from SEED, sort file listings, and put timings in tolerance.ignore.",
    );
  }
  const ids = functions.map(({ id }) => id);
  const { files, env, marked } = tracer(originals, ids);
  const traced = { experiment, seed, files, env, probed: true };
  const { marks } = await trials.mustFinish(traced, "The code, with its functions traced,");
  return {
    experiment,
    seed,
    metrics,
    floors,
    seconds: Math.min(seconds, ...repeats.map((run) => run.seconds)),
    repeatsOn: others.filter((run) => !worstOf(against(run))).map((run) => run.seed),
    executes: marked(marks),
  };
}

/**
 * Size cannot tell rounding error from a small true value, but a nudge can: it moves the first by
 * as much as the number itself, and the second hardly at all.
 */
async function measureFloors(
  trials: Trials,
  experiment: Experiment,
  runs: [{ seed: number; metrics: Metrics }, ...{ seed: number; metrics: Metrics }[]],
): Promise<Record<string, number>> {
  const { task, originals } = trials.workspace;
  const floors = new Map(Object.entries(roundingFloors(runs[0].metrics)));
  const isSmall = (value: unknown) => typeof value === "number" && Math.abs(value) < nearZero;
  const delicate = runs.filter(({ metrics }) => Object.values(metrics).some(isSmall)).slice(0, 2);
  const targets = [...byFile(task.spec.functions.map(({ id }) => id))];
  const nudged = (steps: number) =>
    targets.map(([file, functions]): [string, string] => {
      const names = functions.map(({ name }) => name);
      return [file, withNudges(originals.get(file) ?? "", names, steps)];
    });
  const measure = async ({ seed, metrics }: (typeof runs)[number], steps: number) => {
    const files = new Map(nudged(steps));
    // Nudged code may loop, where it waits for two numbers to be equal.
    const seconds = Math.min(task.spec.resources.time, 120);
    const run = { experiment, seed, files, env: uncompiled, probed: true, seconds };
    const outcome = await trials.attempt(run);
    if ("failure" in outcome) return;
    for (const [metric, floor] of floors) {
      const [before, after] = [metrics[metric], outcome.metrics[metric]];
      if (!isSmall(before) || typeof after !== "number") continue;
      const moved = Math.abs(after - (before as number));
      if (moved > mostRounding) continue;
      floors.set(metric, Math.max(floor, Number((floorMargin * moved).toPrecision(2))));
    }
  };
  await Promise.all(delicate.flatMap((run) => [measure(run, 2), measure(run, -1)]));
  return Object.fromEntries(floors);
}

/** What `gold.json` should hold. */
export function goldOf({ workspace }: Trials, baselines: readonly Baseline[]): Gold {
  const { task, machine, environment } = workspace;
  const experiments = baselines.map(({ experiment, metrics, floors, seconds }) => {
    return [experiment.id, { metrics, floors, seconds: Number(seconds.toPrecision(2)) }] as const;
  });
  const executedBy = task.spec.functions.map(({ id }) => {
    const executing = baselines.filter(({ executes }) => executes.includes(id));
    return [id, executing.map(({ experiment }) => experiment.id)] as const;
  });
  return {
    format: 1,
    taskHash: task.hash,
    seed: task.spec.seed,
    experiments: Object.fromEntries(experiments),
    executedBy: Object.fromEntries(executedBy.filter(([, ids]) => ids.length > 0)),
    machine,
    packages: environment.packages,
  };
}
