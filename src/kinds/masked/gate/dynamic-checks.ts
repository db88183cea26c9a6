import type { Gold } from "../../../catalog/gold.js";
import type { FunctionVerdict } from "../../../catalog/verdict.js";
import { BrokenTask } from "../../kind.js";
import { withTwins } from "../targets.js";
import { goldMismatch, publishedMismatches } from "./check-gold.js";
import { type Baseline, goldOf, measureBaseline } from "./measure-gold.js";
import { checkDrawOrder, findDrawers } from "./randomness.js";
import type { Trials } from "./trials.js";
import { checkWrongCode } from "./wrong-code.js";

interface FunctionFindings extends Pick<FunctionVerdict, "reasons" | "executedBy" | "mutants"> {
  /** The public seed's numbers pass on another seed too. */
  memorisable?: boolean;
}

type Watched = Baseline & { drawers: string[] };

/** What running a task shows. Without gold, no function could be checked. */
export interface Findings {
  gold: Gold | null;
  /** Whether the committed gold would grade otherwise. */
  goldDiffers?: boolean;
  reasons: string[];
  functions: Map<string, FunctionFindings>;
}

/** Makes every check that runs the task's code. */
export async function dynamicChecks(trials: Trials): Promise<Findings> {
  const { task, host } = trials.workspace;
  const { experiments, functions, tolerance } = task.spec;
  host.progress(`${task.name}: running the original code`);
  const outcomes = await Promise.all(experiments.map((it) => watch(trials, it)));
  const broken = outcomes.filter((it) => typeof it === "string");
  if (broken.length > 0) return { gold: null, reasons: broken, functions: new Map() };

  const baselines = outcomes.filter((it) => typeof it !== "string");
  const gold = goldOf(trials, baselines);
  const mismatch = task.gold && goldMismatch(task.gold, gold, tolerance);
  const grading = baselines
    .map((baseline) => (mismatch ? baseline : withFloorsOf(task.gold, baseline)))
    .sort((a, b) => a.seconds - b.seconds);
  let done = 0;
  const checked = functions.map(async ({ id }) => {
    const findings = await checkFunction(trials, id, grading);
    host.progress(`${task.name}: ${++done} of ${functions.length} functions checked`);
    return [id, { ...findings, executedBy: gold.executedBy[id] ?? [] }] as const;
  });
  return {
    gold,
    goldDiffers: Boolean(mismatch),
    reasons: [...(mismatch ? [mismatch] : []), ...publishedMismatches(task.spec, gold)],
    functions: new Map(await Promise.all(checked)),
  };
}

/** An experiment's baseline, or why it has none. */
async function watch(
  trials: Trials,
  experiment: Baseline["experiment"],
): Promise<Watched | string> {
  try {
    const baseline = await measureBaseline(trials, experiment);
    return { ...baseline, drawers: await findDrawers(trials, baseline) };
  } catch (error) {
    if (error instanceof BrokenTask) return error.message;
    throw error;
  }
}

/** Submissions will be graded with the committed floors, so wrong code must fail with those. */
function withFloorsOf(committed: Gold | null, baseline: Watched): Watched {
  const floors = committed?.experiments[baseline.experiment.id]?.floors;
  return { ...baseline, floors: { ...baseline.floors, ...floors } };
}

async function checkFunction(
  trials: Trials,
  id: string,
  baselines: readonly Watched[],
): Promise<Omit<FunctionFindings, "executedBy">> {
  const grading = baselines.filter(({ executes }) => executes.includes(id));
  const [first] = grading;
  if (!first) {
    const reason =
      "No experiment executes it, so any body would pass. Add an experiment that calls it, or remove it from functions.";
    return { reasons: [reason], mutants: null };
  }
  const reasons: string[] = [];
  const repeated = first.repeatsOn.find((seed) =>
    grading.every(({ repeatsOn }) => repeatsOn.includes(seed)),
  );
  const memorisable = repeated !== undefined;
  if (memorisable) {
    const names = grading.map(({ experiment }) => experiment.id).join(", ");
    reasons.push(
      `The public seed's numbers also pass with SEED=${repeated} in ${names}, so memorised numbers would pass. ` +
        "Let SEED vary the inputs and report several numbers that follow them, or say under unseeded why it cannot.",
    );
  }
  for (const masked of withTwins(trials.workspace.task.spec, [id])) {
    const drawing = grading.filter(({ drawers }) => drawers.includes(masked));
    const reason = drawing.length > 0 && (await checkDrawOrder(trials, masked, drawing));
    if (reason) return { reasons: [...reasons, reason], mutants: null, memorisable };
  }
  const wrong = await checkWrongCode(trials, id, grading);
  return { ...wrong, reasons: [...reasons, ...wrong.reasons], memorisable };
}
