import { expect, test } from "vitest";
import { recordSchema } from "../../src/catalog/record.js";
import { compareAgents } from "../../src/report/compare-agents.js";
import { redactPlan, redactRecord } from "../../src/report/redact.js";
import { signature } from "../../src/report/signature.js";
import { summarize } from "../../src/report/summary.js";
import { type Problem, resultsOf } from "./results.js";

const agentOf = (...problems: Problem[]) => summarize(resultsOf(problems)).agents[0];

test("Pass@k averages problems within a task and then tasks, for the k that all problems reach", () => {
  const agent = agentOf(
    { outcomes: "pp" },
    { outcomes: "pf", masked: ["f", "g"] },
    { outcomes: "fff", task: "u" },
  );
  expect(agent?.passAtK).toEqual({ 1: 0.375, 2: 0.5 });
  expect(agent?.passHatK).toEqual({ 1: 0.375, 2: 0.25 });
  expect(agent?.byN.map(({ n, passAtK }) => [n, passAtK[1]])).toEqual([
    [1, 0.5],
    [2, 0.5],
  ]);
  expect(agent?.byTask.map(({ passAtK }) => passAtK[1])).toEqual([0.75, 0]);
  expect(agent?.spending).toMatchObject({ usd: 0.7, seconds: { total: 70 } });
});

test("errors and absent records give bounds, and Pass@k is the lower one", () => {
  const agent = agentOf({ outcomes: "ppfe-" });
  expect(agent?.counts).toEqual({ planned: 5, passed: 2, failed: 1, errors: 1, notRun: 1 });
  expect(agent?.estimates[1]).toMatchObject({ lower: 0.4, upper: 0.8 });
  expect(agent?.passAtK[1]).toBe(0.4);
  expect(agent?.signatures.map(({ kind }) => kind)).toEqual(["crash"]);
});

test("with nothing graded there is no score, and the summary is still plain JSON", () => {
  const summary = summarize(resultsOf([{ outcomes: "e-" }]));
  expect(summary.agents[0]?.passAtK).toEqual({});
  expect(JSON.parse(JSON.stringify(summary))).toEqual(summary);
});

test("repeated records, stale errors and records outside the plan change nothing", () => {
  const { plan, records } = resultsOf([{ outcomes: "pf" }]);
  const extra = resultsOf([{ outcomes: "eep" }]).records;
  expect(summarize({ plan, records: [...extra, ...records, ...records, ...extra] })).toEqual(
    summarize({ plan, records }),
  );
});

test("first runs and reported answers are counted over graded attempts", () => {
  const agent = agentOf(
    { outcomes: "pf", record: { firstRun: "crashed", answerMatched: true } },
    { outcomes: "ff", task: "u", record: { firstRun: "ran" } },
  );
  expect(agent?.firstRuns).toMatchObject({ crashRate: 0.5, recoveryRate: 0.5 });
  expect(agent?.answers.matchRate).toBe(0.5);
});

test("a verifier is scored on selections whose candidates are all in the plan", () => {
  const results = resultsOf([
    { outcomes: "pf" },
    { outcomes: "fp", task: "u" },
    { outcomes: "pf", task: "v" },
  ]);
  const keys = results.plan.attempts.map(({ key }) => key);
  const selections = [
    keys.slice(0, 2),
    keys.slice(2, 4),
    keys.slice(4),
    [keys[0] ?? "", "gone"],
  ].map((candidates) => ({
    format: 1 as const,
    verifier: "judge" as const,
    candidates,
    chosen: candidates[0] ?? null,
    reason: "",
    costUsd: 1,
  }));
  const [score] = summarize({ ...results, selections }).agents[0]?.verifiers ?? [];
  expect(score).toMatchObject({ k: 2, problems: 3, passAt1: 0.5, oracleAtK: 1, costUsd: 3 });
  expect(score?.gapClosed).toBeCloseTo(1 / 3);
});

test("a private task's words reach no summary or redacted file, which still add up alike", () => {
  const record = {
    signature: signature("crash", "SECRET"),
    flags: ["SECRET"],
    dropped: ["SECRET"],
  };
  const { plan, records } = resultsOf([
    { outcomes: "ff", task: "private", masked: ["SECRET"], record },
  ]);
  const redacted = {
    plan: redactPlan(plan),
    records: records.map((one) => recordSchema.parse(redactRecord(one))),
  };
  const summary = summarize({ plan, records });
  expect(JSON.stringify([summary, redacted])).not.toContain("SECRET");
  expect(summary.agents[0]?.flags).toHaveLength(1);
  expect(summarize(redacted)).toEqual(summary);
  expect(
    compareAgents({ name: "a", records }, { name: "b", records: redacted.records })?.problems,
  ).toBe(1);
});
