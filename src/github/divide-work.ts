import { type Agent, modelsOf } from "../catalog/agent.js";
import { digest } from "../catalog/digest.js";
import { InputError } from "../catalog/input-error.js";
import type { Plan, PlannedAttempt } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Settings } from "../catalog/settings.js";
import type { Task } from "../catalog/task.js";
import {
  launchesMachines,
  type RunIdentity,
  type RunnerClassName,
  runnerClass,
  runnerClassFor,
  runnerLabels,
} from "../fleet/fleet.js";
import { kindOf } from "../kinds/kinds.js";
import { isGraded } from "../report/attempts.js";
import { groupBy, groupsOf, meanOf, sumOf, tidy } from "../report/grouping.js";
import { dollars } from "../report/wording.js";
import { type Done, estimate } from "../run/estimate.js";
import type { Lineup } from "../run/plan.js";
import { plannedSelections } from "../run/selections.js";
import { cutIntoShards, type Piece, shareCeiling } from "../run/shards.js";
import type { Store } from "../run/store.js";
import type { Shard } from "./ticket.js";

/** A piece of what is left to do. */
export interface Chore extends Piece {
  runnerClass: RunnerClassName;
  /** All of an agent's attempts at one problem, since a verifier chooses among them. */
  attempts: string[];
  /** How many of those have no grade. */
  missing: number;
  gates: string[];
  /** If every attempt spends its whole limit. */
  limitsUsd: number;
  /** With their part of the spare for tries after errors. */
  mostUsd: number;
}

export interface Backlog {
  settings: Settings;
  lineup: Lineup | null;
  plan: Plan;
  store: Store;
  /** The plan's own records so far. */
  records: AttemptRecord[];
  /** Any others that tell how long attempts take. */
  history: AttemptRecord[];
  gates: Task[];
}

// Guesses, for what has never been measured.
const modelAgentSeconds = 300;
const scriptSeconds = 5;
const runsPerAttempt = 2;
const gateRunsPerFunction = 30;

/** What is missing of a plan, and the gates to run. */
export function listChores(backlog: Backlog): Chore[] {
  const { settings } = backlog;
  const gates = backlog.gates.map((task) => ({
    ...placeOf(task, settings),
    seconds: goldSeconds(task) * gateRunsPerFunction * kindOf(task).problems(task, 1).length,
    attempts: [],
    missing: 0,
    gates: [task.name],
    limitsUsd: 0,
    mostUsd: 0,
  }));
  return [...openProblems(backlog), ...gates];
}

function openProblems(backlog: Backlog): Chore[] {
  const { settings, lineup, plan, records, history } = backlog;
  const agents = new Map(lineup?.agents.map((it) => [it.name, it]));
  const tasks = new Map(lineup?.tasks.map((it) => [it.name, it]));
  const done = doneOf(backlog);
  const secondsFor = estimator([...history, ...records]);
  const whole = estimate(plan, lineup?.agents ?? [], settings, done);
  const withSpare = whole.limitsUsd > 0 ? whole.mostUsd / whole.limitsUsd : 0;
  const problem = (it: PlannedAttempt) => JSON.stringify([it.agent, it.task, it.masked]);
  return groupsOf(plan.attempts, problem).flatMap((attempts) => {
    const [agent, task] = [agents.get(attempts[0].agent), tasks.get(attempts[0].task)];
    if (!agent || !task) return [];
    const left = estimate({ ...plan, attempts }, [agent], settings, done);
    const missing = left.attempts - left.done;
    if (missing + left.toSelect === 0) return [];
    return {
      ...placeOf(task, settings),
      seconds: Math.max(missing, 1) * secondsFor(agent, task),
      attempts: attempts.map(({ key }) => key),
      missing,
      gates: [],
      limitsUsd: left.limitsUsd,
      mostUsd: left.limitsUsd * withSpare,
    };
  });
}

function doneOf({ plan, records, store }: Backlog): Done {
  const graded = new Set(records.filter(isGraded).map(({ key }) => key));
  const submitted = new Set(plan.attempts.map(({ key }) => key).filter((it) => store.hasWork(it)));
  // No artifact holds a private task's submissions, so no later run can choose among them.
  const isGone = (key: string) => graded.has(key) && !submitted.has(key);
  const closed = plannedSelections(plan).filter(
    ({ key, candidates }) => store.hasSelection(key) || candidates.some(isGone),
  );
  return { settled: new Set([...graded, ...closed.map(({ key }) => key)]), submitted, spentUsd: 0 };
}

function placeOf({ spec }: Task, settings: Settings) {
  return {
    runnerClass: runnerClassFor(spec.resources, settings),
    environment: digest(spec.environment),
  };
}

/** One run of every experiment. */
function goldSeconds(task: Task): number {
  return 1 + (kindOf(task).goldSeconds(task) ?? 29);
}

/** An attempt's length: this agent's mean on the task, or else a guess. */
function estimator(records: AttemptRecord[]) {
  const pairs = groupBy(records.filter(isGraded), ({ agent, task }) => `${agent}/${task}`);
  const lengthOf = ({ seconds }: AttemptRecord) => seconds.agent + seconds.grading;
  const means = new Map([...pairs].map(([pair, group]) => [pair, meanOf(group, lengthOf)]));
  return (agent: Agent, task: Task) => {
    const thinking = modelsOf(agent).length > 0 ? modelAgentSeconds : scriptSeconds;
    const guess = Math.min(thinking, agent.spec.limits.time) + runsPerAttempt * goldSeconds(task);
    return means.get(`${agent.name}/${task.name}`) ?? guess;
  };
}

/** The most that chores may cost: what they could spend, as far as the ceiling has room. */
export function allowance(chores: Chore[], { ceilings }: Settings, spentUsd: number): number {
  const wanted = sumOf(chores, ({ mostUsd }) => mostUsd);
  const left = ceilings.evaluationUsd - spentUsd;
  if (left > 0 || wanted === 0) return tidy(Math.max(0, Math.min(left, wanted)));
  throw new InputError(
    `lacuna.yml: ceilings.evaluationUsd: earlier runs have spent ${dollars(spentUsd)}, ` +
      "which leaves nothing. A maintainer can raise it.",
  );
}

/** Deals chores out to shards, each with its runners and its part of what may still be spent. */
export function divideWork(chores: Chore[], usd: number, settings: Settings, run: RunIdentity) {
  const groups = cutIntoShards(chores, (name) => runnerClass(name, settings).maxRunners);
  const shares = shareCeiling(
    usd,
    groups.map((group) => sumOf(group, ({ mostUsd }) => mostUsd)),
  );
  return groups.map((group, index): Shard => {
    const name = group[0]?.runnerClass ?? "cpu";
    return {
      ...asOneShard(group, shares[index] ?? 0),
      id: `${name}-${index + 1}`,
      runnerClass: name,
      labels: runnerLabels(name, run, settings),
      launched: launchesMachines(settings, [name]),
    };
  });
}

/** Chores for the machine that planned them. */
export function asOneShard(chores: Chore[], ceilingUsd: number): Shard {
  return {
    id: "local-1",
    runnerClass: "cpu",
    labels: [],
    launched: false,
    attempts: chores.flatMap(({ attempts }) => attempts),
    gates: chores.flatMap(({ gates }) => gates),
    ceilingUsd,
  };
}
