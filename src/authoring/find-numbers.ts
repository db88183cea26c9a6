import type { Metrics } from "../catalog/gold.js";
import { compareMetrics, roundingFloors } from "../kinds/compare.js";
import { matchMetrics } from "../kinds/metrics.js";

/** What one run of a command left behind. */
export interface Observation {
  output: string;
  /** Each JSON file that it wrote. */
  files: Map<string, Metrics>;
}

/** Where an experiment's numbers are, as `task.yml` says it. */
export interface Numbers {
  results?: string;
  metrics?: Record<string, string>;
  ignore: string[];
  /** Numbers, other than timings, that differ between runs with one seed. */
  unstable: string[];
  /** How many numbers are left to grade. */
  graded: number;
}

const NUMBER = String.raw`[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?`;
const NUMBERS = new RegExp(String.raw`(?<![\w.])${NUMBER}(?![\d.]*\.\d)`, "g");
const TIMING =
  /(^|[^a-z])(time|runtime|elapsed|took|sec(ond)?s?|duration|eta|speed|timestamp|ms)([^a-z]|$)/i;
const TIME_UNIT = /^\s*(m?s|secs?|seconds|min|it\/s|s\/it)\b/;
const NOISE = /Warning|\.py:\d|\d%\s*[|[]/;
const maxPatterns = 30;

/** Finds the numbers in runs of one command: two with one seed, and one with another. */
export function findNumbers(runs: [Observation, Observation, Observation]): Numbers | null {
  const written = [...runs[0].files.keys()]
    .filter((path) => runs.every(({ files }) => files.has(path)))
    .map((results) => ({ results, ...judge(runs.map(({ files }) => files.get(results) ?? {})) }))
    .filter(({ graded, unstable }) => graded + unstable.length > 0);
  const rank = ({ results, graded }: (typeof written)[number]) =>
    (/result|metric|score|eval/i.test(results) ? 1e6 : 0) + graded;
  const [best] = written
    .filter(({ results }) => !/config|args|param|option/i.test(results))
    .sort((a, b) => rank(b) - rank(a));
  if (best) return best;

  const patterns = patternsIn(runs[0].output);
  const { ignore, ...rest } = judge(runs.map(({ output }) => matchMetrics(patterns, output)));
  const kept = Object.entries(patterns).filter(([name]) => !ignore.includes(name));
  if (kept.length + rest.unstable.length === 0) return null;
  return { ...rest, metrics: Object.fromEntries(kept), ignore: [] };
}

function judge([first = {}, again = {}, other = {}]: Metrics[]): Numbers {
  // As close as the gate wants reruns to be.
  const close = { relative: 0.01, metrics: {}, ignore: [] };
  const differences = compareMetrics(first, again, close, roundingFloors(first));
  const isTiming = (metric: string) => TIMING.test(metric);
  const left = differences.filter(
    ({ metric, excess }) => excess > 1 || isTiming(metric) || !Object.hasOwn(other, metric),
  );
  const numbers = differences.filter(({ expected }) => typeof expected === "number");
  return {
    ignore: left.map(({ metric }) => metric),
    unstable: numbers.filter((it) => it.excess > 1 && !isTiming(it.metric)).map((it) => it.metric),
    graded: numbers.filter((it) => !left.includes(it)).length,
  };
}

/** A pattern for each labelled fraction near the end of some output. Whole numbers are mostly counts. */
export function patternsIn(output: string): Record<string, string> {
  const labels = new Map<string, string>();
  const lines = output.split("\n").slice(-2000);
  for (const line of lines.filter((it) => it.length <= 300 && !NOISE.test(it))) {
    let [before, from, label] = ["^", 0, ""];
    for (const { 0: number, index } of line.matchAll(NUMBERS)) {
      const between = line.slice(from, index);
      from = index + number.length;
      label = (between.match(/[A-Za-z][\w@-]*/g) ?? []).slice(-4).join("_").toLowerCase() || label;
      before += literal(between);
      if (label && /[.eE]/.test(number) && !TIME_UNIT.test(line.slice(from))) {
        const pattern = `${before}(${NUMBER})`;
        // The last line of a kind decides its place.
        labels.delete(pattern);
        labels.set(pattern, label);
      }
      before += String.raw`[-+.\de]+`;
    }
  }
  const patterns = new Map<string, string>();
  for (const [pattern, label] of [...labels].slice(-maxPatterns)) {
    let name = label;
    for (let count = 2; patterns.has(name); count++) name = `${label}_${count}`;
    patterns.set(name, pattern);
  }
  return Object.fromEntries(patterns);
}

/** Text as a pattern. Padding changes with a number's width, so any amount of it matches. */
function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, String.raw`\s*`);
}
