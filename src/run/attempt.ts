import { modelsOf } from "../catalog/agent.js";
import { messageOf } from "../catalog/input-error.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Signature, SignatureKind } from "../catalog/signature.js";
import { isDiskFull } from "../catalog/stored-file.js";
import { BrokenTask } from "../kinds/kind.js";
import { signature } from "../report/signature.js";
import { comesBack } from "../sandbox/failure.js";
import type { Work } from "./store.js";
import { Fault, type Job, runAgent } from "./work.js";

/** The part of a record that running an attempt decides. */
export type Result = Pick<
  AttemptRecord,
  | "outcome"
  | "signature"
  | "seconds"
  | "answerMatched"
  | "firstRun"
  | "flags"
  | "dropped"
  | "comparisons"
  | "setup"
  | "machine"
>;

const triesOfAnAttempt = 3;

// A limit explains a failure better than the half-written code that it left behind.
const limits: SignatureKind[] = [
  "timeout",
  "out_of_memory",
  "resource_limit",
  "context_overflow",
  "step_limit",
  "cost_limit",
  "token_limit",
];

const blank = {
  seconds: { agent: 0, grading: 0 },
  answerMatched: null,
  firstRun: null,
  flags: [],
  dropped: [],
  comparisons: [],
  machine: null,
};

/** Runs and grades one attempt. An error is tried twice more, from the submission if one was saved. */
export async function runAttempt(job: Job): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await tryOnce(job);
    } catch (error) {
      const isFinal =
        tries === triesOfAnAttempt || error instanceof BrokenTask || isDiskFull(error);
      if (isFinal || !(await comesBack(await job.host.backend()))) return errorResult(error);
    }
  }
}

/** The result of an attempt that the platform could not carry out. A full disk ends the run. */
export function errorResult(error: unknown): Result {
  if (isDiskFull(error)) throw error;
  const kind = error instanceof BrokenTask ? "task_broken" : "infrastructure";
  const cause = error instanceof Fault ? error.signature : signature(kind, messageOf(error));
  return { ...blank, outcome: "error", signature: cause };
}

async function tryOnce(job: Job): Promise<Result> {
  const { planned, agent, task } = job;
  await task.verify(planned.masked);
  // Without a model there is no wait to fill, and most submissions have been graded before.
  if (modelsOf(agent).length === 0 || !task.withGraderReady) return workAndGrade(job);
  return task.withGraderReady(() => workAndGrade(job));
}

async function workAndGrade(job: Job): Promise<Result> {
  const { planned, task, store } = job;
  let work = await store.work(planned.key);
  if (!work) {
    work = await runAgent(job);
    await store.saveWork(planned.key, work);
  }
  const started = performance.now();
  const grade = work.submission && (await task.grade(planned.masked, work.submission));
  const explained = grade && task.explain?.(work.stop, grade.signature);
  const failure = explained ?? (grade ? blame(work, grade.signature) : work.stop);
  return {
    ...blank,
    ...grade,
    outcome: grade && !failure ? "pass" : "fail",
    signature: failure,
    seconds: { agent: work.seconds, grading: (performance.now() - started) / 1000 },
    firstRun: work.firstRun,
    flags: [...work.flags, ...(grade?.flags ?? [])],
    machine: task.machine,
  };
}

function blame({ stop }: Work, graded: Signature | null): Signature | null {
  if (!graded || !stop) return graded;
  const didNothing = graded.kind === "unimplemented" || graded.kind === "not_run";
  return limits.includes(stop.kind) || didNothing ? stop : graded;
}
