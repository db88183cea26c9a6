import type { AttemptRecord } from "../catalog/record.js";
import { signatureLabels } from "../catalog/signature.js";
import { type Attempt, plannedAttempts, problemId } from "../report/attempts.js";
import { compareAgents } from "../report/compare-agents.js";
import { groupBy, groupsOf, sumOf } from "../report/grouping.js";
import { plainLine } from "../report/plain-text.js";
import type { AgentSummary } from "../report/summary.js";
import { badgePath } from "./badge.js";
import { BASELINE } from "./merged.js";
import type { Packs } from "./packs.js";
import type { AgentPage, AttemptLink, AttemptPage, CellPage, Ref } from "./page-data.js";
import type { Source } from "./sources.js";

const maxComparisons = 200;
const maxLine = 1000;

/** Where attempts are written. Suites share most of theirs, and each is written once. */
export interface Pages {
  packs: Packs;
  attempts: Map<string, Ref<AttemptPage>>;
}

const line = (text: string) => plainLine(text, maxLine);

/** Packs the page of each agent, of each of its tasks and of each of its attempts. */
export async function packAgentPages(
  source: Source,
  agents: AgentSummary[],
  pages: Pages,
): Promise<Map<string, Ref<AgentPage>>> {
  const attempts = groupBy(plannedAttempts(source.plan, source.records), ({ agent }) => agent);
  const records = groupBy(source.records, ({ agent }) => agent);
  const side = (name: string) => ({ name, records: records.get(name) ?? [] });
  const refs = new Map<string, Ref<AgentPage>>();
  for (const agent of agents) {
    const byTask = groupBy(attempts.get(agent.name) ?? [], ({ task }) => task);
    const tasks: AgentPage["tasks"] = [];
    for (const { task, estimates, counts } of agent.byTask) {
      const cell = await cellPage(source, byTask.get(task) ?? [], pages);
      tasks.push({
        name: task,
        score: estimates[1] ?? null,
        counts,
        attempts: await pages.packs.add(cell),
      });
    }
    const page: AgentPage = {
      hash: agent.hash,
      kind: agent.kind,
      versions: agent.reference ? null : source.versionsOf(agent.name),
      badge: source.state === "current" && !agent.reference ? badgePath(agent.name) : null,
      counts: agent.counts,
      usd: agent.spending.usd,
      overBaseline:
        agent.name === BASELINE ? null : compareAgents(side(agent.name), side(BASELINE)),
      flags: agent.flags.map(({ text, count }) => ({ text: line(text), count })),
      byAspect: agent.byAspect,
      verifiers: agent.verifiers,
      failures: failuresOf(agent),
      tasks,
    };
    refs.set(agent.name, await pages.packs.add(page));
  }
  return refs;
}

function failuresOf({ signatures, errorSignatures }: AgentSummary): AgentPage["failures"] {
  return groupsOf([...signatures, ...errorSignatures], ({ kind }) => kind)
    .map((alike) => ({
      label: signatureLabels[alike[0].kind],
      count: sumOf(alike, ({ count }) => count),
    }))
    .sort((a, b) => b.count - a.count);
}

async function cellPage(source: Source, attempts: Attempt[], pages: Pages): Promise<CellPage> {
  const problems: CellPage["problems"] = [];
  for (const group of groupsOf(attempts, ({ task, masked }) => problemId(task, masked))) {
    const links: AttemptLink[] = [];
    for (const { attempt, record } of group.sort((a, b) => a.attempt - b.attempt)) {
      links.push({ number: attempt, result: record ? await linkTo(record, source, pages) : null });
    }
    problems.push({ masked: group[0].masked, attempts: links });
  }
  problems.sort((a, b) => a.masked.length - b.masked.length);
  return { private: attempts.some((it) => it.private), problems };
}

async function linkTo(record: AttemptRecord, source: Source, { packs, attempts }: Pages) {
  const { key, outcome, signature } = record;
  const page = attempts.get(key) ?? (await packs.add(await attemptPage(record, source, packs)));
  attempts.set(key, page);
  return { key, outcome, label: signature ? signatureLabels[signature.kind] : "Passed", page };
}

async function attemptPage(
  record: AttemptRecord,
  source: Source,
  packs: Packs,
): Promise<AttemptPage> {
  const { costUsd, tokens, seconds, finishedAt, machine, signature } = record;
  const provenance = source.provenanceOf(record);
  const comparisons = record.comparisons
    .toSorted((a, b) => Number(a.within) - Number(b.within))
    .slice(0, maxComparisons);
  return {
    evidence: line(signature?.evidence ?? ""),
    fingerprint: line(signature?.fingerprint ?? ""),
    costUsd,
    tokens,
    seconds,
    finishedAt,
    machine,
    commit: provenance?.commit ?? null,
    run: provenance?.run ?? null,
    flags: record.flags.map(line),
    dropped: record.dropped.map(line),
    comparisons,
    comparisonsLeftOut: record.comparisons.length - comparisons.length,
    detail: await source.packDetail(record, packs),
  };
}
