import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, it } from "vitest";
import { announce } from "../../src/github/announce.js";
import { call, finish, oneProblem, solve, tryAgent } from "../agents/rig.js";
import { lacuna } from "../support/cli.js";
import { ridgeProject, tempFolder } from "../support/folders.js";
import { task } from "../support/github-bench.js";
import { jobOf, workflowJobs } from "../support/github-jobs.js";
import { openLab } from "../support/github-lab.js";
import { lacks } from "../support/sandboxes.js";
import { inTurn } from "../support/scripted-model.js";

it.skipIf(lacks("docker"))(
  "a registry's rate limit counts neither as a failure nor as nothing",
  async () => {
    const docker = `#!/bin/sh
[ "$1" = pull ] && { echo 'toomanyrequests: You have reached your pull rate limit.' >&2; exit 1; }
exec ${execaSync("which", ["docker"]).stdout} "$@"`;
    const bin = tempFolder({ docker });
    chmodSync(join(bin, "docker"), 0o755);
    const root = ridgeProject({
      ...oneProblem,
      ...task("pulled", "environment: { image: 'python:never-pulled' }"),
    });
    const env = { PATH: `${bin}:${process.env.PATH}`, LACUNA_SANDBOX: "docker" };
    const { exitCode, json } = await lacuna(root, ["run", "--agent=gold", "--attempts=1"], env);
    const evidence = expect.stringContaining("toomanyrequests");
    const error = { outcome: "error", signature: { kind: "infrastructure", evidence } };
    expect(json.attempts).toMatchObject([error, error, { outcome: "pass" }]);
    expect(json.summary.agents[0].estimates[1]).toMatchObject({ lower: 0.5, upper: 1 });
    expect([exitCode, json.summary.passAtK[1]]).toEqual([1, 0.5]);
  },
);

it("replies that cannot be parsed are paid for, and stop at the limit on cost", async () => {
  const garbled = { ...call("bash", '{"command": '), usage: { input: 0, output: 10_000 } };
  const { record, requests } = await tryAgent(
    { kind: "loop", limits: { usd: 0.15 } },
    () => garbled,
  );
  expect(record.signature?.kind).toBe("cost_limit");
  // The scripted model writes up to its cap, at $10 for a million tokens.
  const written = requests.reduce((sum, { cap = 10_000 }) => sum + Math.min(cap, 10_000), 0);
  expect(record.tokens.output).toBe(written);
  expect(record.costUsd).toBeGreaterThanOrEqual(written / 100_000);
  expect(record.costUsd).toBeLessThanOrEqual(0.15);
});

it("cached tokens count once, in the record and in the trajectory", async () => {
  const usage = { input: 1000, cached: 800, output: 100 };
  const script = inTurn({ ...solve, usage }, { ...finish, usage });
  const { record, trajectory } = await tryAgent({ kind: "loop" }, script);
  expect(record.tokens).toEqual({ input: 2000, output: 200 });
  expect(record.costUsd).toBeCloseTo((2 * (200 * 2.5 + 800 * 1.25 + 100 * 10)) / 1e6, 9);
  expect(trajectory.final_metrics).toMatchObject({
    total_prompt_tokens: 2000,
    total_cached_tokens: 1600,
    total_cost_usd: record.costUsd,
  });
});

it("a tool call nested without end is answered as a mistake, and the attempt goes on", async () => {
  const deep = `{"command": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const { record } = await tryAgent({ kind: "loop" }, inTurn(call("bash", deep), solve, finish));
  expect(record).toMatchObject({ outcome: "pass" });
});

it("a comment of any length is posted, with the memo of what was spent", async (t) => {
  const lab = await openLab(t, {});
  const pull = lab.openPull({});
  const { job } = jobOf(lab, lab.afterValidation(pull), workflowJobs.report.permissions);
  await announce(job, { pull: pull.number, head: pull.head.sha }, "evaluation", {
    state: "success",
    description: "Done",
    text: `## Verdict\n${"字".repeat(142_000)}`,
    memo: { submission: "abc", freshSeed: 123456, spentUsd: 1.5, stakeUsd: 0, run: "7-1" },
  });
  expect(lab.commentsOn(pull)).toEqual([
    expect.stringContaining("1.500000 0.000000 7-1 -->\n## Verdict"),
  ]);
});
