import { type Agent, judgeModelOf, modelsOf } from "../catalog/agent.js";
import type { Plan } from "../catalog/plan.js";
import type { Settings } from "../catalog/settings.js";
import { groupBy, groupsOf, sumOf, tidy } from "../report/grouping.js";
import { plannedSelections } from "./selections.js";

/** What a results folder already holds of a plan. */
export interface Done {
  /** The keys of attempts that have a current grade, and of choices that are made. */
  settled: ReadonlySet<string>;
  /** The keys of attempts whose work is saved. Grading it again calls no model. */
  submitted: ReadonlySet<string>;
  /** All that the folder has spent. */
  spentUsd: number;
}

/** What is left of a plan, for one agent or for all. */
export interface Remainder {
  attempts: number;
  done: number;
  toRegrade: number;
  toRun: number;
  /** Verifiers' choices that are still to be made. */
  toSelect: number;
  /** If every attempt and every judge spends its whole limit. */
  limitsUsd: number;
  /** With the spare for tries after errors, as far as the ceiling allows. A run stops here. */
  mostUsd: number;
}

export interface Estimate extends Remainder {
  agents: (Remainder & { name: string; models: string[] })[];
  /** How many problems each task has of each size. */
  problems: { task: string; n: number; count: number }[];
  spentUsd: number;
  /** What is left of `ceilings.evaluationUsd`. Below `limitsUsd`, attempts may go missing. */
  ceilingLeftUsd: number;
}

/**
 * A try after an error has the agent's whole limit, or the fault would lower its score. Such tries
 * are paid from what other attempts leave, and from one spare limit for this many attempts.
 */
const attemptsPerSpare = 10;

const nothingDone: Done = { settled: new Set(), submitted: new Set(), spentUsd: 0 };

/** What a plan, or a shard of one, still needs, and the most that it can cost. */
export function estimate(
  plan: Plan,
  agents: Agent[],
  { prices, ceilings }: Settings,
  done: Done = nothingDone,
): Estimate {
  const ceilingLeftUsd = tidy(Math.max(0, ceilings.evaluationUsd - done.spentUsd));
  const isFree = (model: string) => {
    const price = Object.hasOwn(prices, model) ? prices[model] : undefined;
    return price && !(price.input || price.output || price.cachedInput || price.cacheWrite);
  };
  const attemptsOf = groupBy(plan.attempts, ({ agent }) => agent);
  const open = plannedSelections(plan).filter(({ key }) => !done.settled.has(key));
  const choicesOf = groupBy(open, ({ agent }) => agent);

  const rows = agents.map((agent) => {
    const attempts = attemptsOf.get(agent.name) ?? [];
    const left = attempts.filter(({ key }) => !done.settled.has(key));
    const toRun = left.filter(({ key }) => !done.submitted.has(key)).length;
    const choices = choicesOf.get(agent.name) ?? [];
    const judged = choices.filter(({ verifier }) => verifier === "judge").length;
    const [models, judge] = [modelsOf(agent), judgeModelOf(agent)];
    const limitUsd = models.every(isFree) ? 0 : agent.spec.limits.usd;
    const spareUsd = Math.ceil(toRun / attemptsPerSpare) * limitUsd;
    const judgesUsd =
      judge && !isFree(judge) ? judged * (agent.spec.verifiers?.judge?.usd ?? 0) : 0;
    return {
      name: agent.name,
      models: [...new Set(judge && judged > 0 ? [...models, judge] : models)],
      attempts: attempts.length,
      done: attempts.length - left.length,
      toRegrade: left.length - toRun,
      toRun,
      toSelect: choices.length,
      limitsUsd: tidy(toRun * limitUsd + judgesUsd),
      mostUsd: tidy(Math.min(toRun * limitUsd + spareUsd + judgesUsd, ceilingLeftUsd)),
    };
  });
  const total = (field: keyof Remainder) => tidy(sumOf(rows, (row) => row[field]));
  return {
    agents: rows,
    problems: groupsOf(plan.attempts, ({ task, masked }) => `${masked.length} ${task}`).map(
      (group) => ({
        task: group[0].task,
        n: group[0].masked.length,
        count: new Set(group.map(({ masked }) => JSON.stringify(masked))).size,
      }),
    ),
    attempts: total("attempts"),
    done: total("done"),
    toRegrade: total("toRegrade"),
    toRun: total("toRun"),
    toSelect: total("toSelect"),
    limitsUsd: total("limitsUsd"),
    mostUsd: Math.min(total("mostUsd"), ceilingLeftUsd),
    spentUsd: tidy(done.spentUsd),
    ceilingLeftUsd,
  };
}
