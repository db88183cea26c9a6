import type { Conclusion, Row } from "../../../catalog/experiment-output.js";
import type { ExperimentPlan } from "../../../catalog/experiment-plan.js";
import type { Effect } from "../../../catalog/experiment-run.js";
import { seededRandom } from "../../../catalog/random.js";
import { meanOf, sumOf } from "../../../report/grouping.js";
import { spreadOf } from "../../../report/interval.js";
import { criticalT, twoSidedP } from "../../../report/student-t.js";
import { BadResults } from "../../metrics.js";

type Test = ExperimentPlan["test"];

/** A p-value, and the range in which another correct program's may fall. */
export interface Recomputed {
  p: number;
  least: number;
  most: number;
}

export const resamples = 10_000;

/** One arm's values of a metric, by sample. NaN where a row has no such number. */
export function valuesOf(rows: Row[], arm: string, metric: string): number[] {
  return rows.filter((row) => row.arm === arm).map((row) => Number(row[metric] ?? Number.NaN));
}

/** The treatment's value less the baseline's, for each sample. Null if the rows lack any. */
export function differencesOf(
  rows: Row[],
  { metric, treatment, baseline }: Pick<Test, "metric" | "treatment" | "baseline">,
): number[] | null {
  const base = valuesOf(rows, baseline, metric);
  const differences = valuesOf(rows, treatment, metric).map(
    (value, sample) => value - (base[sample] ?? Number.NaN),
  );
  return differences.length > 0 && differences.every(Number.isFinite) ? differences : null;
}

function estimate(values: number[]) {
  const degrees = values.length - 1;
  const error = Math.sqrt(spreadOf(values) / degrees / values.length);
  return { mean: meanOf(values, (it) => it), error, degrees };
}

/** The mean, with its 95% interval by Student's t. */
export function meanWithInterval(values: number[]): { mean: number; interval: [number, number] } {
  const { mean, error, degrees } = estimate(values);
  const reach = criticalT(degrees) * error;
  return { mean, interval: [mean - reach, mean + reach] };
}

function pairedT(differences: number[]): Recomputed {
  const { mean, error, degrees } = estimate(differences);
  const p = mean === 0 ? 1 : twoSidedP(mean / error, degrees);
  return { p, least: p * 0.98 - 5e-4, most: p * 1.02 + 5e-4 };
}

function pairedBootstrap(differences: number[]): Recomputed {
  const count = differences.length;
  const random = seededRandom("bootstrap");
  // Fewer resamples of a very large sample keep the audit quick, and widen the range to match.
  const draws = Math.max(1000, Math.min(resamples, Math.floor(2e7 / count)));
  const nearZero = sumOf(differences, Math.abs) * 1e-12;
  const sides = { below: 0, above: 0 };
  for (let draw = 0; draw < draws; draw++) {
    let sum = 0;
    for (let pick = 0; pick < count; pick++) sum += differences[Math.floor(random() * count)] ?? 0;
    if (sum < -nearZero) sides.below++;
    else if (sum > nearZero) sides.above++;
  }
  const p = Math.min(1, 2 * (1 - Math.max(sides.below, sides.above) / draws));
  // Rounding decides on which side of zero a tie among fractions falls.
  const hasExactTies = differences.every(Number.isInteger);
  const lowest = hasExactTies ? p : (2 * Math.min(sides.below, sides.above)) / draws;
  const noise = 5 * Math.sqrt(p * (2 - p) * (1 / draws + 1 / resamples)) + 20 / draws;
  return { p, least: lowest - noise, most: p + noise };
}

/** The two-sided p-value of paired differences. */
export function recompute(method: Test["method"], differences: number[]): Recomputed {
  return { paired_t: pairedT, paired_bootstrap: pairedBootstrap }[method](differences);
}

export function conclude({ alpha, expect }: Test, difference: number, p: number): Conclusion {
  if (p >= alpha) return "inconclusive";
  return difference > 0 === (expect === "higher") ? "support" : "refute";
}

/** The plan's own test, from the raw rows alone. */
export function effectOf({ test }: ExperimentPlan, rows: Row[]): Effect {
  const differences = differencesOf(rows, test);
  if (!differences) throw new BadResults(`The rows hold no finite differences in ${test.metric}`);
  const { mean, interval } = meanWithInterval(differences);
  if (!interval.every(Number.isFinite))
    throw new BadResults(`${test.metric} is too large to be tested`);
  const { p } = recompute(test.method, differences);
  return {
    samples: differences.length,
    difference: mean,
    interval,
    p,
    conclusion: conclude(test, mean, p),
  };
}
