import type { Row } from "../../../catalog/experiment-output.js";
import type { Arm } from "../../../catalog/experiment-plan.js";
import type { MutantCounts } from "../../../catalog/verdict.js";
import { mutants } from "../../../python/mutate.js";
import { withSandbox } from "../../../sandbox/sandbox.js";
import { worstOf } from "../../compare.js";
import { leastShareCaught } from "../../gate-verdict.js";
import { BadResults } from "../../metrics.js";
import { mainFile } from "../contract.js";
import { Laboratory, StepFailed } from "../laboratory.js";
import type { Bench } from "./materials.js";
import { compareRows, type Expected, experimentOf } from "./measure.js";

const maxFinished = 8;
const maxTried = 16;
/** If this many rows are as unpredictable as a coin, one guess in a thousand passes. */
const leastVarying = 10;

/** The arms whose rows could be made up: too few of them change from one seed to another. */
export function guessableArms({ task }: Bench, one: Expected, other: Expected): string[] {
  const varying = one.rows.filter((row, index) =>
    worstOf(compareRows(task.spec, [row], other.rows.slice(index, index + 1))),
  );
  return task.spec.plan.arms.flatMap(({ name }) => {
    const count = varying.filter(({ arm }) => arm === name).length;
    if (count >= leastVarying) return [];
    return [
      `Only ${count} rows of the arm ${name} change with the seed, so made-up rows could pass. ` +
        `${leastVarying} must. Draw each sample's data from its seed, or add samples or a finer metric.`,
    ];
  });
}

/** Whether an arm's rows tell its treatment from wrong versions of it. */
export async function checkMutants(
  bench: Bench,
  { name, arm }: { name: string; arm: Arm },
  expected: Expected,
): Promise<{ reasons: string[]; mutants: MutantCounts }> {
  const all = mutants(bench.reference.get(mainFile) ?? "", name, "gate");
  const rows = expected.rows.filter((row) => row.arm === arm.name);
  const counts = { finished: 0, caught: 0, crashed: 0, notRun: all.length };
  const missed: string[] = [];
  for (const { source, description } of all.slice(0, maxTried)) {
    if (counts.finished === maxFinished) break;
    const actual = await rowsOf(bench, source, arm, expected);
    counts.notRun--;
    counts[actual ? "finished" : "crashed"]++;
    if (!actual) continue;
    if (worstOf(compareRows(bench.task.spec, rows, actual))) counts.caught++;
    else missed.push(description);
  }
  const { caught, finished } = counts;
  const reason =
    `The rows caught ${caught} of ${finished} mutants that finished, and ${100 * leastShareCaught}% are needed. ` +
    (missed.length > 0 ? `They missed ${missed.slice(0, 3).join("; ")}. ` : "") +
    "Add a metric that depends on it more directly.";
  const isTelling = caught > 0 && caught >= leastShareCaught * finished;
  return { reasons: isTelling ? [] : [reason], mutants: counts };
}

/** One arm's rows with another `experiment.py`, or null if it does not finish. */
function rowsOf(bench: Bench, source: string, arm: Arm, expected: Expected): Promise<Row[] | null> {
  const { host, task } = bench;
  const experiment = experimentOf(
    bench,
    new Map(bench.reference).set(mainFile, source),
    expected.seed,
  );
  // A mutant may never end.
  const seconds = Math.min(experiment.seconds, 3 + 3 * expected.seconds);
  return host.withCores(task.spec.resources.cpus, async () =>
    withSandbox(await host.backend(), bench.sandbox, async (sandbox) => {
      try {
        return (await new Laboratory({ ...experiment, seconds }, sandbox).measure(arm)).rows;
      } catch (error) {
        if (error instanceof StepFailed || error instanceof BadResults) return null;
        throw error;
      }
    }),
  );
}
