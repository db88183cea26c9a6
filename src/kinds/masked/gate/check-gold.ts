import type { Gold } from "../../../catalog/gold.js";
import type { MaskedSpec, Tolerance } from "../../../catalog/masked-task.js";
import { didYouMean } from "../../../catalog/suggest.js";
import {
  allowance,
  compareMetrics,
  describeDifference,
  leastFloor,
  worstOf,
} from "../../compare.js";

type Results = Gold["experiments"][string];

/** Floors are measured from rounding, which differs between machines by up to this factor. */
const floorSlack = 10;

/** Where a committed `gold.json`, which a stranger may have written, would grade otherwise, if anywhere. */
export function goldMismatch(committed: Gold, measured: Gold, tolerance: Tolerance): string | null {
  const found: string[] = [];
  if (committed.seed !== measured.seed) {
    found.push(`it is for seed ${committed.seed}, not ${measured.seed}`);
  }
  const recorded = new Map(Object.entries(committed.experiments));
  for (const [id, results] of Object.entries(measured.experiments)) {
    const theirs = recorded.get(id);
    const problem = theirs ? resultsMismatch(theirs, results, tolerance) : "it has no results";
    if (problem) found.push(`in ${id}, ${problem}`);
  }
  for (const [id, executing] of Object.entries(measured.executedBy)) {
    const [theirs, ours] = [committed.executedBy[id] ?? [], executing].map((ids) =>
      ids.toSorted().join(", "),
    );
    if (theirs !== ours) found.push(`${id} is executed by ${ours}, not by ${theirs || "nothing"}`);
  }
  if (found.length === 0) return null;
  const more = found.length > 3 ? `; and ${found.length - 3} more` : "";
  const stale = committed.taskHash === measured.taskHash ? "" : " is out of date and";
  return `gold.json${stale} does not match: ${found.slice(0, 3).join("; ")}${more}. Record it again with lacuna gate --record.`;
}

function resultsMismatch(theirs: Results, ours: Results, tolerance: Tolerance): string | null {
  const worst = worstOf(compareMetrics(theirs.metrics, ours.metrics, tolerance, ours.floors));
  if (worst) return describeDifference(worst);
  const measured = new Map(Object.entries(ours.floors));
  for (const [metric, floor] of Object.entries(theirs.floors)) {
    if (floor > Math.max(floorSlack * (measured.get(metric) ?? 0), harmless(metric, ours))) {
      return `the floor of ${metric} is ${floor}, far above what rounding explains`;
    }
  }
  for (const [metric, value] of Object.entries(ours.metrics)) {
    if (typeof value !== "number") continue;
    const [allowed = 0, needed = 0] = [theirs, ours].map(({ floors }) =>
      allowance(metric, value, tolerance, floors),
    );
    if (needed > floorSlack * allowed) return `the floor of ${metric} is too low for its rounding`;
  }
  return null;
}

/** A floor that is lost beside the metric's own size, whatever machine measured it. */
function harmless(metric: string, { metrics }: Results): number {
  const value = metrics[metric];
  return Math.max(
    leastFloor,
    typeof value === "number" ? Math.min(1e-7, Math.abs(value) / 1e3) : 0,
  );
}

/** Where the measured gold misses the paper's own numbers. */
export function publishedMismatches({ experiments, tolerance }: MaskedSpec, gold: Gold): string[] {
  return experiments.flatMap(({ id, published = {} }) => {
    const { metrics = {}, floors = {} } = gold.experiments[id] ?? {};
    return compareMetrics(published, metrics, { ...tolerance, ignore: [] }, floors)
      .filter(({ expected, excess }) => expected !== undefined && excess > 1)
      .map((miss) => {
        const remedy =
          miss.actual === undefined
            ? didYouMean(miss.metric, Object.keys(metrics)) || " Name a metric that it reports."
            : " Fix the experiment, or remove the number from published.";
        return `Gold misses the published number in ${id}: ${describeDifference(miss)}.${remedy}`;
      });
  });
}
