import { stringify } from "csv-stringify/sync";
import { plainLine } from "../report/plain-text.js";
import type { Place } from "./ranking.js";
import type { Source } from "./sources.js";

type Value = string | number | boolean | null;

const agentColumns = {
  rank: ({ rank }) => rank,
  tied: ({ tied }) => tied,
  agent: ({ agent }) => agent.name,
  standing: ({ standing }) => standing,
  kind: ({ agent }) => agent.kind,
  model: ({ agent }) => agent.model ?? null,
  agentHash: ({ agent }) => agent.hash,
  passAt1: ({ agent }) => agent.passAtK[1] ?? null,
  intervalLow: ({ agent }) => agent.estimates[1]?.interval.low ?? null,
  intervalHigh: ({ agent }) => agent.estimates[1]?.interval.high ?? null,
  passed: ({ agent }) => agent.counts.passed,
  failed: ({ agent }) => agent.counts.failed,
  errors: ({ agent }) => agent.counts.errors,
  notRun: ({ agent }) => agent.counts.notRun,
  costUsd: ({ agent }) => agent.spending.usd,
  inputTokens: ({ agent }) => agent.spending.tokens.input,
  outputTokens: ({ agent }) => agent.spending.tokens.output,
} satisfies Record<string, (place: Place) => Value>;

function attemptRows(source: Source) {
  const agents = new Map(source.plan.agents.map((agent) => [agent.name, agent]));
  return source.records.map((record) => {
    const provenance = source.provenanceOf(record);
    return {
      key: record.key,
      agent: record.agent,
      reference: agents.get(record.agent)?.reference ?? false,
      model: agents.get(record.agent)?.model ?? null,
      task: record.task,
      n: record.masked.length,
      masked: record.masked.join(" "),
      attempt: record.attempt,
      outcome: record.outcome,
      signature: record.signature?.kind ?? null,
      flagged: record.flags.length > 0,
      costUsd: record.costUsd,
      agentSeconds: record.seconds.agent,
      finishedAt: record.finishedAt,
      agentHash: record.agentHash,
      taskHash: record.taskHash,
      hardware: record.machine?.hardware ?? null,
      commit: provenance?.commit ?? null,
      run: provenance?.run ?? null,
    };
  });
}

function csv(rows: Record<string, Value>[]): string {
  // Names repeat, and cleaning one is far slower than looking it up.
  const cleaned = new Map<string, string>();
  const clean = (text: string) => {
    if (/^[\w:.]*$/.test(text)) return text;
    if (!cleaned.has(text)) cleaned.set(text, plainLine(text));
    return cleaned.get(text) ?? "";
  };
  return stringify(rows, {
    header: true,
    // Spreadsheets run a cell that starts like a formula, and some split cells at a semicolon.
    escape_formulas: true,
    quoted_match: ";",
    cast: { boolean: String, string: clean },
  });
}

/** The files that readers can download, by name. They cover the current suite. */
export function downloadsOf(source: Source | undefined, places: Place[]): Record<string, string> {
  const rowOf = (place: Place) =>
    Object.fromEntries(Object.entries(agentColumns).map(([name, of]) => [name, of(place)]));
  const agents = places.map((place) => ({
    ...rowOf(place),
    passAtK: place.agent.estimates,
    verifiers: place.agent.verifiers,
    byN: place.agent.byN.map(({ n, estimates }) => ({ n, passAt1: estimates[1] ?? null })),
    byTask: place.agent.byTask.map(({ task, passAtK, counts }) => {
      return { task, passAt1: passAtK[1] ?? null, ...counts };
    }),
  }));
  const attempts = source ? attemptRows(source) : [];
  const about = { format: 1, suite: source?.name ?? null, tasks: source?.plan.tasks ?? [] };
  return {
    "leaderboard.json": JSON.stringify({ ...about, agents }),
    "leaderboard.csv": csv(places.map(rowOf)),
    "attempts.json": JSON.stringify({ ...about, attempts }),
    "attempts.csv": csv(attempts),
  };
}
