import { expect, test } from "vitest";
import { pack } from "../../src/github/pack.js";
import { pullOfEvent } from "../../src/github/pull-request.js";
import { prepare } from "../../src/github/stages/plan.js";
import { ticketOf } from "../support/github-bench.js";
import { discoveryLab, editOn, fileOn } from "../support/github-discovery.js";
import { failJob, jobOf, runCommand, runJob } from "../support/github-jobs.js";
import type { Lab } from "../support/github-lab.js";
import { payingLab } from "../support/github-paying.js";

const permissions = { actions: "read", contents: "read", "pull-requests": "write" };
const home = process.cwd();

test.for([
  ["is lost counts as having spent all that it could", false],
  ["is cancelled counts only what it hands in", true],
] as const)("a one-step job that %s", async ([, handsIn], t) => {
  const { lab, model, pull: forked } = await payingLab(t, 50);
  const pull = lab.openPull(() => lab.git("checkout", forked.head.sha, "."), "branch");
  const run = lab.onPull(pull, "lacuna");
  const { job } = jobOf(lab, run, permissions);
  const planned = await prepare(job, pullOfEvent(job), "one-step");
  process.chdir(home);
  const artifact = handsIn && (await pack(job, "results"));
  if (artifact) lab.state.upload(run.id, artifact.name, artifact.path, true);

  const lostUsd = handsIn ? 0 : planned?.mostUsd;
  expect(planned?.mostUsd).toBeGreaterThan(0);
  for (const isFirst of [true, false]) {
    const { failures } = await runCommand(lab, lab.onPull(pull, "lacuna"), "evaluate", permissions);
    expect([failures, ticketOf(lab.artifact(".results")).unloggedUsd]).toEqual([[], lostUsd]);
    expect(lab.commentsOn(pull)[0]?.includes("was lost")).toBe(isFirst && !handsIn);
  }
  expect(model.requests).toHaveLength(2);
});

const budget = (usd: number) => ({
  "discovery/discovery.yml": `{ model: scripted, codeblocks: [bandits], usd: ${usd},
    search: { generations: 1, population: 3, keep: 3 } }`,
});

async function prepared(lab: Lab) {
  const run = lab.startRun("discover", "workflow_dispatch");
  await runJob(lab, run, "prepare", { target: "ideas" });
  return run;
}

async function findIdeas(lab: Lab) {
  const run = await prepared(lab);
  const found = await runJob(lab, run, "discover", { target: "ideas" });
  await runJob(lab, run, "propose");
  return found;
}

test("a lost discovery job takes the rest of its budget, until a person corrects that", async (t) => {
  const { lab, asked } = await discoveryLab(t, budget(2));
  const lost = await prepared(lab);
  failJob(lost, "discover (attempt-0)");
  const book = `ledger/lost-${lost.id}-1.jsonl`;
  const halted = await findIdeas(lab);
  expect(halted.log.join()).toMatch(new RegExp(`all of its \\$2.00 .* in discovery/${book}`));
  expect(halted.failures).toEqual([expect.stringContaining("budget")]);
  expect((await findIdeas(lab)).failures).toEqual(halted.failures);
  expect(Object.values(asked).flat()).toEqual([]);

  const [pull] = lab.state.pulls;
  editOn(lab, pull, {
    [`discovery/${book}`]: `${fileOn(lab, pull, book).replace(":2", ":0.5")}\n`,
  });
  lab.merge(pull);
  expect((await findIdeas(lab)).failures).toEqual([]);
  expect(asked.idea).toHaveLength(3);
});

test("a second attempt that is lost takes what the first left, and nothing raised since", async (t) => {
  const { lab, asked } = await discoveryLab(t, budget(2));
  const run = await prepared(lab);
  await runJob(lab, run, "discover", { target: "ideas" });
  // A call costs a cent.
  expect(Object.values(asked).flat()).toHaveLength(4);
  run.run_attempt = 2;
  failJob(run, "discover (attempt-0)");
  lab.commit(budget(3));
  const { log, failures } = await findIdeas(lab);
  expect([log.join(), failures]).toEqual([expect.stringContaining("all of its $1.96"), []]);
});

test("a discovery job that fails and says so, or never gets a machine, costs no more", async (t) => {
  const { lab, asked } = await discoveryLab(t, budget(0.02));
  const [halted, refused, queued] = [await prepared(lab), await prepared(lab), await prepared(lab)];
  lab.commit(budget(0.001));
  await runJob(lab, halted, "discover", { target: "ideas" });
  await runJob(lab, refused, "discover", { target: "ideas", shard: "attempt-9" });
  for (const run of [halted, refused]) failJob(run, "discover (attempt-0)");
  failJob(queued, "discover (attempt-0)", { runner_name: "", conclusion: "cancelled" });
  lab.commit(budget(2));
  const { log, failures } = await findIdeas(lab);
  expect([log.join().includes("was lost"), failures, asked.idea?.length]).toEqual([false, [], 3]);
});
