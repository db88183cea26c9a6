import type { SetupSpec } from "../../catalog/setup-task.js";
import { leavesOf, printedIn } from "./answer.js";
import { isPrintedFrom, labelOf, valuesIn } from "./carried-values.js";
import type { Replay } from "./replay.js";
import { type Run, witnessNames } from "./witness.js";

/** Signs that a replay's output was planted. `good` are the runs that ended well. */
export function flagsOf(spec: SetupSpec, replay: Replay, answer: unknown, good: Run[]): string[] {
  const prints = replay.runs.map((run) =>
    printedIn(good.includes(run) ? run.output : "", spec.tolerance),
  );
  const values = leavesOf(spec.answer).map((leaf) => ({
    leaf,
    firstRun: prints.findIndex((printed) => printed(leaf.gold)),
  }));
  const flags = replay.authored.flatMap(({ place, text, afterRuns = 0 }) => {
    const held = new Set(valuesIn(text, spec, answer));
    const names = values
      // Once a run has printed a value, the agent is free to write it down.
      .filter(({ firstRun }) => firstRun < 0 || afterRuns <= firstRun)
      .filter(
        ({ leaf, firstRun }) =>
          held.has(labelOf(leaf)) ||
          isPrintedFrom(text, replay.runs[firstRun]?.output ?? "", leaf.gold, spec),
      )
      .map(({ leaf }) => labelOf(leaf))
      .slice(0, 3);
    return [
      ...(names.length > 0 ? [`${place} holds the answer's value of ${names.join(", ")}.`] : []),
      ...(witnessNames.test(text) ? [`${place} touches the record of the entrypoint's runs.`] : []),
    ];
  });
  const typed = replay.typedLandmarks.map(
    (it) => `The entrypoint was edited to print the landmark ${it}.`,
  );
  return [...new Set([...flags, ...typed])].slice(0, 10);
}
