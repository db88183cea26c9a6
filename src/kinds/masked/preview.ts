import type { Metrics } from "../../catalog/gold.js";
import { seededRandom } from "../../catalog/random.js";
import { splitId } from "../../python/function-id.js";
import { listFunctions } from "../../python/functions.js";
import { compareMetrics, roundingFloors, worstOf } from "../compare.js";
import type { Preview } from "../kind.js";
import { withBench } from "./experiment.js";
import type { Grader } from "./grader.js";
import { maskedFiles } from "./pose.js";
import { experimentsFor } from "./reference.js";
import type { Workspace } from "./workspace.js";

/** A seed in the range of fresh ones that is neither of those that grade. */
function thirdSeed(publicSeed: number, freshSeed: number): number {
  const draw = seededRandom("agreement", freshSeed);
  for (;;) {
    const seed = 100_000 + Math.floor(draw() * 1_900_000);
    if (seed !== publicSeed && seed !== freshSeed) return seed;
  }
}

/** A problem as verifiers see it. Neither the original bodies nor their results are in reach. */
export function preview(
  workspace: Workspace,
  grader: Pick<Grader, "graft">,
  masked: string[],
  freshSeed: number,
): Preview {
  const { spec } = workspace.task;
  const posed = maskedFiles(workspace, masked);
  const seed = thirdSeed(spec.seed, freshSeed);
  const within = (a: Metrics, b: Metrics = {}) =>
    !worstOf(compareMetrics(a, b, spec.tolerance, roundingFloors(a)));
  return {
    posed,
    paper: workspace.paper,
    wanted: masked.map((id) => {
      const { file, name } = splitId(id);
      const stub = listFunctions(posed.get(file) ?? "").find((it) => it.name === name);
      return [id, stub?.signature, stub?.docstring].filter(Boolean).join("\n");
    }),
    graft(submission) {
      const grafted = grader.graft(masked, submission);
      return grafted.ok && grafted.unimplemented.length === 0 ? grafted.files : null;
    },
    run: (files) =>
      withBench(workspace, async (measure) => {
        const results: Metrics[] = [];
        for (const experiment of experimentsFor(workspace, masked)) {
          const measured = await measure({ experiment, seed, files });
          if (!measured.ok) return null;
          results.push(measured.metrics);
        }
        return results;
      }),
    agree: (a, b) => a.every((one, at) => within(one, b[at]) && within(b[at] ?? {}, one)),
  };
}
