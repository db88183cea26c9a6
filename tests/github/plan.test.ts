import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../support/folders.js";
import { agent, bench, oneAttempt, payingAgent, task, ticketOf } from "../support/github-bench.js";
import { runJob } from "../support/github-jobs.js";
import { type Lab, openLab } from "../support/github-lab.js";

const priced = "prices: { metered: { input: 1, output: 1 } }\n";
const plan = (lab: Lab, pull: unknown) => runJob(lab, lab.afterValidation(pull), "plan");

test("before approval a fork's pull request shows the plan, its commit and the most it can cost", async (t) => {
  const settings = `${oneAttempt + priced}ceilings: { evaluationUsd: 5 }`;
  const lab = await openLab(t, { ...bench, "lacuna.yml": settings });
  const pull = lab.openPull(payingAgent());
  const { outputs } = await plan(lab, pull);
  expect(outputs).toMatchObject({ work: true, approval: true, "max-cost-usd": 5 });
  const [comment] = lab.commentsOn(pull);
  expect(comment).toContain("## Waiting for approval: 2 attempts, at most $5.00 of model calls");
  expect(comment).toContain("| `payer` | `metered` | 1 | 2 |");
  expect(comment).toContain(pull.head.sha);
  expect(lab.status(pull.head.sha)).toMatch(/^pending/);
  expect(lab.status(pull.head.sha, "gate")).toBe("success: No task to gate");
  const { shards } = ticketOf(lab.artifact(".plan"));
  expect(shards.map((it: { ceilingUsd: number }) => it.ceilingUsd)).toEqual([2.5, 2.5]);
});

test("a pull request with nothing to evaluate passes at once, without a comment", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull({ "README.md": "Hello", "agents/README.md": "How to add one" });
  lab.commit(agent("merged-meanwhile"));
  expect((await plan(lab, pull)).outputs.work).toBe(false);
  expect(lab.status(pull.head.sha)).toBe("success: No agent to evaluate");
  expect(lab.status(pull.head.sha, "gate")).toBe("success: No task to gate");
  expect(lab.commentsOn(pull)).toEqual([]);
});

test("an agent is found behind more changed files than the API would list, and after a rename", async (t) => {
  const lab = await openLab(t, { ...bench, ...agent("old") });
  const pull = lab.openPull((folder) => {
    writeFiles(folder, Object.fromEntries(Array.from({ length: 3001 }, (_, i) => [`a/${i}`, ""])));
    renameSync(join(folder, "agents/old"), join(folder, "agents/new"));
  });
  await plan(lab, pull);
  expect(ticketOf(lab.artifact(".plan")).agents).toEqual(["new"]);
  expect(lab.commentsOn(pull)[0]).toContain("Removed: `agents/old`.");
});

test("links, submodules and unsafe names are refused together, in a comment and annotations", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull((folder) => {
    writeFiles(folder, { ...agent(), ...agent("@everyone|") });
    symlinkSync("solve.sh", join(folder, "agents/half/link"));
    symlinkSync("../tasks/ridge", join(folder, "agents/alias"));
    mkdirSync(join(folder, "agents/half/module"));
    lab.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},agents/half/module`);
  });
  const { outputs, failures } = await plan(lab, pull);
  expect(outputs.work).toBe(false);
  expect(failures).toHaveLength(1);
  const [comment] = lab.commentsOn(pull);
  expect(comment).toContain("- `agents/half/link: is a symbolic link.");
  expect(comment).toContain("- `agents/alias: is a symbolic link.");
  expect(comment).toContain("- `agents/half/module: is a submodule.");
  expect(comment).toContain("- `agents/@everyone|: rename the folder");
  expect(lab.status(pull.head.sha)).toMatch(/^failure/);
  expect(lab.status(pull.head.sha, "gate")).toMatch(/^failure/);
  expect(lab.state.checks[0].annotations).toHaveLength(4);
});

test("a refusal is withdrawn by the push that removes its cause", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent("half", { more: "model: no-such-model" }));
  await plan(lab, pull);
  expect(lab.commentsOn(pull)[0]).toMatch(/cannot be evaluated.*no-such-model/s);
  lab.push(pull, (folder) => rmSync(join(folder, "agents"), { recursive: true }));
  await plan(lab, pull);
  expect(lab.commentsOn(pull)).toEqual([expect.stringContaining("## No agent to evaluate")]);
});

test("a push after approval stops the approved run, and a stale validation plans nothing", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  const [approved, late] = [lab.afterValidation(pull), lab.afterValidation(pull)];
  await runJob(lab, approved, "plan");
  expect((await runJob(lab, approved, "provision")).failures).toEqual([]);
  lab.push(pull, agent("half", { first: "echo changed" }));
  expect((await runJob(lab, approved, "provision")).failures).toEqual([
    expect.stringContaining("needs its own approval"),
  ]);
  expect((await runJob(lab, late, "plan")).outputs.work).toBe(false);
  expect(lab.status(pull.head.sha)).toBeUndefined();

  const before = lab.commentsOn(pull);
  await runJob(lab, approved, "report");
  expect(lab.commentsOn(pull)).toEqual(before);
});

test("a validation counts only if a pull request started it, from the same head repository", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  for (const change of [{ event: "push" }, { head_repository: { ...pull.head.repo, id: 9 } }]) {
    const run = lab.afterValidation(pull);
    Object.assign(run.payload.workflow_run, change);
    expect((await runJob(lab, run, "plan")).outputs.work).toBe(false);
  }
  expect(lab.state.statuses).toEqual([]);
});

test("a fork's run is refused while nobody would be asked to approve it, but not one by hand", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  for (const rules of [null, [{ type: "wait_timer" }]]) {
    lab.state.approvalRules = rules;
    const { outputs, failures } = await plan(lab, pull);
    expect([outputs.work, failures]).toEqual([false, [expect.stringContaining("reviewers")]]);
  }
  const byHand = (sha: string, more = {}) => {
    const run = lab.startRun("evaluate", "workflow_dispatch", {}, more);
    return runJob(lab, run, "plan", { target: "pull-request", pullRequest: "1", sha });
  };
  expect((await byHand(pull.head.sha)).outputs.work).toBe(true);
  expect((await byHand(pull.head.sha.slice(0, 7))).failures[0]).toContain("full 40-digit");
  expect((await byHand("b".repeat(40))).failures[0]).toContain("as its head");
  expect((await byHand(pull.head.sha, { ref: "refs/heads/x" })).failures[0]).toContain("from main");
});

test("the fresh seed outlasts deleted artifacts, and is drawn again when the agent changes", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  const seed = async () => {
    await plan(lab, pull);
    return ticketOf(lab.artifact(".plan")).freshSeed;
  };
  const first = await seed();
  lab.state.artifacts = [];
  lab.push(pull, { "README.md": "Only words" });
  expect(await seed()).toBe(first);
  lab.push(pull, { "agents/half/seed.txt": `${first}` });
  expect(await seed()).not.toBe(first);
});

test("GPU tasks get shards and runners of their own, or a refusal where there are none", async (t) => {
  const lab = await openLab(t, { ...bench, ...task("big", "resources: { gpus: 1 }") });
  const pull = lab.openPull(agent());
  expect((await plan(lab, pull)).failures[0]).toContain("no GPU runners are set up");
  lab.commit({ "lacuna.yml": `${oneAttempt}runners: { gpu: { provider: labels, labels: a100 } }` });
  const { include } = (await plan(lab, pull)).outputs.matrix;
  expect(include.map(({ labels }: { labels: string[] }) => labels).sort()).toEqual([
    ["a100"],
    ["ubuntu-latest"],
  ]);
});

test("a change to a task that the suite pins says which new pin it needs", async (t) => {
  const lab = await openLab(t, {
    ...task(),
    "lacuna.yml": "suites: { v1: { tasks: { ridge: abc } } }",
  });
  const pull = lab.openPull({ "tasks/ridge/paper.md": "Better" });
  await plan(lab, pull);
  expect(lab.commentsOn(pull)[0]).toMatch(/a new suite that pins: `ridge: [0-9a-f]{32}`/);
});

test("validation needs only to read, and annotates a bad file", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  const validate = () => runJob(lab, lab.onPull(pull), "validate");
  expect((await validate()).summary).toContain("Valid: 2 attempts to make");
  lab.push(pull, agent("half", { more: "limits: { usd: 99 }" }));
  expect((await validate()).annotations).toEqual([
    { path: "agents/half/agent.yml", line: 1, message: expect.stringContaining("limits.usd") },
  ]);
  lab.push(pull, { ...agent(), "lacuna.yml": "suits: {}" });
  expect((await validate()).failures).toEqual([expect.stringMatching(/^lacuna\.yml: .*suits/)]);
});
