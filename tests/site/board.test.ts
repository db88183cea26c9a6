import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { compareAgents } from "../../src/report/compare-agents.js";
import {
  currentSuite,
  leaderOf,
  missingAttempts,
  previousVersionOf,
  readBoard,
} from "../../src/site/board.js";
import { recordMerge } from "../../src/site/board-write.js";
import { buildSite } from "../../src/site/build.js";
import { ridgeFile, tempFolder } from "../support/folders.js";
import type { MadeUp } from "../support/made-up-results.js";
import { agentFile, project } from "./project.js";
import { allText, filesIn, readSite } from "./read-site.js";

const later = "2026-06-01T00:00:00.000Z";
const adaWins = ({ agent }: { agent: string }): MadeUp => ({
  outcome: agent === "ada" ? "pass" : "fail",
});
const only =
  (name: string, result: MadeUp = {}) =>
  ({ agent }: { agent: string }) =>
    agent === name ? result : null;

async function ranking(board: string) {
  const { agents } = await buildSite(board, tempFolder());
  return Object.fromEntries(agents.map(({ name, ...place }) => [name, place]));
}

async function published(decide: Parameters<ReturnType<typeof project>["evaluate"]>[0] = adaWins) {
  const repo = project();
  await repo.append(await repo.evaluate(decide));
  await repo.merge();
  return repo;
}

const currentTasks = async (board: string) =>
  currentSuite(await readBoard(board))?.tasks.map(({ name }) => name);

describe("appending", () => {
  test("a shipped task that the suite names is published like the project's own", async () => {
    const suites = "suites: { main: { attempts: 1, tasks: { ridge: , hidden-markov: } } }";
    const repo = project({ "lacuna.yml": suites });
    await repo.append(await repo.evaluate(adaWins));
    await repo.merge();
    expect(await currentTasks(repo.board)).toContain("hidden-markov");
    expect(missingAttempts(await readBoard(repo.board), await repo.merged()).attempts).toEqual([]);
  });

  test("the site shows each attempt with its commit, run, environment and diff", async () => {
    const { board } = await published(({ key }) => ({ diff: `+${key}` }));
    const out = tempFolder();
    await buildSite(board, out);
    const { rows, load } = readSite(out);
    const cells = rows.flatMap(({ page }) => load(page).tasks.map((it) => load(it.attempts)));
    const links = cells.flatMap(({ problems }) => problems.flatMap((it) => it.attempts));
    expect(links).toHaveLength(12);
    for (const { result } of links) {
      const page = load(result?.page ?? [0, 0]);
      expect(page).toMatchObject({
        commit: "c0ffee0",
        run: "https://example.org/actions/runs/7",
        machine: { sandbox: "bubblewrap" },
      });
      expect(page.detail && load(page.detail).diff).toBe(`+${result?.key}`);
    }
  });

  test("records of an agent or a task other than the merged one are refused", async () => {
    const repo = project();
    repo.addTask("lasso");
    const results = await repo.evaluate(adaWins);
    repo.edit({ "agents/ada/agent.yml": agentFile("false"), "tasks/lasso/paper.md": "New." });
    rmSync(join(repo.root, "agents/bob"), { recursive: true });
    const { added, refused } = await repo.append(results);
    expect(added).toBe(4);
    expect(new Set(refused.map(({ agent, reason }) => `${agent}: ${reason}`))).toEqual(
      new Set([
        "ada: the agent has changed since it was evaluated",
        "bob: the agent is not merged",
        "noop: the task has changed since it was evaluated",
      ]),
    );
  });

  test("publishing twice changes nothing, even from another run", async () => {
    const repo = project();
    const results = await repo.evaluate(adaWins);
    const commit = { commit: "abc", committedAt: "2026-01-01T00:00:00+02:00" };
    await repo.append(results);
    await recordMerge(repo.board, await repo.merged(), commit);
    const before = [filesIn(repo.board), allText(repo.board)];
    expect(await repo.append(results, repo.board, "other")).toMatchObject({ added: 0, known: 12 });
    await recordMerge(repo.board, await repo.merged(), commit);
    expect([filesIn(repo.board), allText(repo.board)]).toEqual(before);
  });

  test("two merges at once do not conflict in git, and lose nothing", async () => {
    const repo = project();
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
    const git = (...args: string[]) => execa("git", [...identity, ...args], { cwd: repo.board });
    await git("init", "-b", "start");
    await git("commit", "--allow-empty", "-m", "Start");
    const baseline = await repo.evaluate(only("noop", { outcome: "fail" }));
    for (const name of ["ada", "bob"]) {
      await git("switch", "-c", name, "start");
      await repo.append(baseline);
      await repo.append(await repo.evaluate(only(name)));
      await repo.merge();
      await git("add", ".");
      await git("commit", "-m", name);
    }
    await git("merge", "ada", "-m", "Both");
    expect(missingAttempts(await readBoard(repo.board), await repo.merged()).attempts).toEqual([]);
  });

  test("a private task's names, code, numbers and evidence never reach the board", async () => {
    const repo = project({ "tasks/ridge/task.yml": `${ridgeFile("task.yml")}private: true\n` });
    const secret: MadeUp = {
      outcome: "fail",
      signature: { kind: "crash", fingerprint: "SECRET", evidence: "SECRET" },
      diff: "SECRET",
      steps: [{ source: "agent", message: "SECRET" }],
      dropped: ["SECRET"],
    };
    await repo.append(await repo.evaluate(() => secret));
    await repo.merge();
    expect(allText(repo.board)).not.toMatch(/SECRET|gradient|mean_squared/);
    expect((await ranking(repo.board)).ada).toMatchObject({ standing: "ranked", passAt1: 0 });
    expect(missingAttempts(await readBoard(repo.board), await repo.merged()).attempts).toEqual([]);
  });

  test("a damaged pack or a file of an unknown format is named", async () => {
    const { board } = await published();
    const find = (ending: string) => filesIn(board).find((file) => file.endsWith(ending)) ?? "";
    writeFileSync(find(".gz"), "");
    await expect(ranking(board)).rejects.toThrow(/\.json\.gz: is missing or damaged/);
    const run = find("run.json");
    writeFileSync(run, readFileSync(run, "utf8").replace('"format": 1', '"format": 2'));
    await expect(readBoard(board)).rejects.toThrow(/run\.json: format/);
  });
});

describe("which record counts", () => {
  test.each([
    [0, 1],
    [1, 0],
  ])("a second evaluation cannot raise a score (published as %i, %i)", async (...order) => {
    const repo = project();
    const runs = [
      await repo.evaluate(only("ada", { outcome: "fail" })),
      await repo.evaluate(only("ada", { finishedAt: later })),
    ];
    for (const index of order) await repo.append(runs[index] ?? "");
    await repo.merge();
    expect((await ranking(repo.board)).ada?.passAt1).toBe(0);
  });

  test("an error leaves an agent unranked until a later evaluation fills it", async () => {
    const repo = await published(({ attempt }) => ({ outcome: attempt === 1 ? "error" : "fail" }));
    expect((await ranking(repo.board)).ada).toMatchObject({ standing: "incomplete", rank: null });
    const missing = missingAttempts(await readBoard(repo.board), await repo.merged());
    expect(missing.attempts.map(({ attempt }) => attempt)).toEqual([1, 1, 1, 1, 1, 1]);
    await repo.append(await repo.evaluate(() => ({ finishedAt: later })));
    expect((await ranking(repo.board)).ada).toMatchObject({ rank: 1, passAt1: 0.5 });
  });

  test("a flag from any evaluation stays until lacuna.yml clears that very version", async () => {
    const repo = await published();
    await repo.append(await repo.evaluate(only("ada", { flags: ["A copy."], finishedAt: later })));
    expect(leaderOf(await readBoard(repo.board))?.name).toBe("bob");
    const clear = async (hash?: string) => {
      repo.edit({
        "lacuna.yml": `suites: { main: { attempts: 2 } }\nclearedFlags: { ada: "${hash}" }`,
      });
      await repo.merge();
      return (await ranking(repo.board)).ada?.standing;
    };
    expect(await clear("another")).toBe("flagged");
    expect(await clear((await repo.merged()).agents[0]?.hash)).toBe("ranked");
  });

  test("the merged version is ranked, also after a revert, and the one before can be compared", async () => {
    const repo = await published();
    repo.edit({ "agents/ada/agent.yml": agentFile("false") });
    const [newAda] = (await repo.merged()).agents;
    await repo.append(await repo.evaluate(only("ada", { outcome: "fail" })));
    await repo.merge();
    expect((await ranking(repo.board)).ada?.passAt1).toBe(0);
    const board = await readBoard(repo.board);
    const previous = previousVersionOf(board, { name: "ada", hash: newAda?.hash ?? "" });
    const leader = leaderOf(board);
    expect(previous && leader && compareAgents(leader, previous)?.difference).toBe(-1);
    repo.edit({ "agents/ada/agent.yml": agentFile() });
    await repo.merge();
    expect((await ranking(repo.board)).ada?.passAt1).toBe(1);
  });

  test("a publisher that was overtaken does not bring back an older commit's agents", async () => {
    const repo = await published();
    const old = await repo.merged();
    rmSync(join(repo.root, "agents/bob"), { recursive: true });
    await repo.merge();
    await recordMerge(repo.board, old, { commit: "old", committedAt: "2025-01-01T00:00:00Z" });
    expect(Object.keys(await ranking(repo.board))).toEqual(["ada", "noop"]);
  });
});

describe("suites", () => {
  test("a merged task empties nothing, and counts once its backfill is complete", async () => {
    const repo = await published();
    repo.addTask("lasso");
    await repo.merge();
    const missing = missingAttempts(await readBoard(repo.board), await repo.merged());
    expect([missing.attempts.length, missing.tasks.map(({ name }) => name)]).toEqual([
      12,
      ["lasso"],
    ]);
    await repo.append(await repo.evaluate((it) => (it.agent === "bob" ? null : adaWins(it))));
    expect(await currentTasks(repo.board)).toEqual(["ridge"]);
    expect((await ranking(repo.board)).bob?.standing).toBe("ranked");
    await repo.append(await repo.evaluate(adaWins));
    expect(await currentTasks(repo.board)).toEqual(["lasso", "ridge"]);
  });

  test("an incomplete newcomer does not undo a change of suite", async () => {
    const repo = await published();
    repo.addTask("lasso");
    await repo.merge();
    repo.edit({ "agents/cy/agent.yml": agentFile() });
    await repo.append(
      await repo.evaluate((it) => (it.agent === "cy" && it.task === "lasso" ? null : adaWins(it))),
    );
    await repo.merge();
    expect(await currentTasks(repo.board)).toEqual(["lasso", "ridge"]);
  });

  test("a changed task leaves the old ranking standing, with the new suite marked pending", async () => {
    const repo = await published();
    repo.edit({ "tasks/ridge/paper.md": "Rewritten." });
    await repo.merge();
    const out = tempFolder();
    expect((await buildSite(repo.board, out)).agents[0]).toMatchObject({ name: "ada", rank: 1 });
    expect(readSite(out).site.suites.map(({ state }) => state)).toEqual(["current", "pending"]);
  });

  test("a stale pin stops no publishing, but backfill names it", async () => {
    const repo = await published();
    repo.edit({ "lacuna.yml": "suites: { main: { attempts: 2, tasks: { ridge: stale } } }" });
    await repo.merge();
    expect((await ranking(repo.board)).ada?.rank).toBe(1);
    const [board, merged] = [await readBoard(repo.board), await repo.merged()];
    expect(() => missingAttempts(board, merged)).toThrow(/has changed since it was pinned/);
  });
});
