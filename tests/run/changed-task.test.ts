import { expect, it } from "vitest";
import type { AttemptRecord } from "../../src/catalog/record.js";
import { lacuna } from "../support/cli.js";
import { tempFolder, writeFiles } from "../support/folders.js";
import { oneAttempt, task } from "../support/github-bench.js";

it("redoes only the work of the one task in twelve that has changed", async () => {
  const tasks = Array.from({ length: 12 }, (_, index) => task(`task-${index}`));
  const root = tempFolder(Object.assign({ "lacuna.yml": oneAttempt }, ...tasks));
  const run = () => lacuna(root, ["run", "--agent", "gold"]);
  const before = await run();
  writeFiles(root, { "tasks/task-7/repo/notes.txt": root });
  const after = await run();

  const known = new Set(before.json.attempts.map((it: AttemptRecord) => it.key + it.finishedAt));
  const redone = after.json.attempts.filter(
    (it: AttemptRecord) => !known.has(it.key + it.finishedAt),
  );
  expect(after.json.attempts).toHaveLength(24);
  expect(redone).toMatchObject([1, 2].map(() => ({ task: "task-7", outcome: "pass" })));
  expect([...new Set(after.stderr.match(/task-\d+/g))]).toEqual(["task-7"]);
});
