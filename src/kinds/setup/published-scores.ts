import { posix } from "node:path";
import { compileLandmark } from "../../catalog/landmark.js";
import { meanOf } from "../../report/grouping.js";
import type { Observed } from "../notebook/notebook.js";

const leastSeconds = 10;

/** The share of the landmarks that some output holds. Null if there are none. */
export function landmarkScore(landmarks: string[], outputs: string[]): number | null {
  if (landmarks.length === 0) return null;
  return meanOf(landmarks, (pattern) => Number(outputs.some(compileLandmark(pattern))));
}

/** SUPER's script-executed: a step named the script, showed no error, and took ten seconds. */
export function scriptExecuted(entrypoint: string, steps: Observed[]): number {
  const name = posix.basename(entrypoint);
  const names = (action: string) =>
    action.includes(name) ||
    (name.endsWith(".py") && action.includes("python -m") && action.includes(name.slice(0, -3)));
  const isClean = (text: string) => !text.includes("Traceback") && !text.includes(`${name}: error`);
  return Number(
    steps.some((it) => names(it.action) && isClean(it.observation) && it.seconds >= leastSeconds),
  );
}
