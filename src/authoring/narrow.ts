import type { MaskedSpec } from "../catalog/masked-task.js";
import type { Verdict } from "../catalog/verdict.js";
import { type Examination, examine } from "../kinds/masked/gate/gate.js";
import { inTaskFile } from "../kinds/masked/gate/leaked-gold.js";
import type { LeftOut } from "./candidates.js";
import { type Draft, saveDraft } from "./draft.js";

const maxRounds = 12;
const tightTolerance = 0.01;

/**
 * Gates a draft, mends what can be mended, and drops the functions that fail, until the rest pass.
 * The gate caches each run, so a later round costs little.
 */
export async function narrow(draft: Draft, leftOut: LeftOut[]): Promise<Verdict<MaskedSpec>> {
  for (let round = 1; ; round++) {
    const task = await saveDraft(draft);
    const found = await examine(task, draft.host, { record: true });
    const { verdict } = found;
    if (verdict.accepted || round === maxRounds) return verdict;
    if (hideGold(draft, found) || (await mendSeeds(draft, found))) continue;
    const rejected = verdict.functions.filter(({ accepted }) => !accepted);
    if (!verdict.gold || rejected.length === 0) return verdict;
    leftOut.push(...rejected.map(({ id, reasons }) => ({ id, reasons })));
    draft.spec.functions = draft.spec.functions.filter(
      ({ id }) => !rejected.some((it) => it.id === id),
    );
    if (draft.spec.functions.length === 0) return verdict;
  }
}

/** Leaves a file of the source out, and says why. */
export function exclude({ spec, notes }: Draft, path: string, why: string): void {
  spec.exclude.push(path.replace(/[\\*?()[\]{}!+@|]/g, "\\$&"));
  notes.push(`${path} is left out, because it ${why}.`);
}

/** A number in the paper is a published one. Any other file that holds gold is left out. */
function hideGold(draft: Draft, { leaks, verdict: { gold } }: Examination): boolean {
  const before = JSON.stringify(draft.spec);
  for (const { path, written, metric } of leaks) {
    if (path === draft.spec.paper) {
      for (const experiment of draft.spec.experiments) {
        const value = Number(gold?.experiments[`${experiment.id}`]?.metrics[metric]);
        if (!(Math.abs(Math.abs(value) / Number(written) - 1) < 0.001)) continue;
        const published = Math.sign(value) * Number(written);
        experiment.published = { ...experiment.published, [metric]: published };
      }
    } else if (!path.endsWith(".py") && path !== inTaskFile) {
      exclude(draft, path, "holds the results");
    }
  }
  return JSON.stringify(draft.spec) !== before;
}

/**
 * The defence of a fresh seed is given up only if no function can be had with it. Two seeds' numbers
 * may agree by chance, so a tighter tolerance is tried first, unless the author has chosen one.
 */
async function mendSeeds(draft: Draft, { memorisable, verdict }: Examination): Promise<boolean> {
  const { spec, host, notes } = draft;
  const isAccepted = ({ accepted }: { accepted: boolean }) => accepted;
  if (spec.unseeded || !memorisable || verdict.functions.some(isAccepted)) return false;
  if (spec.tolerance?.relative === undefined) {
    const tolerance = { ...spec.tolerance, relative: tightTolerance };
    const tighter = await saveDraft({ ...draft, spec: { ...spec, tolerance } });
    const again = await examine(tighter, host, { record: true });
    if (again.verdict.functions.some(isAccepted)) {
      spec.tolerance = tolerance;
      notes.push(`The tolerance is ${tightTolerance}: the default cannot tell all seeds apart.`);
      return true;
    }
  }
  spec.unseeded = "The public seed's numbers also pass on another seed.";
  notes.push('To keep the fresh seed, let "$SEED" vary the inputs and report more numbers.');
  return true;
}
