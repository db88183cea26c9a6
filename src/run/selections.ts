import type { Agent } from "../catalog/agent.js";
import { digest } from "../catalog/digest.js";
import type { Plan, PlannedAgent } from "../catalog/plan.js";
import type { Selection } from "../catalog/record.js";
import { groupBy } from "../report/grouping.js";

/** A choice that a plan calls for: one verifier, among one agent's first k attempts at a problem. */
export interface PlannedSelection extends Pick<Selection, "verifier" | "candidates"> {
  key: string;
  agent: string;
  task: string;
  masked: string[];
}

/** An agent's verifiers, as a plan with this many attempts at each problem lists them. */
export function plannedVerifiers(agent: Agent, attempts: number): PlannedAgent["selectors"] {
  const verifiers = (["judge", "agreement"] as const).flatMap((verifier) => {
    const spec = agent.spec.verifiers?.[verifier];
    const k = Math.min(spec?.k ?? attempts, attempts);
    return spec && k > 1 ? { verifier, k, hash: digest({ ...spec, k }) } : [];
  });
  return verifiers.length > 0 ? verifiers : undefined;
}

/** The choices of a plan. A shard has those whose candidates are all its own. */
export function plannedSelections({ agents, tasks, attempts }: Plan): PlannedSelection[] {
  const verifiersOf = new Map(agents.map(({ name, selectors = [] }) => [name, selectors]));
  // Verifiers compare functions, which only masked tasks have.
  const maskedTasks = new Set(
    tasks.filter(({ kind }) => kind === "masked").map(({ name }) => name),
  );
  const verified = attempts.filter(
    (it) => verifiersOf.get(it.agent)?.length && maskedTasks.has(it.task),
  );
  const problems = groupBy(verified, (it) => JSON.stringify([it.agent, it.task, it.masked]));
  return [...problems.values()].flatMap((problem) => {
    const [{ agent, task, masked }] = problem;
    const inOrder = problem.toSorted((a, b) => a.attempt - b.attempt);
    return (verifiersOf.get(agent) ?? []).flatMap(({ verifier, k, hash }) => {
      const candidates = inOrder.filter(({ attempt }) => attempt <= k).map(({ key }) => key);
      if (candidates.length < k) return [];
      return { key: digest(verifier, hash, candidates), verifier, candidates, agent, task, masked };
    });
  });
}
