import { expect, test } from "vitest";
import { summarize } from "../../src/report/summary.js";
import { readResults } from "../../src/run/results.js";
import { buildSite } from "../../src/site/build.js";
import { readJson, ridgeFile, tempFolder } from "../support/folders.js";
import { chooseAttempt, type MadeUp } from "../support/made-up-results.js";
import { agentFile, project } from "./project.js";
import { allText, readSite } from "./read-site.js";

const judged = (model = "gpt-4o") => ({
  "agents/ada/agent.yml": `kind: loop\nmodel: gpt-4o\nverifiers: { judge: { model: ${model} } }`,
  "agents/bob/agent.yml": agentFile(),
});
const secondPasses = ({ attempt }: { attempt: number }): MadeUp => ({
  outcome: attempt === 2 ? "pass" : "fail",
});

async function adaOn(folder: string) {
  const out = tempFolder();
  await buildSite(folder, out);
  const { rows, load } = readSite(out);
  const row = rows.find(({ name }) => name === "ada");
  return { out, row, ...load(row?.page ?? [0, 0]) };
}

test.each([false, true])("the site has the report's verifier scores (private: %s)", async (is) => {
  const repo = project({
    ...judged(),
    "tasks/ridge/task.yml": `${ridgeFile("task.yml")}private: ${is}`,
  });
  const results = await chooseAttempt(await repo.evaluate(secondPasses), 2);
  await repo.append(results);
  await repo.merge();
  const [reported] = summarize(await readResults(results)).agents;
  expect(reported?.verifiers).toMatchObject([{ passAt1: 0.5, verifierAtK: 1, costUsd: 2 }]);
  for (const folder of [results, repo.board]) {
    const { verifiers, usd, row, out } = await adaOn(folder);
    expect(verifiers).toEqual(reported?.verifiers);
    expect(readJson(out, "leaderboard.json").agents[0].verifiers).toEqual(verifiers);
    expect([usd, row?.about]).toEqual([0, "Names gpt-4o, but never called it"]);
    expect(allText(out) + allText(repo.board)).not.toContain("It quotes code.");
  }
});

test("a choice counts only among the records that stand, and for the merged verifier", async () => {
  const repo = project(judged());
  await repo.append(await repo.evaluate(secondPasses));
  const later = await repo.evaluate(() => ({ finishedAt: "2026-06-01T00:00:00.000Z" }));
  await repo.append(await chooseAttempt(later, 2));
  await repo.merge();
  expect((await adaOn(repo.board)).verifiers).toEqual([]);

  await repo.append(await chooseAttempt(await repo.evaluate(secondPasses), 1));
  expect((await adaOn(repo.board)).verifiers).toMatchObject([{ verifierAtK: 0 }]);

  repo.edit(judged("gpt-4o-mini"));
  await repo.merge();
  expect(await adaOn(repo.board)).toMatchObject({ row: { rank: 1 }, verifiers: [] });
});
