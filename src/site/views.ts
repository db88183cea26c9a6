import type { PlannedTask } from "../catalog/plan.js";
import { ratio, sumOf, tidy } from "../report/grouping.js";
import { scopeOf } from "../report/interval.js";
import { missingOf, type Score } from "../report/scores.js";
import { type AgentSummary, summarize } from "../report/summary.js";
import { type Pages, packAgentPages } from "./agent-pages.js";
import { BASELINE } from "./merged.js";
import type { Packs } from "./packs.js";
import type { AgentPage, Cell, Figures, Point, Ref, Row, SuiteInfo, View } from "./page-data.js";
import { type Place, rankAgents } from "./ranking.js";
import type { Source } from "./sources.js";

// Beyond these, the charts and the grid would make the first page heavy.
const maxFiguresBytes = 50_000;
const maxFiguresRows = 200;

const references: Record<string, string> = {
  noop: "Changes nothing: the baseline",
  gold: "Puts the original code back",
  mutant: "The original, with faults put in",
};

/** Ranks a suite as a whole and at each size of problem, and packs all that its pages show. */
export async function packSuite(
  source: Source,
  pages: Pages,
): Promise<{ info: SuiteInfo; view: View; places: Place[] }> {
  const { id, name, state, plan, records, clearedFlags } = source;
  const agents = summarize(source).agents.map(withoutVerifiersCost);
  const refs = await packAgentPages(source, agents, pages);
  const whole = new Map(agents.map((agent) => [agent.name, agent]));
  const context = { source, whole, refs, packs: pages.packs };
  const places = rankAgents(agents, records, clearedFlags);
  const view = await viewOf(places, context);
  const sizes = [...new Set(plan.attempts.map(({ masked }) => masked.length))].sort(
    (a, b) => a - b,
  );
  const byN: SuiteInfo["byN"] = [];
  for (const n of sizes.length > 1 ? sizes : []) {
    const attempts = plan.attempts.filter(({ masked }) => masked.length === n);
    const some = records.filter(({ masked }) => masked.length === n);
    // A flag at any size counts at every size.
    const narrowed = summarize({ plan: { ...plan, attempts }, records: some }).agents.map(
      (agent) => ({ ...agent, flags: whole.get(agent.name)?.flags ?? [] }),
    );
    const atSize = await viewOf(rankAgents(narrowed, some, clearedFlags), context);
    byN.push({ n, view: (await pages.packs.addAlone(atSize)).ref });
  }
  const { ref: all } = await pages.packs.addAlone(view);
  return { info: { id, name, state, all, byN }, view, places };
}

/** A verifier adds nothing to Pass@1, so its cost is not set against that score. */
function withoutVerifiersCost(agent: AgentSummary): AgentSummary {
  const usd = tidy(agent.spending.usd - sumOf(agent.verifiers, ({ costUsd }) => costUsd));
  const usdPerPass = ratio(usd, agent.counts.passed);
  return { ...agent, spending: { ...agent.spending, usd, usdPerPass } };
}

interface Context {
  source: Source;
  /** Each agent on the whole suite. */
  whole: Map<string, AgentSummary>;
  refs: Map<string, Ref<AgentPage>>;
  packs: Packs;
}

async function viewOf(places: Place[], { source, whole, refs, packs }: Context): Promise<View> {
  const agents = places.map(({ agent }) => agent);
  const posed = new Set(agents[0]?.byTask.map(({ task }) => task));
  const tasks = source.plan.tasks.filter(({ name }) => posed.has(name));
  const k = sharedK(places);
  const figures = await packs.addAlone(figuresOf(agents, tasks, whole));
  return {
    rows: places.flatMap((place) => {
      const page = refs.get(place.agent.name);
      return page ? rowOf(place, k, page) : [];
    }),
    tasks: tasks.length,
    problems: agents[0]?.problems ?? 0,
    graded: sumOf(agents, ({ counts }) => counts.passed + counts.failed),
    measuredAt: source.records.reduce<string | null>(
      (last, { finishedAt }) => (last && last > finishedAt ? last : finishedAt),
      null,
    ),
    scope: scopeOf(tasks.length),
    k,
    figures: figures.ref,
    figuresAreLarge: figures.bytes > maxFiguresBytes || places.length > maxFiguresRows,
  };
}

/** The largest k that every ranked agent has an estimate for. */
function sharedK(places: Place[]): number {
  const ranked = places.filter(({ rank }) => rank !== null);
  const scored = (ranked.length > 0 ? ranked : places).filter(({ agent }) => agent.estimates[1]);
  const ks = Object.keys(scored[0]?.agent.estimates ?? {}).map(Number);
  return Math.max(1, ...ks.filter((k) => scored.every(({ agent }) => agent.estimates[k])));
}

/** Six places are more than a page shows, but nearly all or nothing must not become it. */
function short(share: number): number {
  const rounded = Number(share.toFixed(6));
  return rounded === 0 || rounded === 1 ? share : rounded;
}

/** An agent's score is shown as a model's only if the model was called. */
function aboutAgent({ name, reference, model, spending, counts }: AgentSummary): string {
  if (reference) return references[name] ?? "A built-in script";
  if (model === undefined) return "No model";
  const hasRun = counts.passed + counts.failed > 0;
  const wasCalled = spending.usd > 0 || spending.tokens.input + spending.tokens.output > 0;
  return hasRun && !wasCalled ? `Names ${model}, but never called it` : model;
}

function rowOf({ agent, standing, rank, tied }: Place, k: number, page: Ref<AgentPage>): Row {
  const { counts, estimates } = agent;
  const missing = missingOf(counts);
  return {
    name: agent.name,
    about: aboutAgent(agent),
    standing,
    isBaseline: agent.reference && agent.name === BASELINE,
    rank,
    tied,
    score: estimates[1] ?? null,
    passAtK: missing === 0 ? (estimates[k]?.lower ?? null) : null,
    planned: counts.planned,
    missing,
    usdPerAttempt: ratio(agent.spending.usd, counts.planned - counts.notRun),
    page,
  };
}

/** A bound is no measurement, so a score with attempts missing is not drawn. */
function pointAt(x: number, score: Score | undefined): Point[] {
  if (!score || score.lower !== score.upper) return [];
  return [[x, short(score.lower), short(score.interval.low), short(score.interval.high)]];
}

function figuresOf(
  agents: AgentSummary[],
  tasks: PlannedTask[],
  whole: Map<string, AgentSummary>,
): Figures {
  return {
    tasks: tasks.map(({ name, seeded, private: hidden }) => ({ name, seeded, private: hidden })),
    agents: agents.map((agent) => {
      const byTask = new Map(agent.byTask.map((scores) => [scores.task, scores]));
      const cell = ({ name }: PlannedTask): Cell => {
        const scores = byTask.get(name);
        const score = scores?.passAtK[1];
        return [score === undefined ? null : short(score), scores ? missingOf(scores.counts) : 0];
      };
      const ks = missingOf(agent.counts) === 0 ? Object.entries(agent.estimates) : [];
      return {
        byN: (whole.get(agent.name)?.byN ?? []).flatMap((it) => pointAt(it.n, it.estimates[1])),
        byK: ks.flatMap(([k, score]) => pointAt(Number(k), score)),
        cells: tasks.map(cell),
      };
    }),
  };
}
