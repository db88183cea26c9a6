import type { Row } from "../../catalog/experiment-output.js";
import type { ExperimentPlan } from "../../catalog/experiment-plan.js";
import { meanWithInterval, valuesOf } from "../../kinds/discovery/audit/statistics.js";

/** One arm's values of one metric, in the order of the samples, and the interval of their mean. */
export interface ArmSamples {
  arm: string;
  values: number[];
  mean: number;
  interval: [number, number];
}

/** Computed from the raw rows, so that nothing shown rests on the experiment's own analysis. */
export function samplesOf({ arms }: ExperimentPlan, rows: Row[], metric: string): ArmSamples[] {
  return arms.map(({ name: arm }) => {
    const values = valuesOf(rows, arm, metric);
    return { arm, values, ...meanWithInterval(values) };
  });
}
