import { digest } from "../../catalog/digest.js";
import type { ExperimentPlan } from "../../catalog/experiment-plan.js";
import contract from "./contract.md?raw";
import harness from "./run.py?raw";

/** An experiment's own files: text, by path. */
export type Code = ReadonlyMap<string, string>;

/** The rules that an experiment's code follows, in words for whoever writes it. */
export const experimentContract: string = contract;

/** The two files that an experiment must have. */
export const mainFile = "experiment.py";
export const analysisFile = "analyze.py";

/** Runs a whole experiment, at the scale of `$PILOT_MODE` and on `$SEED`. */
export const runCommand = "python3 run.py";

/** The platform's files, which lie beside the code and replace any of the same name. */
export function harnessFiles(plan: ExperimentPlan): Map<string, string> {
  return new Map([
    ["run.py", harness],
    ["plan.json", `${JSON.stringify(plan, null, 2)}\n`],
  ]);
}

export function codeHash(code: Code): string {
  return digest(Object.fromEntries(code));
}
