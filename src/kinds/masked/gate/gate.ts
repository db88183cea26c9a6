import type { MaskedSpec } from "../../../catalog/masked-task.js";
import type { Task } from "../../../catalog/task.js";
import type { FunctionVerdict, Verdict } from "../../../catalog/verdict.js";
import type { Host } from "../../../sandbox/host.js";
import { maxScannedBytes } from "../../copies/readable.js";
import { concludeGate, needsMoreGpus } from "../../gate-verdict.js";
import type { GateOptions } from "../../kind.js";
import { openWorkspace, readSource, type Source } from "../workspace.js";
import { dynamicChecks, type Findings } from "./dynamic-checks.js";
import { describeLeak, type Leak, leakedGold } from "./leaked-gold.js";
import { placesOf } from "./places.js";
import { copiesInstalled, type Objection, sharedFiles } from "./reach.js";
import { staticChecks } from "./static-checks.js";
import { Trials } from "./trials.js";

/** A verdict and, as data, those of its reasons that a program can mend. */
export interface Examination {
  verdict: Verdict<MaskedSpec>;
  leaks: Leak[];
  /** Memorised numbers would pass for some function. */
  memorisable: boolean;
}

/** Decides whether a masked task can be merged. */
export async function examine(
  given: Task<MaskedSpec>,
  host: Host,
  options: GateOptions,
): Promise<Examination> {
  const task = options.record ? { ...given, gold: null } : given;
  const source = await readSource(task, host);
  const lacksGpu = await needsMoreGpus(task, host, options);
  const objections = await staticChecks(source);
  const ran = options.static || lacksGpu ? null : await run(source, host, options.fresh ?? false);
  objections.push(...(ran?.copies ?? []));

  const { gold } = ran ?? task;
  const leaks = gold ? await leakedGold(source, gold) : [];
  const reasons = [...(ran?.reasons ?? []), ...leaks.map(describeLeak)];

  const functions = (await placesOf(source)).map((place): FunctionVerdict => {
    const found = ran?.functions.get(place.id);
    const reasons = [
      ...objections.filter(({ id }) => id === place.id).map(({ reason }) => reason),
      ...(found?.reasons ?? (ran ? ["Not checked, since there is no gold to check it with."] : [])),
    ];
    const { executedBy = [], mutants = null } = found ?? {};
    return { ...place, accepted: reasons.length === 0, reasons, executedBy, mutants };
  });
  const notes = defenceNotes(source);
  const verdict = await concludeGate(task, options, { lacksGpu, ran, reasons, functions, notes });
  const memorisable = [...(ran?.functions.values() ?? [])].some((it) => it.memorisable);
  return { verdict, leaks, memorisable };
}

async function run(
  source: Source,
  host: Host,
  fresh: boolean,
): Promise<Findings & { copies: Objection[] }> {
  const workspace = await openWorkspace(source, host);
  host.progress(`${source.task.name}: looking for copies among the installed packages`);
  const copies = await copiesInstalled(workspace, fresh);
  const trials = new Trials(workspace, fresh);
  return { ...(await dynamicChecks(trials).finally(() => trials.close())), copies };
}

/** The defences that a task lacks. */
function defenceNotes(source: Source): string[] {
  const { unseeded } = source.task.spec;
  const unread = sharedFiles(source).filter(({ size }) => size > maxScannedBytes);
  const names = unread.slice(0, 5).map(({ path }) => path);
  return [
    unseeded && `SEED does not vary the inputs, so memorised numbers would pass: ${unseeded}`,
    unread.length > 0 && `Files over 16 MiB were not searched for answers: ${names.join(", ")}`,
  ].filter((note) => typeof note === "string");
}
