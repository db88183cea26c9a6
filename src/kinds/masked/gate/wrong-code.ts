import type { MutantCounts } from "../../../catalog/verdict.js";
import { splitId } from "../../../python/function-id.js";
import { withQuantityMark } from "../../../python/instrument.js";
import { maskFunctions } from "../../../python/mask.js";
import { type Mutant, mutants, trivialBodies } from "../../../python/mutate.js";
import { leastShareCaught } from "../../gate-verdict.js";
import type { Reference } from "../reference.js";
import { uncompiled } from "./trace.js";
import type { Judgement, Trials } from "./trials.js";

const maxFinished = 24;
const maxTried = 48;
/** Drawing stops when a function right at the threshold would do as well, or as badly, this rarely. */
const clearAt = 0.05;

const moreTelling =
  "Report numbers that depend on it more directly, tighten the tolerance, or remove it from functions.";

export interface WrongCode {
  reasons: string[];
  mutants: MutantCounts | null;
}

/** Whether the experiments that grade a function tell it from wrong versions of itself. */
export async function checkWrongCode(
  trials: Trials,
  id: string,
  references: readonly Reference[],
): Promise<WrongCode> {
  const { file, name } = splitId(id);
  const original = trials.workspace.originals.get(file) ?? "";
  const judge = (source: string) => trials.judge({ files: new Map([[file, source]]) }, references);

  const stub = maskFunctions(original, [{ name, docstring: "original" }]);
  if ((await judge(stub)).result === "passed") {
    const remedy = "Let its exception through, or remove it from functions.";
    return rejected(`The experiments pass when it only raises NotImplementedError. ${remedy}`);
  }
  let trivialCaught = false;
  for (const { description, source } of trivialBodies(original, name)) {
    const { result } = await judge(source);
    if (result === "passed") {
      return rejected(`The experiments pass when its body is "${description}". ${moreTelling}`);
    }
    trivialCaught ||= result === "caught";
  }

  const all = mutants(original, name, "gate");
  const results = new Map<Mutant, Judgement["result"]>();
  const resultOf = async (mutant: Mutant) => {
    if (!results.has(mutant)) results.set(mutant, (await judge(mutant.source)).result);
    return results.get(mutant);
  };
  const reasons: string[] = [];
  for (const halvings of byOutput(all)) {
    const passed = await allThatPass(halvings, resultOf);
    if (passed[0] && (await changesANumber(trials, file, passed, references))) {
      reasons.push(
        `The experiments pass with an output halved (${passed[0].description}). ` +
          "Report a number that depends on that output's scale, such as its mean, with a tolerance that halving breaks.",
      );
      break;
    }
  }
  for (const mutant of all) {
    if (results.size >= maxTried || isClear(countsOf(results, all))) break;
    await resultOf(mutant);
  }

  const counts = countsOf(results, all);
  if (counts.finished === 0 && !trivialCaught) {
    reasons.push(
      `No wrong version of it ran to the end (${counts.crashed} of ${all.length} mutants crashed), so nothing shows that the numbers tell right from wrong. Remove it from functions.`,
    );
  } else if (counts.caught < leastShareCaught * counts.finished) {
    const missed = [...results].filter(([, result]) => result === "passed").slice(0, 3);
    reasons.push(
      `The experiments caught only ${counts.caught} of ${counts.finished} mutants that finished, and ${100 * leastShareCaught}% are needed. ` +
        `They missed ${missed.map(([{ description }]) => description).join("; ")}. ${moreTelling}`,
    );
  }
  return { reasons, mutants: counts };
}

function rejected(reason: string): WrongCode {
  return { reasons: [reason], mutants: null };
}

/** For each output, the mutants that halve it: one for each return statement, the last first. */
function byOutput(all: readonly Mutant[]): Mutant[][] {
  const halvings = all.toSorted((a, b) => (b.halves?.start ?? 0) - (a.halves?.start ?? 0));
  const outputs = new Set(halvings.flatMap(({ halves }) => halves?.output ?? []));
  return [...outputs].map((output) => halvings.filter(({ halves }) => halves?.output === output));
}

/** The mutants that pass, or none as soon as one is caught. */
async function allThatPass(
  group: readonly Mutant[],
  resultOf: (mutant: Mutant) => Promise<Judgement["result"] | undefined>,
): Promise<Mutant[]> {
  const passed: Mutant[] = [];
  for (const mutant of group) {
    const result = await resultOf(mutant);
    if (result === "caught") return [];
    if (result === "passed") passed.push(mutant);
  }
  return passed;
}

/** Halving is no fault in a flag, a label, a zero or a branch that never runs. */
async function changesANumber(
  trials: Trials,
  file: string,
  halvings: readonly Mutant[],
  references: readonly Reference[],
): Promise<boolean> {
  const sites = halvings.flatMap(({ halves }) => halves ?? []);
  const source = withQuantityMark(trials.workspace.originals.get(file) ?? "", sites, "number");
  for (const { experiment, seed } of references) {
    const files = new Map([[file, source]]);
    const run = { experiment, seed, files, env: uncompiled, probed: true };
    const outcome = await trials.attempt(run);
    if ("failure" in outcome || outcome.marks.length > 0) return true;
  }
  return false;
}

function countsOf(results: Map<Mutant, Judgement["result"]>, all: Mutant[]): MutantCounts {
  const count = (wanted: string) => [...results.values()].filter((it) => it === wanted).length;
  return {
    finished: results.size - count("crashed"),
    caught: count("caught"),
    crashed: count("crashed"),
    notRun: all.length - results.size,
  };
}

function isClear({ finished, caught }: MutantCounts): boolean {
  const asWell = atLeast(caught, finished, leastShareCaught);
  const asBadly = atLeast(finished - caught, finished, 1 - leastShareCaught);
  // A rejection costs its author more than a few runs cost us, so it needs stronger evidence.
  return finished >= maxFinished || asWell < clearAt || asBadly < clearAt / 10;
}

/** The chance of `wins` or more in `draws`. */
function atLeast(wins: number, draws: number, chance: number): number {
  let term = (1 - chance) ** draws;
  let below = 0;
  for (let k = 0; k < wins; k++) {
    below += term;
    term *= ((draws - k) / (k + 1)) * (chance / (1 - chance));
  }
  return 1 - below;
}
