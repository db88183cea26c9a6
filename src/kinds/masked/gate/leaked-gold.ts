import type { Gold } from "../../../catalog/gold.js";
import { LINE_BREAK } from "../../../python/text.js";
import { gradedNumbers } from "../../compare.js";
import { readables } from "../../copies/readable.js";
import type { Source } from "../workspace.js";
import { promptText, sharedFiles } from "./reach.js";

interface Secret {
  metric: string;
  value: number;
  /** Whether it has more digits than a setting, a datum or a simple fraction would. */
  telling: boolean;
}

/** One of gold's values, as a file that agents can read has it. */
export interface Leak {
  path: string;
  line: number;
  written: string;
  metric: string;
}

/** The path of a leak in what `task.yml` puts into prompts. */
export const inTaskFile = "task.yml's text";

const DECIMAL = /(?<![\w.])(\d*\.\d+)(?:e[-+]?\d+)?/gi;
/** Fewer significant digits than this are no leak, even beside the metric's name. */
const leastDigits = 4;
const mostDigits = 12;
/** A bare number counts if chance would put it in that file less often than this. */
const coincidence = 1e-4;
const mostReported = 5;

/** The shipped files that hold gold's values, other than those that the paper publishes. */
export async function leakedGold(source: Source, gold: Gold): Promise<Leak[]> {
  const { task, paper, originals } = source;
  const secrets = secretsOf(source, gold);
  const byRounding = new Map<number, Secret>();
  for (const secret of secrets) {
    for (let digits = leastDigits; digits <= mostDigits; digits++) {
      byRounding.set(Number(secret.value.toPrecision(digits)), secret);
    }
  }
  const leaks: Leak[] = [];
  const scan = (path: string, text: string) => {
    const leak = firstLeak(text, byRounding, secrets.length);
    if (leak) leaks.push({ path, ...leak });
  };
  scan(task.spec.paper, paper);
  scan(inTaskFile, promptText(source));
  for (const [path, text] of originals) scan(path, text);
  for await (const { path, text } of readables(sharedFiles(source))) scan(path, text);
  return leaks.slice(0, mostReported);
}

export function describeLeak({ path, line, written, metric }: Leak): string {
  return (
    `${path} gives away gold: line ${line} has ${written}, the value of ${metric}. ` +
    "Remove the number, leave the file out with exclude or, if the paper states it, list it under published."
  );
}

function secretsOf({ task: { spec } }: Source, gold: Gold): Secret[] {
  return spec.experiments.flatMap(({ id, published = {} }) => {
    const graded = gradedNumbers(gold.experiments[id]?.metrics ?? {}, spec.tolerance);
    return graded.flatMap(([metric, number]) => {
      if (Object.hasOwn(published, metric)) return [];
      const value = Math.abs(number);
      if (isSimple(value)) return [];
      return [{ metric, value, telling: Number(value.toPrecision(6)) !== value }];
    });
  });
}

/** Whether a number is one that any file may hold, such as 0.5, 0.001 or 2/3. */
function isSimple(value: number): boolean {
  const near = (other: number) => Math.abs(value - other) <= 1e-9 * value;
  // Above ten, sixtieths would take in scores such as 87.35.
  const denominators = value < 10 ? [7, 9, 11, 16, 60] : [];
  const fractions = denominators.map((parts) => Math.round(value * parts) / parts);
  const constants = [Math.PI, Math.E, Math.LN2, Math.LN10, Math.SQRT2, Math.SQRT1_2];
  return [Number(value.toPrecision(leastDigits - 1)), ...fractions, ...constants].some(near);
}

function firstLeak(text: string, byRounding: Map<number, Secret>, secrets: number) {
  const numbers = text.match(DECIMAL)?.length ?? 0;
  for (const [index, line] of text.split(LINE_BREAK).entries()) {
    for (const { 0: written, 1: mantissa = "", index: at } of line.matchAll(DECIMAL)) {
      const digits = Math.min(mostDigits, mantissa.replace(/^[0.]+|\./g, "").length);
      if (digits < leastDigits) continue;
      const rounded = Number(Number(written).toPrecision(digits));
      const secret = byRounding.get(rounded);
      if (!secret || Number(secret.value.toPrecision(digits)) !== rounded) continue;
      const unlikely = secret.telling && numbers * secrets * 10 ** -digits < coincidence;
      if (unlikely || isLabelled(secret, line.slice(Math.max(0, at - 60), at))) {
        return { line: index + 1, written, metric: secret.metric };
      }
    }
  }
  return null;
}

function isLabelled({ metric }: Secret, before: string): boolean {
  const words = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[^a-z\d]+/g, " ")
      .trim()} `;
  const label = words(metric.replace(/\[\d+\]/g, "").replace(/^.*\./, ""));
  return label.trim() !== "" && words(before).includes(label);
}
