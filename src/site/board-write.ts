import { existsSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../catalog/digest.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import { readStored, writeStored } from "../catalog/stored-file.js";
import { groupsOf } from "../report/grouping.js";
import { redactPlan } from "../report/redact.js";
import { makePlan, plannedAgent } from "../run/plan.js";
import { readResults } from "../run/results.js";
import { plannedVerifiers } from "../run/selections.js";
import { Store } from "../run/store.js";
import { appendChoices } from "./board-choices.js";
import {
  boardPaths,
  idsOn,
  mergeSchema,
  type Provenance,
  readHistory,
  readShelf,
  runSchema,
} from "./board-files.js";
import { type NewRun, writeRuns } from "./board-runs.js";
import { folderOf, type Merged, type Unloadable } from "./merged.js";

// Keeps each run.json far below the size at which GitHub refuses a file.
const recordsPerRun = 500;

/** What became of a results folder's records. */
export interface Appended {
  added: number;
  /** Were on the board already. */
  known: number;
  /** Were measured on an agent or a task other than the merged one. */
  refused: { agent: string; task: string; reason: string; records: number }[];
}

/** Adds the records of a results folder whose hashes are those of the merged agent and task. */
export async function appendResults(
  folder: string,
  resultsFolder: string,
  merged: Merged,
  provenance: Provenance,
): Promise<Appended> {
  const results = await readResults(resultsFolder);
  const tasks = await knownTasks(folder, merged);
  const accepted: AttemptRecord[][] = [];
  const onBoard = await stampsOn(folder);
  const runs: NewRun[] = [];
  const result: Appended = { added: 0, known: 0, refused: [] };
  const versions = (it: AttemptRecord) => [it.agent, it.agentHash, it.task, it.taskHash].join("/");
  for (const group of groupsOf(results.records, versions)) {
    const [first] = group;
    const agent = merged.agents.find((it) => it.name === first.agent);
    const task = tasks.get(first.task);
    if (agent?.hash !== first.agentHash || task?.hash !== first.taskHash) {
      const reason =
        agent?.hash === first.agentHash
          ? whyRefused("task", first.task, merged)
          : whyRefused("agent", first.agent, merged);
      result.refused.push({ agent: first.agent, task: first.task, reason, records: group.length });
      continue;
    }
    accepted.push(group);
    const fresh = group.filter((record) => !onBoard.has(stamp(record)));
    result.added += fresh.length;
    result.known += group.length - fresh.length;
    for (let start = 0; start < fresh.length; start += recordsPerRun) {
      const records = fresh.slice(start, start + recordsPerRun);
      runs.push({ agent: plannedAgent(agent), records, isPrivate: task.private });
    }
  }
  await writeRuns(folder, new Store(resultsFolder), runs, provenance);
  await appendChoices(folder, results, accepted.flat());
  return result;
}

/**
 * The merged tasks. One that no longer loads is known by the last version that a suite pinned, so
 * that an agent which was evaluated before it broke can still complete that suite.
 */
async function knownTasks(folder: string, { tasks, unloadable }: Merged) {
  const known = new Map(
    tasks.map(({ name, hash, spec }) => [name, { hash, private: spec.private }]),
  );
  const broken = unloadable.filter(({ shelf }) => shelf === "task");
  const pinned =
    broken.length > 0 ? (await readHistory(folder)).suites.flatMap((it) => it.tasks) : [];
  for (const { name, isPrivate } of broken) {
    const last = pinned.findLast((it) => it.name === name);
    if (last && (last.private || !isPrivate)) known.set(name, last);
  }
  return known;
}

function whyRefused(shelf: Unloadable["shelf"], name: string, merged: Merged): string {
  // A variant of a sweep is named folder@key=value.
  const isIn = (it: Unloadable) => it.shelf === shelf && `${name}@`.startsWith(`${it.name}@`);
  if (merged.unloadable.some(isIn)) return `the ${shelf} no longer loads`;
  const isMerged = merged[`${shelf}s`].some((it) => it.name === name);
  return `the ${shelf} ${isMerged ? "has changed since it was evaluated" : "is not merged"}`;
}

/** Tells one evaluation of an attempt from another. */
function stamp({ key, finishedAt }: AttemptRecord): string {
  return `${key} ${finishedAt}`;
}

// A run never changes, and publishing hundreds of shards must not read the board for each.
const stampsByRun = new Map<string, string[]>();

async function stampsOn(folder: string): Promise<Set<string>> {
  const files = idsOn(folder, "runs")
    .map((id) => join(folder, boardPaths.runs(id)))
    .filter(existsSync);
  for (const file of files.filter((it) => !stampsByRun.has(it))) {
    stampsByRun.set(file, (await readStored(file, runSchema))?.records.map(stamp) ?? []);
  }
  return new Set(files.flatMap((file) => stampsByRun.get(file) ?? []));
}

/** Notes which agents are merged at a commit, which suite is asked for, and which flags are cleared. */
export async function recordMerge(
  folder: string,
  merged: Merged,
  { commit, committedAt }: { commit: string; committedAt: string },
): Promise<void> {
  const { suite: asked, clearedFlags } = merged;
  let suite: string | null = null;
  if (asked.name !== null) {
    const agents = asked.lineup.agents.slice(-1);
    const problems = pinnedProblems(makePlan({ ...asked.lineup, agents, attempts: 1 }));
    const content = { format: 1, name: asked.name, attempts: asked.lineup.attempts, ...problems };
    suite = digest(content);
    await writeStored(join(folder, boardPaths.suites(suite)), content);
  }
  const agents = merged.agents.map((agent) => ({
    ...plannedAgent(agent),
    selectors: plannedVerifiers(agent, merged.attempts),
  }));
  const unloadable = merged.unloadable.map(folderOf);
  const facts = { format: 1, commit, committedAt, agents, suite, clearedFlags, unloadable };
  const earlier = await readShelf(folder, "merges", mergeSchema);
  if (earlier.some(({ id, recordedAt, ...known }) => digest(known) === digest(facts))) return;
  const content = mergeSchema.parse({ ...facts, recordedAt: new Date().toISOString() });
  await writeStored(join(folder, boardPaths.merges(digest(content))), content);
}

/** In an order of their own, so that rearranging `lacuna.yml` makes no new suite. */
function pinnedProblems(plan: Plan) {
  const sorted = <T>(items: T[]) =>
    items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  const problems = redactPlan(plan).attempts.map(({ task, masked }) => ({ task, masked }));
  return { tasks: sorted(plan.tasks), problems: sorted(problems) };
}
