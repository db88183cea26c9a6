import { sha256 } from "../catalog/digest.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord, Selection } from "../catalog/record.js";

/** Stand-ins for masked ids, which still tell problems apart. Hiding twice changes nothing. */
export function hiddenIds(taskHash: string, masked: string[]): string[] {
  const hide = (id: string) => `hidden-${sha256(`${taskHash}\n${id}`).slice(0, 16)}`;
  return masked.map((id) => (/^hidden-[0-9a-f]{16}$/.test(id) ? id : hide(id)));
}

/** A private task's record as it may be published: outcome, cost and signature class. */
export function redactRecord(record: AttemptRecord): AttemptRecord {
  // No spread: a field added to records stays private until it is listed here.
  return {
    format: record.format,
    key: record.key,
    agent: record.agent,
    task: record.task,
    masked: hiddenIds(record.taskHash, record.masked),
    attempt: record.attempt,
    agentHash: record.agentHash,
    taskHash: record.taskHash,
    outcome: record.outcome,
    signature: record.signature && { kind: record.signature.kind, fingerprint: "", evidence: "" },
    costUsd: record.costUsd,
    ...(record.lostUsd && { lostUsd: record.lostUsd }),
    tokens: record.tokens,
    seconds: record.seconds,
    answerMatched: null,
    firstRun: null,
    // That there was a flag must survive, or a copier would be ranked.
    flags: record.flags.length > 0 ? ["Flagged on a private task."] : [],
    dropped: [],
    comparisons: [],
    grader: record.grader,
    machine: null,
    finishedAt: record.finishedAt,
  };
}

/** A plan as it may be published: without the function names of its private tasks. */
export function redactPlan(plan: Plan): Plan {
  const hashes = new Map(plan.tasks.filter((task) => task.private).map((t) => [t.name, t.hash]));
  const attempts = plan.attempts.map((attempt) => {
    const hash = hashes.get(attempt.task);
    return hash === undefined ? attempt : { ...attempt, masked: hiddenIds(hash, attempt.masked) };
  });
  return { ...plan, attempts };
}

/** A verifier's choice on a private task as it may be published: its reason can quote code. */
export function redactSelection(selection: Selection): Selection {
  return { ...selection, reason: "" };
}
