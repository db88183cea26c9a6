import { expect, test } from "vitest";
import { buildSite } from "../../src/site/build.js";
import { problemsOf } from "../../src/site/merged.js";
import { ridgeFile, tempFolder } from "../support/folders.js";
import { agentFile, project } from "./project.js";
import { readSite } from "./read-site.js";

async function siteOf(board: string) {
  const out = tempFolder();
  const { agents } = await buildSite(board, out);
  const ranked = agents.filter(({ rank }) => rank !== null).map(({ name }) => name);
  return { ranked, unloadable: readSite(out).site.unloadable };
}

test("an agent that no longer loads is left out and named, until it is mended", async () => {
  const repo = project();
  const results = await repo.evaluate(() => ({}));
  repo.edit({ "agents/bob/agent.yml": "kind: comand" });
  expect(await repo.append(results)).toMatchObject({
    added: 8,
    refused: [{ agent: "bob", reason: "the agent no longer loads" }],
  });
  await repo.merge();
  expect(await siteOf(repo.board)).toEqual({ ranked: ["ada"], unloadable: ["agents/bob"] });

  repo.edit({ "agents/bob/agent.yml": agentFile() });
  await repo.append(results);
  await repo.merge();
  expect(await siteOf(repo.board)).toEqual({ ranked: ["ada", "bob"], unloadable: [] });
});

test("a task that no longer loads counts as it last stood", async () => {
  const repo = project();
  repo.addTask("lasso");
  await repo.merge();
  const results = await repo.evaluate(() => ({}));
  repo.edit({ "tasks/lasso/task.yml": "kind: maskd" });
  expect(await repo.append(results)).toMatchObject({ added: 24, refused: [] });
  await repo.merge();
  expect(await siteOf(repo.board)).toEqual({ ranked: ["ada", "bob"], unloadable: ["tasks/lasso"] });
});

test("one that has become private is neither published nor quoted", async () => {
  const repo = project();
  await repo.merge();
  const results = await repo.evaluate(() => ({}));
  repo.edit({ "tasks/ridge/task.yml": `${ridgeFile("task.yml")}private: true\nsecret_key: 1` });
  expect((await repo.append(results)).added).toBe(0);
  expect(problemsOf(await repo.merged())).toEqual([
    expect.stringMatching(/^tasks\/ridge\/task.yml: cannot be loaded. The details are withheld/),
  ]);
});
