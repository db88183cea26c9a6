import { InputError } from "../catalog/input-error.js";
import type { Plan, PlannedAgent, PlannedAttempt } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import { isGraded, problemId } from "../report/attempts.js";
import type { ComparedAgent } from "../report/compare-agents.js";
import { groupsOf } from "../report/grouping.js";
import { type Results, summarize } from "../report/summary.js";
import { makePlan } from "../run/plan.js";
import { readChoices } from "./board-choices.js";
import {
  type Choice,
  type Merge,
  type PinnedSuite,
  type Run,
  readHistory,
  readShelf,
  runSchema,
} from "./board-files.js";
import { isEntrant, type Merged } from "./merged.js";
import { rankAgents } from "./ranking.js";

/** The record that counts for an attempt, and the run that it came from. */
export interface Entry {
  record: AttemptRecord;
  run: Run;
}

/** A checkout of the results branch, read. */
export interface Board {
  /** Oldest first. */
  merges: Merge[];
  /** Each suite that has been asked for, in the order in which it last was. */
  suites: PinnedSuite[];
  /** By `slotOf`. */
  entries: Map<string, Entry>;
  choices: Map<string, Choice[]>;
}

type Version = Pick<PlannedAgent, "name" | "hash">;

const sameVersion = (a: Version, b: Version) => a.name === b.name && a.hash === b.hash;

/** Stands for a key, which cannot be worked out from a private task's hidden ids. */
function slotOf(attempt: Omit<PlannedAttempt, "key">, agentHash: string, taskHash: string): string {
  const problem = problemId(attempt.task, attempt.masked);
  return [attempt.agent, agentHash, taskHash, problem, attempt.attempt].join("/");
}

/**
 * The first graded record stands, so that no further evaluation can raise a score, and the order
 * of publishing does not matter. A sign of copying in any evaluation stays.
 */
function settle(rivals: [Entry, ...Entry[]]): Entry {
  if (rivals.length === 1) return rivals[0];
  const time = ({ record }: Entry) => Date.parse(record.finishedAt);
  const inOrder = rivals.toSorted((a, b) => time(a) - time(b));
  const { record, run } = inOrder.find((it) => isGraded(it.record)) ?? inOrder.at(-1) ?? rivals[0];
  const flags = [...new Set(rivals.flatMap((it) => it.record.flags))];
  return { record: { ...record, flags }, run };
}

/** Reads a board folder. One that is empty or missing is an empty board. */
export async function readBoard(folder: string): Promise<Board> {
  const { merges, suites } = await readHistory(folder);
  const runs = await readShelf(folder, "runs", runSchema);
  const all = runs.flatMap((run) => run.records.map((record) => ({ record, run })));
  const slot = ({ record }: Entry) => slotOf(record, record.agentHash, record.taskHash);
  const entries = new Map(groupsOf(all, slot).map((rivals) => [slot(rivals[0]), settle(rivals)]));
  return { merges, suites, entries, choices: await readChoices(folder) };
}

/** Some agents' attempts on a suite. By default the merged agents, and the references that ran. */
export function suiteResults(
  board: Board,
  suite: PinnedSuite,
  agents: PlannedAgent[] = board.merges.at(-1)?.agents ?? [],
): Results & { entries: Entry[] } {
  const hashes = new Map(suite.tasks.map(({ name, hash }) => [name, hash]));
  const numbers = Array.from({ length: suite.attempts }, (_, index) => index + 1);
  const slotsOf = (agent: PlannedAgent) =>
    suite.problems.flatMap((problem) =>
      numbers.map((attempt) => {
        const planned = { agent: agent.name, ...problem, attempt };
        const slot = slotOf(planned, agent.hash, hashes.get(problem.task) ?? "");
        const entry = board.entries.get(slot);
        return { planned: { key: entry?.record.key ?? slot, ...planned }, entry };
      }),
    );
  const shown = agents
    .map((agent) => ({ agent, slots: slotsOf(agent) }))
    .filter(({ agent, slots }) => isEntrant(agent) || slots.some(({ entry }) => entry));
  const slots = shown.flatMap((it) => it.slots);
  const entries = slots.flatMap(({ entry }) => entry ?? []);
  const plan: Plan = {
    format: 1,
    agents: shown.map(({ agent }) => agent),
    tasks: suite.tasks,
    attempts: slots.map(({ planned }) => planned),
  };
  return { plan, records: entries.map(({ record }) => record), entries };
}

function hasCompleted(board: Board, suite: PinnedSuite, agent: PlannedAgent): boolean {
  const { plan, records } = suiteResults(board, suite, [agent]);
  return records.filter(isGraded).length === plan.attempts.length;
}

/**
 * The suite that agents are ranked on. A newer one takes over once it has been completed by every
 * agent that had completed the one before. An agent merged after that cannot undo the change.
 */
export function currentSuite(board: Board): PinnedSuite | null {
  const merged = board.merges.at(-1)?.agents.filter(isEntrant) ?? [];
  const asking = board.merges.filter(({ suite }) => suite !== null);
  const changes = asking.filter(({ suite }, index) => suite !== asking[index - 1]?.suite);
  let current: PinnedSuite | null = null;
  for (const change of changes) {
    const next = board.suites.find(({ id }) => id === change.suite);
    if (!next) continue;
    const before: PinnedSuite | null = current;
    const wouldDrop = (agent: PlannedAgent): boolean =>
      before !== null &&
      change.agents.some((it) => sameVersion(it, agent)) &&
      hasCompleted(board, before, agent) &&
      !hasCompleted(board, next, agent);
    if (!merged.some(wouldDrop)) current = next;
  }
  return current;
}

/** The attempts that the suite in `lacuna.yml` lacks, for the merged agents and the baseline. */
export function missingAttempts(board: Board, { suite }: Merged): Plan {
  if (suite.name === null) throw new InputError(suite.problems);
  const graded = [...board.entries.values()].filter(({ record }) => isGraded(record));
  const done = new Set(graded.map(({ record }) => record.key));
  const plan = makePlan(suite.lineup);
  const attempts = plan.attempts.filter(({ key }) => !done.has(key));
  const agents = new Set(attempts.map(({ agent }) => agent));
  const tasks = new Set(attempts.map(({ task }) => task));
  return {
    format: 1,
    agents: plan.agents.filter(({ name }) => agents.has(name)),
    tasks: plan.tasks.filter(({ name }) => tasks.has(name)),
    attempts,
  };
}

function recordsOf(board: Board, { name, hash }: Version): AttemptRecord[] {
  const records = [...board.entries.values()].map(({ record }) => record);
  return records.filter((it) => it.agent === name && it.agentHash === hash);
}

/** The ranked agent with the highest score on the current suite, for `compareAgents`. */
export function leaderOf(board: Board): ComparedAgent | null {
  const suite = currentSuite(board);
  if (!suite) return null;
  const cleared = board.merges.at(-1)?.clearedFlags ?? {};
  const results = suiteResults(board, suite);
  const [first] = rankAgents(summarize(results).agents, results.records, cleared);
  return first?.rank ? { name: first.agent.name, records: recordsOf(board, first.agent) } : null;
}

/** The last merged version of an agent, other than this one, that has results. */
export function previousVersionOf(board: Board, agent: Version): ComparedAgent | null {
  const versions = board.merges.flatMap(({ agents }) => agents).reverse();
  const others = versions.filter(({ name, hash }) => name === agent.name && hash !== agent.hash);
  for (const [version] of groupsOf(others, ({ hash }) => hash)) {
    const records = recordsOf(board, version);
    if (records.length > 0) return { name: `${agent.name} (previous)`, records };
  }
  return null;
}
