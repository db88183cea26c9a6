import { stripVTControlCharacters } from "node:util";
import { publishedTolerance } from "../../catalog/setup-task.js";
import { meanOf } from "../../report/grouping.js";
import { parseResults } from "../metrics.js";

/** A number agrees if it is within either. `relative` is a share of gold. */
export interface AnswerTolerance {
  absolute: number;
  relative: number;
}

/** One number, text or truth value of gold, with what was submitted in its place. */
export interface Leaf {
  name: string;
  gold: unknown;
  given: unknown;
  /** Its share of the score. A nested value weighs as one key of its parent. */
  weight: number;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Gold's values, each beside the submitted one. Keys that gold lacks are ignored. */
export function leavesOf(gold: unknown, given?: unknown, name = "", weight = 1): Leaf[] {
  const keys = isContainer(gold) ? Object.keys(gold) : [];
  if (!isContainer(gold) || keys.length === 0) return [{ name, gold, given, weight }];
  const fits = isContainer(given) && Array.isArray(given) === Array.isArray(gold);
  return keys.flatMap((key) => {
    const own = fits && Object.hasOwn(given, key) ? given[key] : undefined;
    const below = Array.isArray(gold) ? `${name}[${key}]` : `${name}${name && "."}${key}`;
    return leavesOf(gold[key], own, below, weight / keys.length);
  });
}

export function agrees(gold: unknown, given: unknown, tolerance: AnswerTolerance): boolean {
  if (typeof gold === "number" && typeof given === "number") {
    const allowed = Math.max(tolerance.absolute, tolerance.relative * Math.abs(gold));
    return gold === given || Math.abs(gold - given) < allowed;
  }
  if (typeof gold === "string" && typeof given === "string") return gold.trim() === given.trim();
  return isContainer(gold) ? JSON.stringify(gold) === JSON.stringify(given) : gold === given;
}

/** The weighted share of the leaves that pass `test`. It is exactly 1 if all do. */
export function shareOf(leaves: Leaf[], test: (leaf: Leaf) => boolean): number {
  const earned = meanOf(leaves, (leaf) => (test(leaf) ? leaf.weight : 0));
  return earned / meanOf(leaves, ({ weight }) => weight);
}

/** SUPER's accuracy, from 0 to 1: partial credit over gold's keys, with numbers within 0.01. */
export function scoreAnswer(
  gold: unknown,
  submitted: unknown,
  tolerance: Partial<AnswerTolerance> = publishedTolerance,
): number {
  const within = { absolute: 0, relative: 0, ...tolerance };
  return shareOf(leavesOf(gold, submitted), (leaf) => agrees(leaf.gold, leaf.given, within));
}

/** The answer's shape, with zeros and empty texts in place of its values. */
export function zeroFilled(gold: unknown): unknown {
  if (Array.isArray(gold)) return gold.map(zeroFilled);
  if (isContainer(gold)) {
    return Object.fromEntries(Object.entries(gold).map(([key, it]) => [key, zeroFilled(it)]));
  }
  if (typeof gold === "number") return 0;
  return typeof gold === "boolean" ? false : "";
}

/** What an agent's answer says. Text that is no JSON is a string, and no answer is undefined. */
export function parseAnswer(text: string | null, gold: unknown): unknown {
  if (!text?.trim()) return undefined;
  try {
    const value = parseResults(text);
    return typeof gold === "string" && typeof value !== "string" ? text : value;
  } catch {
    return text;
  }
}

/** The numbers in a text, as they are written. Digits within a name are none. */
export function numeralsIn(text: string): string[] {
  return (
    stripVTControlCharacters(text).match(/(?<![\w.])-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?/gi) ??
    []
  );
}

/** A test of whether `output` prints a value: a number within tolerance, or the text itself. */
export function printedIn(output: string, tolerance: AnswerTolerance): (gold: unknown) => boolean {
  const numbers = [...new Set(numeralsIn(output))].map(Number);
  return (gold) => {
    if (typeof gold === "number") return numbers.some((it) => agrees(gold, it, tolerance));
    if (typeof gold === "string") return output.includes(gold.trim());
    return typeof gold !== "boolean" || output.toLowerCase().includes(`${gold}`);
  };
}
