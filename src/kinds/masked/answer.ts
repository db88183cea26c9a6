import type { Metrics } from "../../catalog/gold.js";
import type { Tolerance } from "../../catalog/masked-task.js";
import { compareMetrics, worstOf } from "../compare.js";
import { asNumber, BadResults, flatten, parseResults } from "../metrics.js";
import type { Reference } from "./reference.js";

/**
 * Whether the numbers that an agent reported match those of the public seed. This is what
 * AutoExperiment scores, so like it, extra keys and numbers in quotes are let through.
 */
export function answerMatches(
  answer: string,
  references: Reference[],
  tolerance: Tolerance,
): boolean {
  try {
    const reported = parseResults(answer);
    return references.every(({ experiment, metrics, floors }) => {
      const own = (reported as Record<string, unknown> | null)?.[experiment.id];
      const readings = references.length === 1 ? [own, reported] : [own];
      return readings.some((reading) => {
        const given = reading === undefined ? {} : flatten(reading);
        const numbers = keep(metrics, (_, value) => typeof value === "number");
        const asked = Object.entries(keep(given, (name) => Object.hasOwn(numbers, name)));
        const actual = asked.map(([name, it]) => [
          name,
          typeof it === "string" ? asNumber(it) : it,
        ]);
        return !worstOf(compareMetrics(numbers, Object.fromEntries(actual), tolerance, floors));
      });
    });
  } catch (error) {
    if (error instanceof BadResults) return false;
    throw error;
  }
}

function keep(metrics: Metrics, test: (name: string, value: Metrics[string]) => boolean): Metrics {
  return Object.fromEntries(Object.entries(metrics).filter(([name, value]) => test(name, value)));
}
