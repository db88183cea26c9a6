import type { Plan, PlannedAgent, PlannedTask } from "../catalog/plan.js";
import type { AttemptRecord, Selection } from "../catalog/record.js";
import type { SignatureKind } from "../catalog/signature.js";
import { type Attempt, isGraded, plannedAttempts } from "./attempts.js";
import { groupBy, groupsOf, ratio, sumOf, tidy } from "./grouping.js";
import { type Counts, type Scores, scoreProblems, tallyProblems, totalCounts } from "./scores.js";
import { type AspectScores, scoreAspects } from "./setup-scores.js";
import { scoreVerifiers, type VerifierScore } from "./verifier-scores.js";

/** Attempts that failed alike. */
export interface SignatureGroup {
  kind: SignatureKind;
  /** Null on private tasks, whose failures are grouped by class alone. */
  fingerprint: string | null;
  count: number;
  tasks: string[];
  /** The first such attempt in the plan. Null on private tasks. */
  example: { key: string; task: string; masked: string[]; evidence: string } | null;
}

/** What an agent used up, errors included. The figures per pass are null without a pass. */
export interface Spending {
  /** Attempts and verifiers together. */
  usd: number;
  usdPerPass: number | null;
  /** Beyond `usd`, the most that faults have wasted. It is not held against the agent. */
  lostUsd: number;
  tokens: { input: number; output: number };
  /** Summed over attempts, so more than the clock shows when they run side by side. */
  seconds: { agent: number; grading: number; total: number };
  secondsPerPass: number | null;
}

/** What became of the first run of the agent's code, among attempts where one was seen. */
export interface FirstRuns {
  seen: number;
  crashed: number;
  crashRate: number | null;
  /** Of those that crashed, the share whose final code ran and gave numbers, right or wrong. */
  recoveryRate: number | null;
  /** Of those that crashed, the share that passed. */
  passRateAfterCrash: number | null;
}

/** Everything that reports say about one agent. */
export interface AgentSummary extends PlannedAgent, Scores {
  byN: ({ n: number } & Scores)[];
  byTask: ({ task: string } & Scores)[];
  /** Empty without set-up tasks. */
  byAspect: AspectScores[];
  /** Why attempts failed, commonest first. */
  signatures: SignatureGroup[];
  /** Why attempts ended in `error`, commonest first. */
  errorSignatures: SignatureGroup[];
  spending: Spending;
  /** AutoExperiment's measure, over graded attempts on public tasks. Null if none reported. */
  answers: { graded: number; reported: number; matched: number; matchRate: number | null };
  firstRuns: FirstRuns;
  verifiers: VerifierScore[];
  /** Signs of copying, and how many attempts show each. Any leaves the agent unranked. */
  flags: { text: string; count: number }[];
}

/** An evaluation's results, as plain JSON. */
export interface Summary {
  format: 1;
  /** In the plan's order. */
  agents: AgentSummary[];
  /** Those with `seeded: false` lack the defence against memorised numbers. */
  tasks: PlannedTask[];
  counts: Counts;
  costUsd: number;
}

/** What an evaluation leaves behind. */
export interface Results {
  plan: Plan;
  records: AttemptRecord[];
  selections?: Selection[] | undefined;
}

function groupSignatures(attempts: Attempt[], outcome: "fail" | "error"): SignatureGroup[] {
  const signed = attempts.flatMap((attempt) => {
    const { record } = attempt;
    return record?.outcome === outcome && record.signature ? { attempt, ...record.signature } : [];
  });
  return groupsOf(signed, (one) => `${one.attempt.private} ${one.kind} ${one.fingerprint}`)
    .map((group) => {
      const { attempt, kind, fingerprint, evidence } = group[0];
      const { key, task, masked } = attempt;
      return {
        kind,
        fingerprint: attempt.private ? null : fingerprint,
        count: group.length,
        tasks: [...new Set(group.map((one) => one.attempt.task))],
        example: attempt.private ? null : { key, task, masked, evidence },
      };
    })
    .sort((a, b) => b.count - a.count);
}

function spendingOf(
  records: AttemptRecord[],
  verifiers: VerifierScore[],
  passes: number,
): Spending {
  const usd = tidy(sumOf([...records, ...verifiers], ({ costUsd }) => costUsd));
  const agent = tidy(sumOf(records, ({ seconds }) => seconds.agent));
  const grading = tidy(sumOf(records, ({ seconds }) => seconds.grading));
  return {
    usd,
    usdPerPass: ratio(usd, passes),
    lostUsd: tidy(sumOf(records, ({ lostUsd = 0 }) => lostUsd)),
    tokens: {
      input: sumOf(records, ({ tokens }) => tokens.input),
      output: sumOf(records, ({ tokens }) => tokens.output),
    },
    seconds: { agent, grading, total: tidy(agent + grading) },
    secondsPerPass: ratio(agent + grading, passes),
  };
}

function answersOf(graded: AttemptRecord[]): AgentSummary["answers"] {
  const reported = sumOf(graded, ({ answerMatched }) => Number(answerMatched !== null));
  const matched = sumOf(graded, ({ answerMatched }) => Number(answerMatched === true));
  const matchRate = reported === 0 ? null : ratio(matched, graded.length);
  return { graded: graded.length, reported, matched, matchRate };
}

function ranToTheEnd({ outcome, signature, comparisons }: AttemptRecord): boolean {
  if (outcome === "pass") return true;
  const onlyWrong =
    signature?.kind === "numerical_divergence" || signature?.kind === "dropped_edits";
  return onlyWrong && comparisons.some(({ actual }) => actual !== null);
}

/** A record without its bulk, which gives the same summary. A task can have hundreds of numbers. */
export function forSummary(record: AttemptRecord): AttemptRecord {
  const given = record.comparisons.find(({ actual }) => actual !== null);
  return { ...record, comparisons: given ? [given] : [], dropped: [], machine: null };
}

function firstRunsOf(graded: AttemptRecord[]): FirstRuns {
  const seen = sumOf(graded, ({ firstRun }) => Number(firstRun !== null));
  const crashed = graded.filter(({ firstRun }) => firstRun === "crashed");
  const passed = crashed.filter(({ outcome }) => outcome === "pass");
  return {
    seen,
    crashed: crashed.length,
    crashRate: ratio(crashed.length, seen),
    recoveryRate: ratio(crashed.filter(ranToTheEnd).length, crashed.length),
    passRateAfterCrash: ratio(passed.length, crashed.length),
  };
}

function flagsOf(records: AttemptRecord[]): AgentSummary["flags"] {
  const flags = records.filter((r) => r.flags.length > 0).flatMap((r) => [...new Set(r.flags)]);
  return groupsOf(flags, (text) => text)
    .map((group) => ({ text: group[0], count: group.length }))
    .sort((a, b) => b.count - a.count);
}

function summarizeAgent(agent: PlannedAgent, attempts: Attempt[], selections: Selection[]) {
  const ranked = attempts.filter(({ unranked }) => !unranked);
  const problems = tallyProblems(ranked.length > 0 ? ranked : attempts);
  const scores = scoreProblems(problems);
  const records = attempts.map(({ record }) => record).filter((record) => record !== undefined);
  const publicGraded = attempts
    .filter((attempt) => !attempt.private)
    .map(({ record }) => record)
    .filter(isGraded);
  const verifiers = scoreVerifiers(attempts, selections);
  return {
    ...agent,
    ...scores,
    byN: [...groupBy(problems, ({ n }) => n)]
      .map(([n, group]) => ({ n, ...scoreProblems(group) }))
      .sort((a, b) => a.n - b.n),
    byTask: [...groupBy(problems, ({ task }) => task)].map(([task, group]) => ({
      task,
      ...scoreProblems(group),
    })),
    byAspect: scoreAspects(attempts),
    signatures: groupSignatures(attempts, "fail"),
    errorSignatures: groupSignatures(attempts, "error"),
    spending: spendingOf(records, verifiers, scores.counts.passed),
    answers: answersOf(publicGraded),
    firstRuns: firstRunsOf(publicGraded),
    verifiers,
    flags: flagsOf(records),
  } satisfies AgentSummary;
}

/** The attempts at Auto tasks that their agents' scores leave out. They still count as attempts. */
function setApart(byAgent: Map<string, Attempt[]>): Counts[] {
  return [...byAgent.values()]
    .filter((attempts) => attempts.some(({ unranked }) => !unranked))
    .flatMap((attempts) => tallyProblems(attempts.filter(({ unranked }) => unranked)));
}

/** The statistics of an evaluation. Records and selections that are not in the plan are ignored. */
export function summarize({ plan, records, selections = [] }: Results): Summary {
  const attempts = groupBy(plannedAttempts(plan, records), ({ agent }) => agent);
  const agentOf = new Map(plan.attempts.map(({ key, agent }) => [key, agent]));
  const choices = groupBy(selections, ({ candidates }) => agentOf.get(candidates[0] ?? ""));
  const agents = plan.agents.map((agent) =>
    summarizeAgent(agent, attempts.get(agent.name) ?? [], choices.get(agent.name) ?? []),
  );
  return {
    format: 1,
    agents,
    tasks: plan.tasks,
    counts: totalCounts([...agents.map(({ counts }) => counts), ...setApart(attempts)]),
    costUsd: tidy(sumOf(agents, ({ spending }) => spending.usd)),
  };
}
