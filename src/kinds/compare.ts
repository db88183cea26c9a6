import type { Metrics } from "../catalog/gold.js";
import type { Tolerance } from "../catalog/masked-task.js";
import type { Comparison } from "../catalog/record.js";

type Value = Metrics[string] | undefined;

/** One value beside the original code's. Undefined stands for a value that only one side has. */
export interface Difference {
  metric: string;
  expected: Value;
  actual: Value;
  /** The error as a multiple of what is allowed: up to 1 passes. */
  excess: number;
}

// Without it, 1.05 against 1 would fail at 5% for the sake of the last bit.
const roundingSlack = 1 + 1e-9;

/** Compares each value on its own. A missing, extra or differently typed value is infinitely off. */
export function compareMetrics(
  expected: Metrics,
  actual: Metrics,
  tolerance: Tolerance,
  floors: Record<string, number>,
): Difference[] {
  const names = new Set([...Object.keys(expected), ...Object.keys(actual)]);
  const [wanted, got] = [new Map(Object.entries(expected)), new Map(Object.entries(actual))];
  return [...names]
    .filter((metric) => !tolerance.ignore.some((ignored) => covers(ignored, metric)))
    .map((metric) => {
      const [want, have] = [wanted.get(metric), got.get(metric)];
      let excess = want === have ? 0 : Number.POSITIVE_INFINITY;
      if (excess > 0 && typeof want === "number" && typeof have === "number") {
        const allowed = allowance(metric, want, tolerance, floors);
        excess = Math.abs(have - want) / (allowed * roundingSlack);
      }
      return { metric, expected: want, actual: have, excess };
    });
}

/** The numbers among `metrics` that are not ignored. With none, any code that runs would pass. */
export function gradedNumbers(metrics: Metrics, tolerance: Tolerance): [string, number][] {
  return compareMetrics(metrics, {}, tolerance, {}).flatMap(({ metric, expected }) =>
    typeof expected === "number" ? [[metric, expected]] : [],
  );
}

/** How far a number may be from `expected`. */
export function allowance(
  metric: string,
  expected: number,
  tolerance: Tolerance,
  floors: Record<string, number>,
): number {
  const [, own] =
    Object.entries(tolerance.metrics)
      .filter(([name]) => covers(name, metric))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  const floor = own?.absolute ?? (Object.hasOwn(floors, metric) ? floors[metric] : 0) ?? 0;
  return Math.max((own?.relative ?? tolerance.relative) * Math.abs(expected), floor);
}

/** Whether `name` is this metric, or a list or object above it. */
function covers(name: string, metric: string): boolean {
  return metric === name || metric.startsWith(`${name}.`) || metric.startsWith(`${name}[`);
}

/** The difference that is furthest out of tolerance, or null if all are within it. */
export function worstOf(differences: readonly Difference[]): Difference | null {
  return differences.reduce<Difference | null>(
    (worst, next) => (next.excess > (worst?.excess ?? 1) ? next : worst),
    null,
  );
}

/** Which metric is off, and by how much. */
export function describeDifference({ metric, expected, actual }: Difference): string {
  if (actual === undefined) return `${metric} is missing`;
  if (expected === undefined) return `${metric} is not in the original's results`;
  const both = `${metric} is ${show(actual)}, expected ${show(expected)}`;
  if (typeof actual !== "number" || typeof expected !== "number" || expected === 0) return both;
  const percent = (100 * Math.abs(actual - expected)) / Math.abs(expected);
  return `${both} (${Number(percent.toPrecision(3))}% off)`;
}

/** A relative tolerance for a prompt: "5%", with none of the noise of binary fractions. */
export function toleranceInWords(relative: number): string {
  return `${Number((relative * 100).toPrecision(6))}%`;
}

function show(value: Metrics[string]): string {
  return typeof value === "number" ? `${Number(value.toPrecision(5))}` : `${value}`.slice(0, 40);
}

/** What rounding in double precision leaves of zero. The gate measures any floor above it. */
export const leastFloor = 1e-12;

/** The least floor, for each number. */
export function roundingFloors(metrics: Metrics): Record<string, number> {
  const numbers = Object.keys(metrics).filter((metric) => typeof metrics[metric] === "number");
  return Object.fromEntries(numbers.map((metric) => [metric, leastFloor]));
}

const comparisonsKept = 20;

/** What a record keeps of some differences: the furthest, in their own order. */
export function comparisonsOf(
  differences: Difference[],
  experiment: string,
  seed: Comparison["seed"],
): Comparison[] {
  const furthestFirst = differences.toSorted((a, b) => b.excess - a.excess || 0);
  const kept = new Set(furthestFirst.slice(0, comparisonsKept));
  const number = (value: Value) => (typeof value === "number" ? value : null);
  return differences
    .filter((it) => kept.has(it))
    .map(({ metric, expected, actual, excess }) => ({
      experiment,
      seed,
      metric: metric.slice(0, 200),
      expected: number(expected),
      actual: number(actual),
      within: excess <= 1,
    }));
}
