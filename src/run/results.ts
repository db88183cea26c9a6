import { InputError } from "../catalog/input-error.js";
import { shownPath } from "../catalog/text-file.js";
import { type AgentComparison, compareAgents } from "../report/compare-agents.js";
import type { Results } from "../report/summary.js";
import { type Keep, Store } from "./store.js";

/** All that a results folder holds for its plan. `keep` says what to keep of each record. */
export async function readResults(folder: string, keep?: Keep): Promise<Results> {
  const store = new Store(folder);
  const plan = await store.plan();
  if (!plan) {
    throw new InputError(`${shownPath(folder)}: has no plan.json. Give the --out folder of a run.`);
  }
  return {
    plan,
    records: await store.records(plan, keep),
    selections: await store.selections(plan),
  };
}

/** Each agent of `results` against the agent of the same name in `baseline`, or else all there. */
export function compareRuns(results: Results, baseline: Results): AgentComparison[] {
  const recordsOf = ({ records }: Results, name: string) =>
    records.filter((it) => it.agent === name);
  return results.plan.agents.flatMap(({ name }) => {
    const namesakes = baseline.plan.agents.filter((it) => it.name === name);
    return (namesakes.length > 0 ? namesakes : baseline.plan.agents).flatMap((other) => {
      const otherName = other.name === name ? `${name} (baseline)` : other.name;
      const against = {
        name: otherName,
        reference: other.reference,
        records: recordsOf(baseline, other.name),
      };
      return compareAgents({ name, records: recordsOf(results, name) }, against) ?? [];
    });
  });
}
