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

/** A number from 0 up to 1. */
export function fraction(text: string): number {
  const value = Number(text);
  if (text.trim() !== "" && value >= 0 && value < 1) return value;
  throw new InvalidArgumentError("Give a fraction, such as 0.05 for 5%.");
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
