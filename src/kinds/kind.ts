import { z } from "zod";
import type { Entry } from "../catalog/folder.js";
import type { Metrics } from "../catalog/gold.js";
import type { Comparison, Machine, SetupScores } from "../catalog/record.js";
import type { Signature } from "../catalog/signature.js";
import type { Task, TaskSpec } from "../catalog/task.js";
import type { Verdict } from "../catalog/verdict.js";
import type { Outage } from "../gateway/package-index.js";
import { guestPaths, type Mount } from "../sandbox/backend.js";
import type { Host } from "../sandbox/host.js";
import type { Files, Sandbox, SandboxSpec } from "../sandbox/sandbox.js";
import type { Notebook } from "./notebook/notebook.js";
import { setupWorkSchema } from "./notebook/script.js";

/** Where an agent finds its instructions, and leaves its answer. */
export const taskFiles = {
  prompt: `${guestPaths.task}/prompt.md`,
  paper: `${guestPaths.task}/paper.md`,
  answer: `${guestPaths.task}/answer.json`,
  /** On a set-up task, the script that does the work again: for bash, or as a list of steps. */
  replay: `${guestPaths.task}/replay.sh`,
  replaySteps: `${guestPaths.task}/replay.json`,
} as const;

/** What an agent left behind. Grading needs nothing else, so it can be done again for free. */
export const submissionSchema = z.object({
  files: z.record(z.string(), z.string()).describe("The new text of each file that can be graded."),
  otherChanges: z.array(z.string()).describe("The other files that were added or changed."),
  deleted: z.array(z.string()),
  answer: z.string().nullable(),
  diff: z.string().optional().describe("The changes to `files`, for people. Grading ignores it."),
  setup: setupWorkSchema.optional(),
});

export type Submission = z.infer<typeof submissionSchema>;

export interface Grade {
  /** Null for a pass. */
  signature: Signature | null;
  comparisons: Comparison[];
  dropped: string[];
  answerMatched: boolean | null;
  /** Signs of copying that only grading shows. */
  flags?: string[];
  setup?: SetupScores;
}

/** One problem, as an agent meets it. */
export interface PosedProblem {
  masked: string[];
  prompt: string;
  /** Laid over the sandbox's tree. The prompt and the paper are among them. */
  files: Files;
  /** The commands that run the experiments. */
  commands: string[];
  /** The time that the grader gives each of them. */
  commandSeconds?: number;
  /** For reference agents only: the edits that solve the problem, or a seeded corruption of them. */
  solution(mutationSeed?: string): Files;
}

/** One problem, as a verifier meets it. Nothing here comes from gold or from a grade. */
export interface Preview {
  /** The files with the masked functions, as the agent got them. */
  posed: ReadonlyMap<string, string>;
  paper: string;
  /** The id, signature and docstring of each masked function. */
  wanted: string[];
  /** The files that would be graded. Null if a function is missing or does not parse. */
  graft(submission: Submission): ReadonlyMap<string, string> | null;
  /** Each experiment's results on a seed that no grade uses. Null after a crash. */
  run(files: Files): Promise<Metrics[] | null>;
  /** Whether two runs are within the task's tolerance of each other. */
  agree(a: Metrics[], b: Metrics[]): boolean;
}

/** Where an agent's work could have come from. */
export interface Provenance {
  agent: { hash: string; entries: Entry[] };
  /** Its built environment, if it has one. */
  installed: Mount[];
  /** The text of each model reply. */
  replies: string[];
}

/** One sandbox's share of a problem that starts from more than the task's tree. */
export interface Stage {
  sandbox: SandboxSpec;
  /** What the sandbox has asked of the network. */
  requests: ReadonlySet<string>;
  /** Set once the package index has failed it. */
  outage(): Outage | undefined;
  /** Brings an empty sandbox to where the problem starts. */
  restore(sandbox: Sandbox): Promise<Notebook>;
  close(): Promise<void>;
}

/** A task whose source and environment are in place. */
export interface PreparedTask {
  sandbox: SandboxSpec;
  machine: Machine;
  /** Measures what the problem is graded against. Throws `BrokenTask` before an agent is paid for. */
  verify(masked: string[]): Promise<void>;
  /** Runs an attempt while the sandbox that will grade it is started. */
  withGraderReady?<T>(attempt: () => Promise<T>): Promise<T>;
  /** Absent for a kind whose problems all start in `sandbox`. */
  stage?(masked: string[]): Promise<Stage>;
  pose(masked: string[], options?: { paper?: boolean }): PosedProblem;
  /** Ends the agent's processes and takes its work out of the sandbox. */
  collect(
    sandbox: Sandbox,
    posed: Files,
    staged?: { masked: string[]; notebook: Notebook },
  ): Promise<Submission>;
  grade(masked: string[], submission: Submission): Promise<Grade>;
  /** Signs that the work was copied. Absent for a kind that has no answer to copy. */
  flags?(masked: string[], submission: Submission, provenance: Provenance): Promise<string[]>;
  /** The kind's own word for a failure, from what stopped the agent and its grade, if it has one. */
  explain?(stop: Signature | null, graded: Signature | null): Signature | null;
  /** Absent for a kind whose attempts verifiers cannot choose among. */
  preview?(masked: string[]): Preview;
}

export interface GateOptions {
  /** Write `gold.json`, if the original code reproduces. Load the task without its gold. */
  record?: boolean;
  /** Make only the checks that execute nothing. */
  static?: boolean;
  /** Ignore cached results. */
  fresh?: boolean;
}

/** A kind of task. Each has three jobs: to pose problems, to grade, and to gate. */
export interface Kind<Spec extends TaskSpec = TaskSpec> {
  /** Raise it when the same submission could get another grade. */
  graderVersion: number;
  /** The parts of gold that a grade depends on. */
  gradedAgainst(task: Task<Spec>): unknown[];
  /** How long one run of the original took. Null without gold. */
  goldSeconds(task: Task<Spec>): number | null;
  /** False if memorised numbers could pass. */
  isSeeded(task: Task<Spec>): boolean;
  /** The problems of size `n`. It reads nothing but `task.yml`, and always gives the same ones. */
  problems(task: Task<Spec>, n: number): string[][];
  prepare(task: Task<Spec>, host: Host, freshSeed: number): Promise<PreparedTask>;
  gate(task: Task<Spec>, host: Host, options: GateOptions): Promise<Verdict<Spec>>;
}

/** The task's own code does not give its results, so no agent can be judged on it. */
export class BrokenTask extends Error {}

/** Such a failure lasts for the run, and is not tried again for each attempt. */
export const isBrokenTask = (error: unknown) => error instanceof BrokenTask;
