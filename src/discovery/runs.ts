import { join } from "node:path";
import { type PilotMode, pilotModes } from "../catalog/experiment-plan.js";
import type { ExperimentRun } from "../catalog/experiment-run.js";
import { readRun } from "../kinds/discovery/run-folder.js";
import { sumOf } from "../report/grouping.js";
import { namesIn, type Project } from "./project.js";

/** A run's record, and where it lies. */
export interface PlacedRun {
  idea: string;
  attempt: number;
  mode: PilotMode;
  folder: string;
  run: ExperimentRun;
}

/** Every run that has ended, by idea, attempt and mode. Those of deleted ideas are included. */
export async function loadRuns({ paths }: Project): Promise<PlacedRun[]> {
  const runs: PlacedRun[] = [];
  for (const idea of namesIn(paths.runs)) {
    const attempts = namesIn(join(paths.runs, idea)).filter((name) => /^[1-9]\d*$/.test(name));
    for (const attempt of attempts.map(Number).sort((a, b) => a - b)) {
      for (const mode of pilotModes) {
        const folder = paths.run(idea, attempt, mode);
        const run = await readRun(folder);
        if (run) runs.push({ idea, attempt, mode, folder, run });
      }
    }
  }
  return runs;
}

export function costOf(runs: readonly PlacedRun[]): number {
  return sumOf(runs, ({ run }) => run.costUsd);
}

/** An idea's first completed run in the largest mode that has one. */
export function furthestRun(runs: readonly PlacedRun[], idea: string): PlacedRun | undefined {
  return runs
    .filter((it) => it.idea === idea && it.run.status === "completed")
    .sort((a, b) => pilotModes.indexOf(b.mode) - pilotModes.indexOf(a.mode))[0];
}
