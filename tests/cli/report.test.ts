import { expect, it } from "vitest";
import { summarize } from "../../src/report/summary.js";
import { readResults } from "../../src/run/results.js";
import { lacuna } from "../support/cli.js";
import { tempFolder } from "../support/folders.js";
import { type MadeUp, madeUpPlan, writeResults } from "../support/made-up-results.js";

it.each([0, 3000])("prints whole records of %i numbers, and their summary", async (numbers) => {
  const plan = madeUpPlan({ agents: ["a", "b"], tasks: ["t"] });
  const wrong: MadeUp = {
    outcome: "fail",
    firstRun: "crashed",
    signature: { kind: "numerical_divergence", fingerprint: "f", evidence: "e" },
    comparisons: Array.from({ length: numbers }, (_, index) => ({
      ...{ experiment: "main", seed: "public", metric: `m${index}` },
      ...{ expected: 1, actual: index > 0 ? 2 : null, within: false },
    })),
  };
  const folder = writeResults(tempFolder(), plan, () => wrong);
  const results = await readResults(folder);
  const { json } = await lacuna(folder, ["report", "."]);
  expect(json).toEqual({ attempts: results.records, summary: summarize(results), comparisons: [] });
});
