import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { settingsSchema } from "../../../src/catalog/settings.js";
import { type SetupSpec, solutionOf } from "../../../src/catalog/setup-task.js";
import { loadTask } from "../../../src/catalog/task.js";
import { kindOf } from "../../../src/kinds/kinds.js";
import { buildsState, splitCells } from "../../../src/kinds/setup/problems.js";
import { loadLineup } from "../../../src/run/lineup.js";
import { withHost } from "../../../src/sandbox/host.js";
import { meanProject } from "./project.js";

const settings = settingsSchema.parse({});
const load = (root: string) => loadTask(join(root, "tasks/mean"), settings);

async function gate(keys: object, options = { static: true }, files = {}) {
  const root = meanProject(keys, files);
  const task = await load(root);
  return withHost({ settings, root }, (host) => kindOf(task).gate(task, host, options));
}

test("sub-problems come from the cells' aspects, and the goal is never run for the agent", async () => {
  const task = await load(meanProject());
  expect(kindOf(task).problems(task, 1).flat()).toEqual([
    "expert",
    "configuration",
    "data",
    "goal",
  ]);
  expect(kindOf(task).problems(task, 2)).toEqual([["configuration", "data"]]);
  const { given, omitted } = splitCells(task.spec as SetupSpec, ["data"]);
  expect(omitted.flatMap(({ aspect }) => aspect)).toEqual(["data", "goal"]);
  expect(given.map(buildsState)).toEqual([true, false, false]);
});

test("a notebook's code cells are the solution, and its tags their aspects", async () => {
  const cells = [
    { cell_type: "markdown", source: "# Set-up" },
    { cell_type: "code", source: ["x = 1\n", "y = 2"], metadata: { tags: ["CPU", "slow"] } },
    { cell_type: "code", source: [] },
  ];
  const files = { "tasks/mean/gold.ipynb": JSON.stringify({ cells }) };
  const { spec } = await load(meanProject({ solution: "gold.ipynb" }, files));
  expect(solutionOf(spec as SetupSpec)).toEqual([{ run: "x = 1\ny = 2", aspect: ["cpu"] }]);
});

test.each<[object, RegExp]>([
  [{ landmarks: ["(?=a)b"] }, /landmarks\[0\].*no lookarounds/],
  [{ landmarks: ["a*"] }, /matches any output/],
  [{ solution: "gone.yml" }, /solution: there is no file gone.yml/],
  [{ solution: [{ run: "x", aspect: "dependency" }] }, /solution\[0\].aspect.*dependencies/],
  [{ source: { path: "." } }, /Agents would see task.yml/],
  [{ entrypoint: "mean.R" }, /entrypoint: Give a .py/],
  [{ answer: null }, /answer: Give/],
])("%j is refused", async (keys, message) => {
  await expect(load(meanProject(keys))).rejects.toThrow(message);
});

test.each<[object, RegExp]>([
  [{ answer: { mean: 2.234, error: 0.004 } }, /zero-filled template scores 50%, through error/],
  [{ solution: [{ run: "!echo 2.234" }] }, /solution holds the value of mean/],
  [{ solution: undefined }, /There is no solution/],
  [{ landmarks: [] }, /There are no landmarks/],
  [{ solution: [{ run: "x", aspect: "data" }] }, /No cell has the aspect goal/],
])("the gate rejects %j without running it", async (keys, reason) => {
  expect(await gate(keys)).toMatchObject({
    accepted: false,
    reasons: [expect.stringMatching(reason)],
  });
});

test("the gate rejects a repository that holds the log of a run, and notes a bare answer", async () => {
  const files = {
    "tasks/mean/repo/run.log": "Read 3 numbers\nmean 2.2340",
    "tasks/mean/repo/README.md": "We got 2.23.",
  };
  expect(await gate({}, undefined, files)).toMatchObject({
    reasons: [expect.stringMatching(/^run.log .* printing it would pass/)],
    notes: expect.arrayContaining([expect.stringMatching(/^README.md holds/)]),
  });
});

test("the gate keeps to the static checks on a machine without the task's GPUs", async () => {
  const verdict = await gate({ resources: { gpus: 16 } }, { record: true });
  expect(verdict).toMatchObject({ accepted: true, staticOnly: true, gold: null });
  expect(verdict.notes.join()).toMatch(/lacks the GPUs/);
});

test("a task that needs the network is refused until lacuna.yml opens it", async () => {
  const needs = { packageIndex: true, hosts: ["data.example"] };
  await expect(gate({ needs }, { static: false })).rejects.toThrow(
    /data.example. Add it to agentEgress.hosts[\s\S]*packageIndex: true/,
  );
});

test("a suite holds tasks of one kind, and never ranks an Auto task with others", async () => {
  const root = meanProject({ answer: undefined });
  cpSync("tests/fixtures/ridge", join(root, "tasks/ridge"), { recursive: true });
  const tasksOf = async (suite: object) => {
    const own = settingsSchema.parse({ suites: { only: suite } });
    return (await loadLineup({ agents: ["noop"] }, root, own)).tasks.map(({ name }) => name);
  };
  expect([await tasksOf({}), await tasksOf({ kind: "auto" })]).toEqual([["ridge"], ["mean"]]);
  await expect(tasksOf({ kind: "setup" })).rejects.toThrow(/no setup task/);
  await expect(tasksOf({ tasks: { ridge: null, mean: null } })).rejects.toThrow(/suite of its own/);
});
