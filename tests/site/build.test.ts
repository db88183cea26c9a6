import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { digest } from "../../src/catalog/digest.js";
import { Store } from "../../src/run/store.js";
import { buildSite } from "../../src/site/build.js";
import { readDetails } from "../../src/site/detail.js";
import { readJson, tempFolder, writeFiles } from "../support/folders.js";
import { type MadeUp, madeUpPlan, writeResults } from "../support/made-up-results.js";
import { allText, filesIn, readSite } from "./read-site.js";

type Shape = Parameters<typeof madeUpPlan>[0];

async function siteOf(shape: Shape, decide: Parameters<typeof writeResults>[2], title?: string) {
  const out = tempFolder();
  await buildSite(writeResults(tempFolder(), madeUpPlan(shape), decide), out, { title });
  return { out, ...readSite(out), read: (path: string) => readFileSync(join(out, path), "utf8") };
}

/** Each agent passes as many of 40 attempts at one problem as it is given here. */
function withPasses(passes: Record<string, number>) {
  const shape = {
    agents: Object.keys(passes),
    tasks: ["t"],
    problems: [["a.py::f"]],
    attempts: 40,
  };
  return siteOf(shape, ({ agent, attempt }) => ({
    outcome: attempt <= (passes[agent] ?? 0) ? "pass" : "fail",
  }));
}

describe("the ranking", () => {
  test("ties agents that do not differ significantly, but not along a chain", async () => {
    const { rows } = await withPasses({ c: 19, a: 31, b: 25, d: 2 });
    expect(rows.map(({ name, rank, tied }) => [name, rank, tied])).toEqual([
      ["a", 1, true],
      ["b", 1, true],
      ["c", 3, false],
      ["d", 4, false],
    ]);
  });

  test("never ranks a reference agent, nor puts it on the badge", async () => {
    const { rows, read, load } = await withPasses({ gold: 40, noop: 0, a: 10 });
    expect(rows.map(({ name, rank, isBaseline }) => [name, rank, isBaseline])).toEqual([
      ["a", 1, false],
      ["gold", null, false],
      ["noop", null, true],
    ]);
    expect(rows[0] && load(rows[0].page).overBaseline?.difference).toBe(0.25);
    expect(read("badge.svg")).toContain("25% · a");
    expect(read("badges/a.svg")).toContain("#1 · 25% Pass@1");
    expect((await withPasses({ gold: 40 })).read("badge.svg")).toContain("no ranked agent");
  });

  test("shows incomplete and flagged runs unranked, and gives no score to what never ran", async () => {
    const odd: Record<string, MadeUp | null> = {
      erred: { outcome: "error" },
      copier: { flags: ["Copy."] },
      cut: null,
    };
    const agents = ["absent", "erred", "copier", "cut", "whole"];
    const { rows, read } = await siteOf({ agents, tasks: ["t"] }, ({ agent, attempt }) => {
      if (agent === "absent") return null;
      return attempt === 2 && agent in odd ? (odd[agent] ?? null) : {};
    });
    expect(
      rows.map((it) => [it.name, it.standing, it.rank, it.score?.lower, it.score?.upper]),
    ).toEqual([
      ["whole", "ranked", 1, 1, 1],
      ["cut", "incomplete", null, 0.5, 1],
      ["erred", "incomplete", null, 0.5, 1],
      ["absent", "incomplete", null, undefined, undefined],
      ["copier", "flagged", null, 1, 1],
    ]);
    expect(read("badges/copier.svg")).toContain("not ranked: flagged");
  });

  test("does not rank an agent that was run on the easy task only", async () => {
    const plan = madeUpPlan({ agents: ["all", "picky"], tasks: ["easy", "hard"] });
    plan.attempts = plan.attempts.filter(({ agent, task }) => agent === "all" || task === "easy");
    const results = writeResults(tempFolder(), plan, ({ task }) => ({
      outcome: task === "easy" ? "pass" : "fail",
    }));
    expect((await buildSite(results, tempFolder())).agents).toMatchObject([
      { name: "all", rank: 1 },
      { name: "picky", standing: "incomplete" },
    ]);
  });

  test("ranks each size of problem apart, and a flag counts at every size", async () => {
    const shape = { agents: ["one", "two", "copier"], tasks: ["t"], problems: [["f"], ["f", "g"]] };
    const { site, load } = await siteOf(shape, ({ agent, masked }) => ({
      outcome: (agent === "one") === (masked.length === 1) ? "pass" : "fail",
      flags: agent === "copier" && masked.length === 1 ? ["Copy."] : [],
    }));
    const ranked = site.suites[0]?.byN.map(({ view }) =>
      load(view).rows.flatMap(({ name, rank }) => (rank ? name : [])),
    );
    expect(ranked).toEqual([
      ["one", "two"],
      ["two", "one"],
    ]);
  });

  test("credits no model that was never called", async () => {
    const shape = { agents: ["caller", "script"], tasks: ["t"], model: "gpt-4o" };
    const { rows } = await siteOf(shape, ({ agent }) =>
      agent === "caller" ? { tokens: { input: 9, output: 1 } } : {},
    );
    expect(rows.map(({ about }) => about)).toEqual(["gpt-4o", "Names gpt-4o, but never called it"]);
  });
});

describe("the files", () => {
  test("hold nothing of a private task but outcome, cost and class", async () => {
    const shape = {
      agents: ["a"],
      tasks: ["hush"],
      privateTasks: ["hush"],
      problems: [["SECRET.py::f"]],
    };
    const { out, read } = await siteOf(shape, () => ({
      outcome: "fail",
      costUsd: 0.25,
      signature: { kind: "shape_mismatch", fingerprint: "SECRET", evidence: "SECRET" },
      comparisons: [
        {
          experiment: "SECRET",
          seed: "public",
          metric: "m",
          expected: 1,
          actual: 2,
          within: false,
        },
      ],
      diff: "SECRET",
      steps: [{ source: "agent", message: "SECRET" }],
      dropped: ["SECRET"],
      flags: ["SECRET"],
    }));
    expect(allText(out)).not.toContain("SECRET");
    expect(parse(read("attempts.csv"), { columns: true })[0]).toMatchObject({
      outcome: "fail",
      costUsd: "0.25",
      signature: "shape_mismatch",
    });
  });

  test("start no spreadsheet formula, while JSON keeps the names as they are", async () => {
    const agents = ["=1+1", "+x", "-x", "@x", "\t=x", " =x", "\r\n=x", 'a",=x'];
    const { out, read } = await siteOf({ agents, tasks: ["=SUM(A1)"], model: "=x" }, () => ({}));
    for (const [file, rows] of [
      ["leaderboard.csv", 9],
      ["attempts.csv", 33],
    ] as const) {
      const table: string[][] = parse(read(file));
      expect(table).toHaveLength(rows);
      expect(table.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }
    const names = readJson(out, "leaderboard.json").agents.map((it: { agent: string }) => it.agent);
    expect(names.sort()).toEqual(agents.sort());
  });

  test("keep names out of markup and out of paths", async () => {
    const name = '../</script><b x="{{title}}">&';
    const { html, rows, read, out } = await siteOf(
      { agents: [name], tasks: [name] },
      () => ({}),
      name,
    );
    expect(rows[0]?.name).toBe(name);
    const badges = readdirSync(join(out, "badges"));
    expect(badges).toEqual([expect.stringMatching(/^_[0-9a-f]+\.svg$/)]);
    expect(html + read("badge.svg") + read(`badges/${badges[0]}`)).not.toContain("<b x");
  });

  test("pair each attempt with its own trajectory across many packs", async () => {
    const { rows, load, out } = await siteOf(
      { agents: ["a"], tasks: ["t"], attempts: 20 },
      ({ key }) => ({
        diff: key.repeat(3000),
      }),
    );
    const [task] = rows.flatMap(({ page }) => load(page).tasks);
    const links = task ? load(task.attempts).problems.flatMap((it) => it.attempts) : [];
    expect([links.length, filesIn(out).filter((it) => /\d\.js$/.test(it)).length > 7]).toEqual([
      40,
      true,
    ]);
    for (const { result } of links) {
      const detail = result && load(result.page).detail;
      expect(detail && load(detail).diff?.slice(0, 32)).toBe(result?.key);
    }
  });

  test("cut a huge trajectory evenly, so that its last step still shows", async () => {
    const plan = madeUpPlan({ agents: ["a"], tasks: ["t"], problems: [["f"]], attempts: 1 });
    const steps = Array.from({ length: 100 }, (_, index) => ({
      source: "agent" as const,
      message: `${"x".repeat(30_000)}end ${index}`,
    }));
    const store = new Store(writeResults(tempFolder(), plan, () => ({ steps })));
    const [, detail] = (await readDetails(store, [digest("a", "t", ["f"], 1)]).next()).value;
    expect(JSON.stringify(detail).length).toBeLessThan(420_000);
    expect(detail.steps[99]?.parts[0]?.text).toMatch(/characters left out\]\nx+end 99$/);
  });
});

describe("the output folder", () => {
  const results = (agent: string) =>
    writeResults(tempFolder(), madeUpPlan({ agents: [agent], tasks: ["t"] }), () => ({}));

  test("loses every trace of an earlier site, and keeps other files", async () => {
    const out = tempFolder({ CNAME: "example.org" });
    await buildSite(results("withdrawn"), out);
    await buildSite(results("newcomer"), out);
    expect(allText(out) + filesIn(out)).not.toContain("withdrawn");
    expect(existsSync(join(out, "CNAME"))).toBe(true);
  });

  test("is refused if somebody's own page would be replaced", async () => {
    const out = tempFolder({ "index.html": "Mine." });
    await expect(buildSite(results("a"), out)).rejects.toThrow(/index\.html is not Lacuna's/);
    expect([readdirSync(out), allText(out)]).toEqual([["index.html"], "Mine."]);
  });

  test("keeps the earlier site if the build fails", async () => {
    const out = tempFolder();
    await buildSite(results("a"), out);
    const before = filesIn(out);
    const broken = writeFiles(results("b"), {
      [`attempts/${digest("b", "t", ["a.py::f"], 1)}/trajectory.json`]: "{",
    });
    await expect(buildSite(broken, out)).rejects.toThrow(/trajectory\.json: cannot be read/);
    expect(filesIn(out)).toEqual(before);
  });
});

test("an agent's page breaks set-up tasks down by aspect", async () => {
  const plan = madeUpPlan({
    agents: ["a"],
    tasks: ["t"],
    problems: [["cpu"], ["data"]],
    attempts: 1,
  });
  for (const task of plan.tasks) Object.assign(task, { kind: "setup" });
  const results = writeResults(tempFolder(), plan, ({ masked }) => ({
    outcome: masked[0] === "cpu" ? "pass" : "fail",
  }));
  const out = tempFolder();
  await buildSite(results, out, {});
  const { rows, load } = readSite(out);
  expect(rows.flatMap(({ page }) => load(page).byAspect)).toMatchObject([
    { aspect: "masked", passed: 1, graded: 2 },
    { aspect: "cpu", passed: 1 },
    { aspect: "data", passed: 0 },
  ]);
});
