import { expect, test } from "vitest";
import { seededRandom } from "../../src/catalog/random.js";
import { recordsOf, ticketOf } from "../support/github-bench.js";
import { failJob, runJob, runStages, workflowJobs } from "../support/github-jobs.js";
import type { Lab, Run } from "../support/github-lab.js";
import { payingLab } from "../support/github-paying.js";
import { Reply } from "../support/github-state.js";

const slowly = { timeout: 600_000 };

test("429s, 500s and broken replies from GitHub change nothing", slowly, async (t) => {
  const { lab, model, pull } = await payingLab(t, 50);
  const troubles = [
    new Reply(429, "Too Many Requests", { "retry-after": "1" }),
    new Reply(500, "Server Error"),
    "broken",
    "broken",
  ] as const;
  const random = seededRandom("github");
  const met: unknown[] = [];
  let calm = 0;
  lab.github.trouble = () => {
    // A fetch by git is several requests, and all of them have to get through.
    if (calm-- > 0 || random() > 0.5) return undefined;
    calm = 3;
    met.push(troubles[met.length % troubles.length]);
    return troubles[(met.length - 1) % troubles.length];
  };
  const first = await runStages(lab, lab.afterValidation(pull), { lost: ["cpu-2"] });
  const second = await runStages(lab, lab.afterValidation(pull));

  expect(met.length).toBeGreaterThan(12);
  expect(
    [first.plan, ...first.ran, second.plan, ...second.ran].flatMap((it) => it.failures),
  ).toEqual([]);
  expect(second.plan.summary).toContain("Earlier runs spent $1.00");
  expect(second.report?.outputs).toMatchObject({ "pass-at-1": 0.5, "cost-usd": 2, complete: true });
  expect(recordsOf(lab.artifact(".results"))).toHaveLength(2);
  expect(model.requests).toHaveLength(2);
  expect(lab.commentsOn(pull)).toHaveLength(1);
  expect(lab.status(pull.head.sha)).toContain("success: Pass@1: payer 50%");
});

function fails(run: Run, shard: string, more = {}) {
  failJob(run, workflowJobs.run.name.replace(/\$\{\{ matrix.shard }}/, shard), more);
}

async function spentBefore(lab: Lab, pull: unknown): Promise<number> {
  await runJob(lab, lab.afterValidation(pull), "plan");
  const { loggedUsd, unloggedUsd } = ticketOf(lab.artifact(".plan"));
  return loggedUsd + unloggedUsd;
}

// Two shards share $6: a limit of $2 each, and one more to spare. An attempt costs $1.
test.for(["reports", "never reports"])(
  "a lost machine's whole share counts once, in a run that %s",
  slowly,
  async (ending, t) => {
    const { lab, model, pull } = await payingLab(t, 50);
    const run = lab.afterValidation(pull);
    await runJob(lab, run, "plan");
    await runJob(lab, run, "run", { shard: "cpu-1" });
    fails(run, "cpu-2");
    run.run_attempt = 2;
    const again = await runJob(lab, run, "run", { shard: "cpu-2" });
    expect(again.failures[0]).toContain("all of its $3.00 counts as spent. Start a new run");
    expect(model.requests).toHaveLength(1);
    if (ending === "reports") {
      await runJob(lab, run, "report");
      expect(lab.commentsOn(pull)[0]).toContain("The machine of shard cpu-2 was lost");
    }
    expect([await spentBefore(lab, pull), await spentBefore(lab, pull)]).toEqual([4, 4]);
  },
);

test("a shard that got no machine, or failed before it began, costs nothing", slowly, async (t) => {
  const { lab, pull } = await payingLab(t, 50);
  const run = lab.afterValidation(pull);
  await runJob(lab, run, "plan");
  fails(run, "cpu-1", { runner_name: "", conclusion: "cancelled" });
  const reply = new Reply(404, "Not Found");
  lab.github.faults.push({ operation: "actions/list-workflow-run-artifacts", reply });
  expect((await runJob(lab, run, "run", { shard: "cpu-2" })).failures).toHaveLength(1);
  fails(run, "cpu-2");
  run.run_attempt = 2;
  fails(run, "cpu-2", { started_at: "1" });
  await runJob(lab, run, "report");
  expect(await spentBefore(lab, pull)).toBe(0);
});
