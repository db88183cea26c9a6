import { InvalidArgumentError } from "commander";

/** A whole number from 1 up. */
export function count(text: string): number {
  if (/^\s*[1-9]\d{0,8}\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1 up, in at most nine digits.");
}

/** Whole numbers from 1 up, separated by commas. */
export function counts(text: string): number[] {
  return text.split(",").map(count);
}

/** The id of a workflow run. */
export function runId(text: string): number {
  if (/^\s*[1-9]\d{0,14}\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(
    "Give the number that follows /actions/runs/ in the run's address.",
  );
}

/** The values of an option that may be given several times. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
