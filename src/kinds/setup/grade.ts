import { compileLandmark } from "../../catalog/landmark.js";
import type { Comparison } from "../../catalog/record.js";
import { isAuto, type SetupSpec } from "../../catalog/setup-task.js";
import type { Signature } from "../../catalog/signature.js";
import { signature } from "../../report/signature.js";
import type { Grade } from "../kind.js";
import type { Observed } from "../notebook/notebook.js";
import type { SetupWork } from "../notebook/script.js";
import { agrees, type Leaf, leavesOf, printedIn, scoreAnswer, shareOf } from "./answer.js";
import { setupFailure } from "./failures.js";
import { flagsOf } from "./flags.js";
import { landmarkScore, scriptExecuted } from "./published-scores.js";
import type { Replay } from "./replay.js";
import type { Run } from "./witness.js";

/** All that a grade is worked out from. */
export interface Evidence extends Partial<Omit<SetupWork, "script">> {
  replay: Replay;
  /** Undefined if there is none. */
  answer: unknown;
  /** The pre-executed cells. */
  history: Observed[];
}

const maxListed = 50;

/** SUPER's scores of what was seen, which count pre-executed cells, views of files and echoes. */
export function seenScores(spec: SetupSpec, steps: Observed[]): NonNullable<SetupWork["seen"]> {
  const outputs = steps.map(({ observation }) => observation);
  return {
    landmarks: landmarkScore(spec.landmarks, outputs),
    scriptExecuted: scriptExecuted(spec.entrypoint, steps),
  };
}

/** Scores an attempt in both forms. It passes only if every strict score is full. */
export function gradeOf(spec: SetupSpec, evidence: Evidence): Grade {
  const { replay, answer, history, seen } = evidence;
  const asksForHelp = (run: Run) => run.arguments.some((it) => it === "-h" || it === "--help");
  const runs = replay.runs.filter((run) => !asksForHelp(run));
  const leastSeconds = isAuto(spec) ? spec.minTime : 0;
  const good = runs.filter(({ exitCode, seconds }) => exitCode === 0 && seconds >= leastSeconds);
  const outputsOf = (some: Run[]) => some.map(({ output }) => output);

  const leaves = isAuto(spec) ? [] : leavesOf(spec.answer, answer);
  const printed = printedIn(outputsOf(good).join("\n"), spec.tolerance);
  const isRight = ({ gold, given }: Leaf) => agrees(gold, given, spec.tolerance);
  const isEarned = (leaf: Leaf) => good.length > 0 && isRight(leaf) && printed(leaf.gold);

  const missed = spec.landmarks.find((it) => !outputsOf(good).some(compileLandmark(it)));
  const unprinted = leaves.find(({ gold }) => !printed(gold));
  const failure =
    good.length === 0 || missed !== undefined || unprinted
      ? (whyNotRun(spec, evidence, runs, good) ?? wrongOutput(missed, unprinted))
      : wrongAnswer(
          answer,
          leaves.find((it) => !isRight(it)),
        );
  return {
    signature: failure,
    comparisons: leaves.flatMap((it) => comparisonOf(it, isEarned(it))).slice(0, 2 * maxListed),
    dropped: [],
    answerMatched: isAuto(spec) || answer === undefined ? null : leaves.every(isRight),
    flags: flagsOf(spec, replay, answer, good),
    setup: {
      published: {
        accuracy: isAuto(spec) ? null : scoreAnswer(spec.answer, answer),
        ...(seen ?? seenScores(spec, [...history, ...replay.steps])),
      },
      strict: {
        accuracy: isAuto(spec) ? null : shareOf(leaves, isEarned),
        landmarks: landmarkScore(spec.landmarks, outputsOf(runs)),
        scriptExecuted: Number(good.length > 0),
      },
      requests: replay.requests.slice(0, maxListed),
    },
  };
}

/** Null if the entrypoint's last run ended well. */
function whyNotRun(spec: SetupSpec, evidence: Evidence, runs: Run[], good: Run[]) {
  const { replay, failedEdit } = evidence;
  const last = runs.at(-1);
  if (replay.stop) return replay.stop;
  if (last && good.includes(last)) return null;
  if (failedEdit) return signature("failed_edit", failedEdit);
  if (last?.exitCode === 0) {
    return signature("not_run", `The entrypoint ended in less than ${spec.minTime}s`);
  }
  if (last) {
    const exited = `The entrypoint exited with code ${last.exitCode}`;
    return setupFailure(last.output) ?? signature("crash", exited);
  }
  const step = replay.steps.findLast(({ exitCode }) => exitCode !== 0);
  if (step?.stopped === "memory") {
    return signature("out_of_memory", "The replay passed the limit on memory");
  }
  const never = signature("not_run", "The entrypoint was not run as a program of its own");
  const cause = step && setupFailure(step.output);
  // An agent that went on after a failing step was seldom stopped by it, unless it was an install.
  const isInstall = cause?.kind === "install_failure" || cause?.kind === "version_conflict";
  return cause && (isInstall || step === replay.steps.at(-1)) ? cause : never;
}

function wrongOutput(missed: string | undefined, unprinted: Leaf | undefined): Signature {
  return missed === undefined
    ? signature("numerical_divergence", `The entrypoint did not print gold's ${nameOf(unprinted)}`)
    : signature("missed_landmark", `The entrypoint printed nothing like: ${missed}`);
}

function wrongAnswer(answer: unknown, wrong: Leaf | undefined): Signature | null {
  if (!wrong) return null;
  const what = answer === undefined ? "no answer was given" : `${nameOf(wrong)} is misreported`;
  return signature("wrong_answer", `The run was right, but ${what}`);
}

function nameOf(leaf: Leaf | undefined): string {
  return leaf?.name || "value";
}

function comparisonOf({ name, gold, given }: Leaf, within: boolean): Comparison[] {
  if (typeof gold !== "number") return [];
  const actual = Number.isFinite(given) ? (given as number) : null;
  return [{ experiment: "answer", seed: "public", metric: name, expected: gold, actual, within }];
}
