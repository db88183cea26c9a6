import type { ExperimentOutput, Row } from "../../../catalog/experiment-output.js";
import { seededRandom } from "../../../catalog/random.js";
import { groupBy, meanOf } from "../../../report/grouping.js";
import { flatten } from "../../metrics.js";
import { type Evidence, partsOfReport } from "./evidence.js";
import { ledgerCounts } from "./ledger.js";
import { modelMention } from "./model-names.js";
import { resamples, valuesOf } from "./statistics.js";
import { numbersIn, relationToP, standsFor, type WrittenNumber } from "./written-numbers.js";

type Results = ExperimentOutput["results"];

/**
 * Traces the report's numbers to the results, and the results to the raw rows. `reanalyze` runs
 * the analysis on other rows, and gives null if it cannot take them.
 */
export async function checkNumbers(
  evidence: Evidence,
  reanalyze: (rows: Row[]) => Promise<Results | null>,
): Promise<string[]> {
  const { method, rest } = partsOfReport(evidence);
  const known = knownNumbers(evidence);
  const results = numbersOf(evidence.output.results);
  const keysFor = (number: WrittenNumber) =>
    [...results].filter(([, value]) => standsFor(number, value)).map(([key]) => key);
  const unknownIn = (text: string) =>
    statedIn(text, evidence).filter((number) => !known.some((it) => standsFor(number, it)));
  const [parameters, outcomes] = [unknownIn(method), unknownIn(rest)];

  const problems = [...checkMeans(evidence)];
  for (const { text } of [...parameters, ...outcomes].filter((it) => keysFor(it).length === 0)) {
    problems.push(`The report states ${text}, which is in neither results.json nor the plan.`);
  }

  // To write a number into results.json does not make it a measurement. A count may stand still.
  const declared = new Set(parameters.flatMap(keysFor));
  const unproved = outcomes
    .filter(({ step, isPercent }) => step < 1 || isPercent)
    .map((number) => ({ text: number.text, keys: keysFor(number) }))
    .filter(({ keys }) => keys.length > 0 && !keys.some((key) => declared.has(key)));
  const other = unproved.length > 0 && (await reanalyze(disturbed(evidence)));
  if (!other) return problems;
  const after = numbersOf(other);
  for (const { text, keys } of unproved) {
    const values = keys.map((key) => results.get(key));
    const isBound = values.some((value) => value === 0 || value === 1);
    if (isBound || keys.some((key, index) => after.get(key) !== values[index])) continue;
    problems.push(
      `The report states ${text} as a result, but ${keys[0]} stays the same when the rows change. ` +
        "Compute it from them or, if it is a parameter, state it under Method.",
    );
  }
  return problems;
}

function numbersOf(results: Results): Map<string, number> {
  const entries = Object.entries(flatten(results));
  return new Map(entries.filter((it): it is [string, number] => typeof it[1] === "number"));
}

/** Each once, and without p-values, which the check of significance holds to a higher standard. */
function statedIn(text: string, { calls }: Evidence): WrittenNumber[] {
  const nameless = Object.values(calls)
    .flatMap(Object.keys)
    .reduce((rest, model) => rest.replaceAll(model, "model"), text)
    .replace(modelMention, "model");
  const numbers = numbersIn(nameless).filter((number) => !relationToP(number));
  return [...groupBy(numbers, (it) => `${it.text} ${it.isPercent}`).values()].map(([it]) => it);
}

/** Rows of the same shape, in which every measurement has moved. */
function disturbed({ plan, output }: Evidence): Row[] {
  const random = seededRandom("disturbed");
  const metrics = plan.metrics.map(({ name }) => name);
  return [...groupBy(output.rows, ({ arm }) => arm).values()].flatMap((rows) =>
    rows.map(({ sample }) => {
      // Copies of one row also move any share that is counted from labels.
      const entries = Object.entries(rows[0]).map(([key, value]) => {
        const isMeasured = metrics.includes(key) || !Number.isInteger(value);
        if (typeof value !== "number" || !isMeasured) return [key, value];
        return [key, value * (1 - random() / 2) + random() / 4];
      });
      return { ...Object.fromEntries(entries), sample };
    }),
  );
}

function* checkMeans({ plan, output }: Evidence): Generator<string> {
  for (const { name: arm } of plan.arms) {
    const stated = output.results.means[arm] ?? {};
    for (const metric of new Set([...plan.metrics.map((it) => it.name), ...Object.keys(stated)])) {
      const mean = meanOf(valuesOf(output.rows, arm, metric), (value) => value);
      const said = stated[metric];
      if (said !== undefined && Math.abs(said - mean) <= 1e-4 * Math.abs(mean) + 1e-12) continue;
      yield `results.json has ${said ?? "nothing"} at means.${arm}.${metric}. The rows give ${mean}.`;
    }
  }
}

/** What the platform knows, or checks elsewhere. */
function knownNumbers(evidence: Evidence): number[] {
  const { plan, samples, output, effect } = evidence;
  const { alpha } = plan.test;
  const described = [...plan.arms, ...plan.metrics].map(({ description }) => description);
  const sizes = [samples, output.rows.length, plan.arms.length, alpha, 1 - alpha, resamples];
  return [
    ...plan.arms.flatMap(({ name }) => Object.values(output.results.means[name] ?? {})),
    ...output.claims.tests.map(({ p }) => p),
    ...numbersIn([plan.title, plan.design, ...described].join("\n")).map(({ value }) => value),
    ...ledgerCounts(evidence),
    ...sizes,
    effect.difference,
    ...effect.interval,
  ];
}
