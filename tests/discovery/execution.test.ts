import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { loadProject } from "../../src/discovery/project.js";
import { loadRuns } from "../../src/discovery/runs.js";
import { lacuna, startLacuna } from "../support/cli.js";
import { discoveryProject, madeUpIdea } from "../support/discovery.js";
import { edited, leversCode, leversPlan, replyWriting } from "../support/experiments.js";
import { writeFiles } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const planned = {
  "discovery/ideas/levers.yml": JSON.stringify(madeUpIdea(1)),
  "discovery/plans/levers.yml": JSON.stringify(leversPlan),
};
const noCode = { code: () => "All done." };
const until = "meta";

const runsIn = async (folder: string) => loadRuns(await loadProject(folder));

describe.skipIf(lacks("bubblewrap"))("running ideas", { timeout: 120_000 }, () => {
  test.for([
    [{ iterations: 2 }, "debug_exhausted"],
    [{ usd: 0.05 }, "cost_limit"],
  ] as const)("an attempt's limits %j cover all its modes together", async ([limits, kind]) => {
    const small = edited(
      leversCode,
      "experiment.py",
      "return play(seed, remember=False)",
      "return play(seed, remember=False) if sample < 10 else None",
    );
    const usage = { output: 10 };
    const code = (_: string, turn: number) => ({ text: turn ? "No." : replyWriting(small), usage });
    const { folder, asked, run } = await discoveryProject({ attempts: 1, limits }, planned, {
      code,
    });
    const { ideas } = await run({ until });
    expect(ideas).toMatchObject([{ state: "dropped", mode: "PILOT", counts: { failed: 1 } }]);
    expect((await runsIn(folder)).map((it) => it.run.signature?.kind)).toEqual([undefined, kind]);
    expect(asked.code.length).toBeLessThanOrEqual(2);
  });

  test("a provider's fault is no failure of the idea, and the next command goes on", async () => {
    let isDown = true;
    const code = () => (isDown ? { status: 401 } : "All done.");
    const { run } = await discoveryProject({}, planned, { code });
    const first = await run({ jobs: 1 });
    isDown = false;
    expect(first.halted).toContain("The provider local failed");
    expect(first.ideas).toMatchObject([
      { state: "unfinished", counts: { failed: 0 }, attempts: [{ outcome: "error" }] },
    ]);
    expect(await run()).toMatchObject({ halted: null, ideas: [{ counts: { failed: 2 } }] });
  });

  test("a machine without the sandbox records nothing against the idea", async () => {
    const { root, folder } = await discoveryProject(
      {},
      { ...planned, "discovery/runs/notes.md": "" },
    );
    expect((await lacuna(root, ["discover", "--sandbox", "none"])).exitCode).toBe(2);
    expect(await runsIn(folder)).toEqual([]);
  });

  test("a command that is killed resumes, and what it had spent still counts", async () => {
    const code = (_: string, turn: number) => ({ text: "No.", delayMs: turn === 1 ? 1e6 : 0 });
    const settings = { attempts: 1, limits: { iterations: 2 } };
    const { root, asked, run } = await discoveryProject(settings, planned, { code });
    const command = startLacuna(root, ["discover"]);
    await vi.waitFor(() => expect(asked.code).toHaveLength(2), { timeout: 100_000 });
    command.kill("SIGKILL");
    await command;
    const { ideas, costUsd } = await run();
    expect([asked.code.length, ideas[0]?.state]).toEqual([3, "dropped"]);
    // Two answered calls, and what was reserved for the one that the kill cut off.
    expect(costUsd).toBeCloseTo(0.02 + 0.032, 6);
  });

  test("a run that was recorded but not reported gets its report from the next command", async () => {
    const settings = { attempts: 1, limits: { iterations: 1 } };
    const { folder, asked, run } = await discoveryProject(settings, planned, noCode);
    await run();
    const report = join(folder, "runs/levers/1/MINI_PILOT/README.md");
    rmSync(report);
    await run();
    expect([existsSync(report), asked.code.length]).toEqual([true, 1]);
  });

  test("a plan cannot change under its runs, and removing them frees no budget", async () => {
    const settings = { limits: { iterations: 1 } };
    const { folder, run } = await discoveryProject(settings, planned, noCode);
    await run();
    const flipped = { ...leversPlan, test: { ...leversPlan.test, expect: "lower" } };
    writeFiles(folder, { "plans/levers.yml": JSON.stringify(flipped) });
    await expect(run()).rejects.toThrow("levers.yml: has changed since it was run");
    rmSync(join(folder, "runs/levers"), { recursive: true });
    expect((await run()).costUsd).toBeCloseTo(0.04);
  });

  test("a follow-on waits for its parent, and starts from that code", async () => {
    const next = {
      "discovery/ideas/next.yml": JSON.stringify({ ...madeUpIdea(2), follows: "levers" }),
    };
    const { folder, asked, run } = await discoveryProject(
      { attempts: 1, limits: { iterations: 1 } },
      { ...planned, ...next },
      {
        plan: () => JSON.stringify({ ...leversPlan, title: "Next" }),
        code: (_, turn) => (turn ? { status: 400 } : replyWriting(leversCode)),
      },
    );
    expect((await run({ until })).notes).toEqual(["next waits for a completed run of levers."]);
    await run({ until });
    expect(asked.plan).toEqual([expect.stringContaining(leversPlan.title)]);
    expect(asked.code[1]).toContain("estimates.index(max(estimates))");
    const runs = await runsIn(folder);
    expect(runs.at(-1)).toMatchObject({ idea: "next", run: { parent: runs[0]?.run.code } });
  });
});
