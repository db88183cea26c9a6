import { RE2JS } from "re2js";
import type { Metrics } from "../catalog/gold.js";
import { OversizedJson, parseJson } from "../catalog/parse-json.js";

/** Results that cannot be read as metrics. */
export class BadResults extends Error {}

export const maxResultsBytes = 2 ** 22;
const maxValues = 10_000;
const maxDepth = 32;
// A key is repeated in the name of every value below it.
const maxNameLength = 1000;

/** Parses JSON as Python writes it, where NaN and Infinity stand bare. They become text. */
export function parseResults(text: string): unknown {
  const tokens = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|-?Infinity|NaN/g;
  try {
    const strict = text.trim().replace(tokens, (it) => (it.startsWith('"') ? it : `"${it}"`));
    return parseJson(strict, { depth: maxDepth });
  } catch (error) {
    throw new BadResults(error instanceof OversizedJson ? error.message : "is not valid JSON");
  }
}

/** Gives each value the name of its place, such as `test.f1[0]`. A bare value is `value`. */
export function flatten(results: unknown): Metrics {
  const found: [string, Metrics[string]][] = [];
  const visit = (value: unknown, name: string, depth: number) => {
    if (depth > maxDepth) throw new BadResults(`is nested over the limit of ${maxDepth} levels`);
    if (name.length > maxNameLength) {
      throw new BadResults(`has a name over the limit of ${maxNameLength} characters`);
    }
    if (found.length >= maxValues)
      throw new BadResults(`holds over the limit of ${maxValues} values`);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, `${name}[${index}]`, depth + 1);
    } else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Object.entries(value)) visit(item, member(name, key), depth + 1);
    } else {
      const overflowed = typeof value === "number" && !Number.isFinite(value);
      found.push([name || "value", overflowed ? `${value}` : (value as Metrics[string])]);
    }
  };
  visit(results, "", 0);
  return Object.fromEntries(found);
}

function member(parent: string, key: string): string {
  if (!/^[^.[\]]+$/.test(key) || key === "__proto__") return `${parent}[${JSON.stringify(key)}]`;
  return parent ? `${parent}.${key}` : key;
}

/** The last match of each pattern. A pattern that finds nothing gives no metric. */
export function matchMetrics(patterns: Record<string, string>, output: string): Metrics {
  const found: Metrics = {};
  for (const [name, pattern] of Object.entries(patterns)) {
    const matcher = RE2JS.compile(pattern, RE2JS.MULTILINE).matcher(output);
    while (matcher.find()) found[name] = asNumber(matcher.group(1) ?? "");
  }
  return found;
}

/** The number that some text spells, or else the text. */
export function asNumber(text: string): number | string {
  const trimmed = text.trim();
  return trimmed !== "" && Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
}
