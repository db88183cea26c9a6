import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ridgeFile, tempFolder } from "../support/folders.js";
import {
  agent,
  bench,
  newAppKey,
  oneAttempt,
  payingAgent,
  recordsOf,
  task,
  ticketOf,
} from "../support/github-bench.js";
import { runCommand, runJob, runStages } from "../support/github-jobs.js";
import { openLab } from "../support/github-lab.js";
import { payingLab } from "../support/github-paying.js";

test("a lost shard shows as missing coverage, and the next run does only what is missing", async (t) => {
  const { lab, model, pull } = await payingLab(t, 50);
  const first = await runStages(lab, lab.afterValidation(pull), { lost: ["cpu-2"] });
  expect(first.shards).toEqual(["cpu-1", "cpu-2"]);
  expect(lab.commentsOn(pull)[0]).toContain("scored 0% to 50% Pass@1");
  expect(lab.status(pull.head.sha)).toBe("error: Incomplete: 1 of 2 attempts missing");
  const { freshSeed } = ticketOf(lab.artifact(".results"));

  const second = await runStages(lab, lab.afterValidation(pull));
  expect(second.plan.summary).toContain("Kept from earlier runs: 1 attempt.");
  expect(second.report?.outputs).toMatchObject({ "pass-at-1": 0.5, "cost-usd": 2, complete: true });
  expect(model.requests).toHaveLength(2);
  const results = lab.artifact(".results");
  expect(ticketOf(results).freshSeed).toBe(freshSeed);
  expect(Object.keys(results).filter((it) => it.endsWith("trajectory.json"))).toHaveLength(2);

  lab.push(pull, { "README.md": "Only words" });
  expect((await runStages(lab, lab.afterValidation(pull))).shards).toEqual([]);
  expect(lab.status(pull.head.sha)).toContain("success: Pass@1: payer 50%");
  expect(lab.commentsOn(pull)).toHaveLength(1);
});

test("earlier runs count against the ceiling, even once their artifacts are deleted", async (t) => {
  const { lab, pull } = await payingLab(t, 5);
  await runStages(lab, lab.afterValidation(pull));
  lab.push(pull, payingAgent("payer", "second version"));
  const allowed = async () =>
    (await runJob(lab, lab.afterValidation(pull), "plan")).outputs["max-cost-usd"];
  expect(await allowed()).toBe(3);
  lab.state.artifacts = [];
  expect(await allowed()).toBe(3);
});

test("a shard that is run again keeps its attempts, and a run that never reported loses none", async (t) => {
  const { lab, model, pull } = await payingLab(t, 50);
  const run = lab.afterValidation(pull);
  await runJob(lab, run, "plan");
  await runJob(lab, run, "run", { shard: "cpu-1" });
  run.run_attempt = 2;
  await runJob(lab, run, "run", { shard: "cpu-1" });
  expect(model.requests).toHaveLength(1);
  const next = await runJob(lab, lab.afterValidation(pull), "plan");
  expect(next.summary).toContain("Kept from earlier runs: 1 attempt.");
  expect(next.summary).toContain("Earlier runs spent $1.00");
});

test("changes to settings, tasks, attributes and workflows cannot affect a pull request's score", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull({
    ...agent(),
    "agents/half/.gitattributes": "*.sh text eol=crlf",
    "lacuna.yml": "suites: { small: { attempts: 3, tasks: { easy: } } }",
    ".github/workflows/evaluate.yml": "on: push",
    "tasks/ridge/repo/train.py": `${ridgeFile("repo/train.py")}open("results.json", "w").write("[1]")`,
  });
  const { report } = await runStages(lab, lab.afterValidation(pull));
  expect(report?.outputs).toMatchObject({ "pass-at-1": 0.5, accepted: false });
  expect(recordsOf(lab.artifact(".results"))).toHaveLength(2);
  expect(lab.commentsOn(pull)[0]).toContain(
    "base branch for this run: `.github/workflows/evaluate.yml`, `lacuna.yml`, `tasks/ridge`.",
  );
});

test("a suite that names a task by its path takes it from the base branch too", async (t) => {
  const settings = "suites: { small: { attempts: 1, tasks: { tasks/ridge: } } }";
  const lab = await openLab(t, { ...bench, "lacuna.yml": settings });
  const plannedTasks = async (change: Record<string, string>) => {
    const { failures } = await runJob(lab, lab.afterValidation(lab.openPull(change)), "plan");
    expect(failures).toEqual([]);
    return JSON.parse(lab.artifact(".plan")["plan.json"] ?? "").tasks;
  };
  const withEdit = await plannedTasks({ ...agent(), "tasks/ridge/paper.md": "The answer" });
  expect(withEdit).toEqual(await plannedTasks(agent()));
});

test("a report keeps what its run inherited and measured, though another has reported since", async (t) => {
  const { lab, pull } = await payingLab(t, 50);
  const [first, second] = [lab.afterValidation(pull), lab.afterValidation(pull)];
  const overlapping = lab.startRun("evaluate", "workflow_dispatch");
  await runStages(lab, first, { lost: ["cpu-2"] });
  await runJob(lab, overlapping, "plan", { pullRequest: "1", sha: pull.head.sha });
  await runJob(lab, second, "plan");
  lab.state.artifacts = lab.state.artifacts.filter((it) => it.workflow_run.id !== first.id);
  await runJob(lab, overlapping, "report");
  await runJob(lab, second, "run", { shard: "cpu-1" });
  const { outputs } = await runJob(lab, second, "report");
  expect(outputs).toMatchObject({ complete: true, "cost-usd": 2 });
});

test("results that a fork's workflow or another branch uploaded are never reused", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  await runStages(lab, lab.afterValidation(pull));
  const files = tempFolder(lab.artifact(".results"));
  lab.state.artifacts = [];
  const others = [
    lab.onPull(pull, "evaluate"),
    lab.startRun("evaluate", "workflow_dispatch", {}, { head_branch: "topic" }),
    lab.startRun("other", "push"),
  ];
  for (const { id } of others) lab.state.upload(id, "lacuna-pr-1.results", files, false);
  const plan = () => runJob(lab, lab.afterValidation(pull), "plan");
  expect((await plan()).outputs.work).toBe(true);
  lab.state.upload(lab.afterValidation(pull).id, "lacuna-pr-1.results", files, false);
  expect((await plan()).outputs.work).toBe(false);
});

test("of a private task, nothing but outcomes leaves the runner, and they still resume", async (t) => {
  const lab = await openLab(t, { ...bench, ...task("ridge", "private: true") });
  const pull = lab.openPull(agent("half", { first: "cat model.py" }));
  const stages = await runStages(lab, lab.afterValidation(pull));
  expect(stages.report?.outputs["pass-at-1"]).toBe(0.5);
  const artifacts = [".plan", ".shard", ".results"].map((part) => lab.artifact(part));
  const published = JSON.stringify([artifacts, stages, lab.state.comments, lab.state.statuses]);
  expect(published).not.toMatch(/gradient|mean_squared|model\.py|weights|predicted/);
  expect((await runStages(lab, lab.afterValidation(pull))).shards).toEqual([]);
});

test("a verifier's choices come back from the shards, and are not made again", async (t) => {
  const lab = await openLab(t, { ...bench, "lacuna.yml": "suites: { two: { attempts: 2 } }" });
  const pull = lab.openPull(agent("half", { more: "verifiers: { agreement: {} }" }));
  await runStages(lab, lab.afterValidation(pull));
  const paths = Object.keys(lab.artifact(".results"));
  expect(paths.filter((path) => path.startsWith("selections/"))).toHaveLength(2);
  expect(lab.commentsOn(pull)[0]).toMatch(/agreement/i);
  expect((await runStages(lab, lab.afterValidation(pull))).shards).toEqual([]);
});

test("what stops a shard reaches the comment", async (t) => {
  const settings = `${oneAttempt}prices: { metered: { input: 1, output: 1 } }
providers: { own: { url: "http://127.0.0.1/v1", keyEnv: LACUNA_UNSET_KEY } }`;
  const lab = await openLab(t, { ...bench, "lacuna.yml": settings });
  const pull = lab.openPull(payingAgent());
  const { ran } = await runStages(lab, lab.afterValidation(pull));
  expect(ran[0]?.failures).toEqual([expect.stringContaining("LACUNA_UNSET_KEY")]);
  expect(lab.commentsOn(pull)[0]).toMatch(/What stopped the run:\n\n- `.*LACUNA_UNSET_KEY/);
});

test("a misspelt runner label is named on the pull request, and a served one is not", async (t) => {
  const runners = "runners: { cpu: { provider: labels, labels: [self-hosted, linxu] } }";
  const lab = await openLab(t, { ...bench, "lacuna.yml": oneAttempt + runners });
  const pull = lab.openPull(agent());
  const run = lab.afterValidation(pull);
  const { outputs } = await runJob(lab, run, "plan");
  expect(outputs.watch).toBe(true);
  const [planned] = lab.commentsOn(pull);
  const { labels } = outputs.matrix.include[0];
  const shard = { status: "queued", labels, created_at: "2020-01-01T00:00:00Z" };
  const watcher = { ...shard, status: "in_progress", labels: ["ubuntu-latest"] };

  Object.assign(run, { jobs: [watcher, shard, { ...shard, status: "in_progress" }] });
  await runJob(lab, run, "watch");
  expect(lab.commentsOn(pull)).toEqual([planned]);

  Object.assign(run, { jobs: [watcher, shard, shard] });
  expect((await runJob(lab, run, "watch")).failures).toEqual([]);
  expect(lab.commentsOn(pull)).toEqual([expect.stringContaining("`self-hosted`, `linxu`")]);
  expect(lab.status(pull.head.sha)).toBe("pending: No runner took a shard within 5 minutes");
  expect(lab.status(pull.head.sha, "gate")).toBe("success: No task to gate");
});

test("an App launches a machine for each shard, teardown and the reaper end them", async (t) => {
  const machines = tempFolder();
  const runners = `runners:
  cpu:
    provider: command
    launch: cat > "${machines}/$LACUNA_RUNNER_NAME"
    stop: rm "${machines}/$LACUNA_RUNNER_NAME"
    list: ls "${machines}"`;
  const lab = await openLab(t, { ...bench, "lacuna.yml": oneAttempt + runners });
  const app = { appId: "5", appKey: newAppKey() };
  const run = lab.afterValidation(lab.openPull(agent()));
  const { matrix, watch } = (await runJob(lab, run, "plan")).outputs;
  const [shard] = matrix.include;
  expect(watch).toBe(false);
  expect((await runJob(lab, run, "provision")).failures[0]).toContain("app-id and app-key");
  const alive = async (job: string) => {
    expect((await runJob(lab, run, job, app)).failures).toEqual([]);
    return [readdirSync(machines).length, lab.state.runners.length];
  };
  expect(await alive("provision")).toEqual([1, 1]);
  expect(lab.state.runners[0].labels).toEqual(shard.labels);
  expect(await alive("teardown")).toEqual([0, 0]);
  await alive("provision");
  expect(await alive("reap")).toEqual([1, 1]);
  run.status = "completed";
  expect(await alive("reap")).toEqual([0, 0]);

  run.run_attempt = 2;
  const again = await runJob(lab, run, "run", { shard: shard.shard });
  expect(again.failures[0]).toContain("machine is gone");
});

test("one step evaluates the repository's own branch with few permissions, but never a fork", async (t) => {
  const lab = await openLab(t, bench);
  const permissions = { contents: "read", "pull-requests": "write" };
  const own = lab.openPull(agent(), "branch");
  const said = await runCommand(lab, lab.onPull(own, "lacuna"), "evaluate", permissions);
  expect([said.failures, said.outputs["pass-at-1"]]).toEqual([[], 0.5]);
  expect(said.log.join()).toMatch(/"actions: read".*"statuses: write"/);
  expect(lab.commentsOn(own)).toEqual([expect.stringContaining("`half` scored 50% Pass@1")]);

  const pull_request = lab.openPull(agent());
  const target = lab.startRun("lacuna", "pull_request_target", { pull_request });
  for (const run of [lab.onPull(pull_request, "lacuna"), target]) {
    const { failures } = await runCommand(lab, run, "evaluate", permissions);
    expect(failures).toEqual([expect.stringContaining("lacuna init repo")]);
  }
});
