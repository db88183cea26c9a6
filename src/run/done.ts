import { digest } from "../catalog/digest.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Task } from "../catalog/task.js";
import { kindOf } from "../kinds/kinds.js";
import { isGraded } from "../report/attempts.js";
import type { Done } from "./estimate.js";
import { plannedSelections } from "./selections.js";
import type { Store } from "./store.js";

/** What a results folder already holds of a plan. It writes nothing. */
export async function readDone(plan: Plan, tasks: Task[], store: Store): Promise<Done> {
  const seed = await store.freshSeed();
  const graders = new Map(seed === null ? [] : tasks.map((it) => [it.name, graderKey(it, seed)]));
  const graded = (await store.records(plan)).filter((it) => isSettled(it, graders));
  return doneOf(plan, graded, store);
}

/** The same, where the records that are `graded` have been read already. */
export function doneOf(plan: Plan, graded: AttemptRecord[], store: Store): Done {
  const chosen = plannedSelections(plan).filter(({ key }) => store.hasSelection(key));
  return {
    settled: new Set([...graded, ...chosen].map(({ key }) => key)),
    submitted: new Set(plan.attempts.map(({ key }) => key).filter((key) => store.hasWork(key))),
    spentUsd: store.ledger.totalUsd(),
  };
}

/** Whether an attempt has a grade, and from the grader that its task has now. */
export function isSettled(
  record: AttemptRecord | undefined,
  graders: Map<string, string>,
): boolean {
  return isGraded(record) && record.grader === graders.get(record.task);
}

/** Covers all that a grade depends on, besides the submission and the task's own files. */
export function graderKey(task: Task, freshSeed: number): string {
  const kind = kindOf(task);
  return digest(kind.graderVersion, ...kind.gradedAgainst(task), freshSeed);
}
