import { ok } from "node:assert";
import { loadSettings } from "../../src/catalog/settings.js";
import { makePlan } from "../../src/run/plan.js";
import { loadMerged } from "../../src/site/merged.js";
import { tempFolder, writeFiles } from "../../tests/support/folders.js";
import { writeResults } from "../../tests/support/made-up-results.js";
import { timeLacuna } from "../whole-process.js";
import type { Group, Size } from "./group.js";
import { benchmark, madeUpAttempt, task, times, together } from "./inputs.js";

export const dryRun: Group = async (scale, note) => {
  const cwd = tempFolder(together(times(10 * scale, (index) => task(`task-${index}`, 10))));
  const args = ["run", "--agent", "gold", "noop", "--dry-run"];
  await note("`run --dry-run`", [1000 * scale, "attempts"], timeLacuna(args, { cwd }));
};

export const evaluation: Group = async (scale, note) => {
  const cwd = tempFolder(together(times(12, (index) => task(`task-${index}`, 2))));
  const attempts: Size = [96 * scale, "attempts"];
  const args = ["run", "--agent", "gold", "noop", "--attempts", `${2 * scale}`];
  await note("`run` of `gold` and `noop` on 12 tasks", attempts, timeLacuna(args, { cwd }));
  await note("The same, finished, again", attempts, timeLacuna(args, { cwd }));
  writeFiles(cwd, { "tasks/task-0/repo/README.md": "Changed." });
  await note("The same, with one task changed", attempts, timeLacuna(args, { cwd }));
};

/** A results folder of made-up attempts at the whole suite of the repository in `root`. */
export async function madeUpEvaluation(root: string): Promise<string> {
  const { suite } = await loadMerged(root, await loadSettings(root));
  ok(suite.name !== null);
  return writeResults(tempFolder(), makePlan(suite.lineup), () => madeUpAttempt());
}

export const results: Group = async (scale, note) => {
  const cwd = tempFolder(benchmark(10 * scale));
  const folder = await madeUpEvaluation(cwd);
  const attempts: Size = [2000 * scale, "attempts"];
  const lacuna = (...args: string[]) => timeLacuna(args, { cwd });
  await note("`report`", attempts, lacuna("report", folder));
  await note("`site` of a results folder", attempts, lacuna("site", folder, "--out", "one"));
  await note("`board add`", attempts, lacuna("board", "add", "board", folder, "--commit", "0"));
  await note("`board status`", attempts, lacuna("board", "status", "board"));
  await note("`site` of a results branch", attempts, lacuna("site", "board", "--out", "two"));
};
