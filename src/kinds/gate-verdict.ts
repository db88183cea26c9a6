import { join } from "node:path";
import { writeStored } from "../catalog/stored-file.js";
import type { GoldOf, Task, TaskSpec } from "../catalog/task.js";
import type { Verdict } from "../catalog/verdict.js";
import type { Host } from "../sandbox/host.js";
import type { GateOptions } from "./kind.js";

/** The least share of a function's finished mutants that must be caught. */
export const leastShareCaught = 0.5;

/** What a gate's checks came to. */
interface Outcome<Spec extends TaskSpec> extends Pick<Verdict, "reasons" | "functions" | "unit"> {
  lacksGpu: boolean;
  /** Null if nothing was run. */
  ran: { gold: GoldOf<Spec> | null; goldDiffers?: boolean } | null;
  notes?: string[];
}

/** Whether a gate that was to run a task has to keep to the static checks, for want of GPUs. */
export async function needsMoreGpus(
  { spec: { resources } }: Task,
  host: Host,
  options: GateOptions,
): Promise<boolean> {
  if (options.static || resources.gpus === 0 || resources.cpuFallback) return false;
  return (await host.gpus.find()).pool.gpus.length < resources.gpus;
}

/** Records gold on request, and gives the verdict, with the gold that is to be handed back. */
export async function concludeGate<Spec extends TaskSpec>(
  task: Task<Spec>,
  options: GateOptions,
  outcome: Outcome<Spec>,
): Promise<Verdict<Spec>> {
  const { ran, reasons, functions, unit, notes = [] } = outcome;
  const measured = ran?.gold ?? null;
  if (measured && options.record) await writeStored(join(task.folder, "gold.json"), measured);
  const isCurrent = !options.record && task.gold?.taskHash === task.hash && !ran?.goldDiffers;
  return {
    task: task.name,
    private: task.spec.private,
    accepted: reasons.length === 0 && functions.every(({ accepted }) => accepted),
    staticOnly: !ran,
    unit,
    reasons,
    notes: [...runNotes(task, options, outcome), ...notes],
    functions,
    gold: isCurrent ? null : measured,
  };
}

/** What was and was not run, and what became of gold. */
function runNotes(
  { gold, hash }: Task,
  { record }: GateOptions,
  { lacksGpu, ran }: Outcome<TaskSpec>,
): string[] {
  if (!ran) {
    const why = lacksGpu
      ? "This machine lacks the GPUs that the task needs, so nothing"
      : "Nothing";
    return [`${why} was run or recorded. The full gate must pass before the task is merged.`];
  }
  if (!ran.gold) return [];
  if (record) return ["gold.json was written."];
  const remedy = "Run lacuna gate --record, or commit the gold that the gate hands back.";
  if (!gold) return [`There is no gold.json, so gold was measured. ${remedy}`];
  if (ran.goldDiffers || gold.taskHash === hash) return [];
  return [`gold.json still holds, but the task has changed since it was recorded. ${remedy}`];
}
