import type { DiscoverySpec } from "../../../catalog/discovery-task.js";
import type { Conclusion, Row } from "../../../catalog/experiment-output.js";
import type { Gold, Metrics } from "../../../catalog/gold.js";
import { meanOf } from "../../../report/grouping.js";
import {
  compareMetrics,
  type Difference,
  describeDifference,
  roundingFloors,
  worstOf,
} from "../../compare.js";
import { BrokenTask } from "../../kind.js";
import { valuesOf } from "../audit/statistics.js";
import type { Code } from "../contract.js";
import type { Experiment } from "../laboratory.js";
import { type Examined, runAndAudit } from "../run-and-audit.js";
import { type Bench, mode } from "./materials.js";

/** What the reference gives on one seed, and so what a submission must give. */
export interface Expected {
  seed: number;
  rows: Row[];
  conclusion: Conclusion;
  seconds: number;
}

/** Some code as an experiment of this task, beside the codeblocks. */
export function experimentOf(bench: Bench, code: Code, seed: number): Experiment {
  const { task, host, sandbox, spare, codeblocks } = bench;
  const { plan, resources } = task.spec;
  const files = new Map([...code, ...codeblocks]);
  const noModels = { gateway: null, usd: 0, spare };
  return { plan, code: files, mode, seed, host, sandbox, seconds: resources.time, ...noModels };
}

/** Runs and audits some code, once it has the task's cores. */
export function examine(
  bench: Bench,
  code: Code,
  seed: number,
): Promise<Examined & { seconds: number }> {
  return bench.host.withCores(bench.task.spec.resources.cpus, async () => {
    const started = performance.now();
    const examined = await runAndAudit(experimentOf(bench, code, seed));
    return { ...examined, seconds: (performance.now() - started) / 1000 };
  });
}

/** Runs the reference. Throws `BrokenTask` unless it completes with a clean audit. */
export async function measureReference(bench: Bench, seed: number): Promise<Expected> {
  bench.host.progress(`Running the reference of ${bench.task.name}`);
  const { signature, audit, seconds } = await examine(bench, bench.reference, seed);
  if (signature || !audit) {
    const evidence = audit?.findings[0]?.message ?? signature?.evidence;
    throw new BrokenTask(`The reference does not pass: ${evidence}`);
  }
  return { seed, rows: audit.output.rows, conclusion: audit.effect.conclusion, seconds };
}

/** Each metric of each row beside the expected one. */
export function compareRows(spec: DiscoverySpec, expected: Row[], actual: Row[]): Difference[] {
  const byName = (rows: Row[]): Metrics =>
    Object.fromEntries(
      rows.flatMap((row) =>
        spec.plan.metrics.map(({ name }) => [
          `${row.arm}.${name}[${row.sample}]`,
          Number(row[name]),
        ]),
      ),
    );
  return compare(spec, byName(expected), byName(actual));
}

/** What gold keeps of a run: each arm's means, and the conclusion. */
export function summaryOf({ plan }: DiscoverySpec, { rows, conclusion }: Expected): Metrics {
  const means = plan.arms.flatMap(({ name: arm }) =>
    plan.metrics.map(({ name }) => [
      `${arm}.${name}`,
      meanOf(valuesOf(rows, arm, name), (value) => value),
    ]),
  );
  return { ...Object.fromEntries(means), conclusion };
}

/** How the reference's run on the public seed misses gold, or null if it does not. */
export function rotOf(spec: DiscoverySpec, gold: Gold | null, run: Expected): string | null {
  if (!gold) return null;
  const recorded = gold.experiments[mode]?.metrics ?? {};
  const worst = worstOf(compare(spec, recorded, summaryOf(spec, run)));
  return worst && `The reference misses gold.json: ${describeDifference(worst)}`;
}

function compare({ tolerance }: DiscoverySpec, expected: Metrics, actual: Metrics): Difference[] {
  const allowed = { relative: tolerance, metrics: {}, ignore: [] };
  return compareMetrics(expected, actual, allowed, roundingFloors(expected));
}
