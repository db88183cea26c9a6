import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { survey } from "../../src/sandbox/cache/survey.js";
import { tempFolder } from "../support/folders.js";
import { agent, bench } from "../support/github-bench.js";
import { runStages } from "../support/github-jobs.js";
import { openLab } from "../support/github-lab.js";

test("a shard keeps its runner's cache within the cap, even one too small for its work", async (t) => {
  const cache = tempFolder();
  vi.stubEnv("LACUNA_CACHE", cache);
  const lab = await openLab(t, bench);
  const evaluate = async (name: string) => {
    const { report } = await runStages(lab, lab.afterValidation(lab.openPull(agent(name))));
    expect(report?.outputs["pass-at-1"]).toBe(0.5);
    return survey(join(cache, "v1"));
  };
  expect(await evaluate("first")).not.toEqual([]);
  vi.stubEnv("LACUNA_CACHE_MAX", "1K");
  expect(await evaluate("second")).toEqual([]);
});
