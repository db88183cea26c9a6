import { z } from "zod";
import type { Experiment } from "../../../catalog/masked-task.js";
import type { ExperimentRecord } from "./records.js";

const NUMBER = String.raw`[-+]?\d*\.?\d+(?:e[-+]?\d+)?`;
// NumPy and PyTorch print a number inside its type's name.
const WRAPPER = String.raw`(?:[\w.]+\()?`;

const resultSchema = z.record(z.string(), z.union([z.number(), z.array(z.number()).min(1)]));

/** An experiment whose published numbers are upstream's gold, or why there can be none. */
export function convertExperiment(record: ExperimentRecord): Experiment | string {
  const result = readResult(record.result);
  if (!result) return "its result is not a set of named numbers";
  if (!record.solution) return "it has no command";
  const numbers = Object.entries(result).flatMap(([key, value]) => {
    const label = String.raw`(?i)\b${labelPattern(key)}['"]?\s*(?:[:=]|is)\s*`;
    const name = key.replace(/\s+/g, "_");
    if (!Array.isArray(value)) return [{ name, value, before: label }];
    return value.map((item, index) => {
      const earlier = index > 0 ? String.raw`(?:[^,\]]+,\s*){${index}}` : "";
      return { name: `${name}[${index}]`, value: item, before: `${label}\\[${earlier}` };
    });
  });
  const command = record.solution.replaceAll("\r\n", "\n");
  return {
    id: record.exp_id,
    // The grader reads the numbers itself, so the request for an answer's format is dropped.
    description: record.description.replace(/\s+in (this )?format\b.*/s, "."),
    run: command.includes("\n") ? `set -e\n${command}` : command,
    metrics: Object.fromEntries(
      numbers.map((it) => [it.name, `${it.before}${WRAPPER}(${NUMBER})`]),
    ),
    published: Object.fromEntries(numbers.map(({ name, value }) => [name, value])),
  };
}

/** Some results are Python's dictionaries, in single quotes. */
function readResult(text: string): z.infer<typeof resultSchema> | null {
  try {
    const result = resultSchema.parse(JSON.parse(text.replaceAll("'", '"')));
    return Object.keys(result).length > 0 ? result : null;
  } catch {
    return null;
  }
}

/** The names of an experiment's numbers that nothing in `code` seems to print. */
export function unprinted({ result }: ExperimentRecord, code: readonly string[]): string[] {
  return Object.keys(readResult(result) ?? {}).filter((key) => {
    const label = new RegExp(String.raw`\b${labelPattern(key)}['"]?\]?\s*(?:[:=]|is)`, "i");
    return !code.some((text) => label.test(text));
  });
}

/** A model read upstream's output, so its keys only resemble what is printed. The last match counts. */
function labelPattern(key: string): string {
  const words = key.replace(/^(last|final)[\W_]+/i, "").match(/[a-z\d]+/gi) ?? [];
  const orders = words.length === 2 ? [words, words.toReversed()] : [words];
  const written = orders.map((order) => order.join("[ _-]")).join("|");
  return orders.length > 1 ? `(?:${written})` : written;
}
