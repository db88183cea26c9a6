import type { Plan } from "../../catalog/plan.js";
import { type AgentComparison, compareAgents } from "../../report/compare-agents.js";
import { renderMarkdown } from "../../report/markdown.js";
import { code } from "../../report/markdown-text.js";
import { missingOf } from "../../report/scores.js";
import { type Results, type Summary, summarize } from "../../report/summary.js";
import { counted, percent } from "../../report/wording.js";
import { readResults } from "../../run/results.js";
import { plannedSelections } from "../../run/selections.js";
import { Store } from "../../run/store.js";
import { type Board, leaderOf, previousVersionOf } from "../../site/board.js";
import { announce, nothingTo, problemList } from "../announce.js";
import { artifactName, earlierArtifacts } from "../artifacts.js";
import { maxCommentChars } from "../comments.js";
import { absorb, adoptPlan, dossierOf, fetchPlanned, gather, readProblems } from "../dossier.js";
import { gateNews } from "../gate-news.js";
import { type Job, runUrl } from "../job.js";
import { bookLostShards } from "../lost-shards.js";
import { memoOf } from "../memo.js";
import { fetchBoard } from "../results-branch.js";
import { trackRot } from "../rot-issue.js";
import { openClone } from "../sources.js";
import { annotateCommit } from "../statuses.js";
import { type Ticket, writeTicket } from "../ticket.js";
import { annotationsOfVerdict, readJudgements } from "../verdicts.js";

/** The last job of a staged run: merges whatever the shards handed in, and says what it shows. */
export async function report(job: Job): Promise<void> {
  const { ticket, plan, folder, artifacts } = await fetchPlanned(job);
  // The newest results may be an overlapping run's, or be gone, so this run's own are always added.
  const own = artifacts.filter(({ name }) =>
    name.startsWith(artifactName(ticket.subject, "shard-")),
  );
  const earlier = await earlierArtifacts(job, ticket.subject);
  const others = earlier.filter(({ id }) => !own.some((it) => it.id === id));
  await gather(job, others);
  await absorb(job, folder);
  await gather(job, own);
  const lost = await bookLostShards(job, ticket, { runId: job.event.runId, artifacts });
  ticket.notes.push(...lost);
  await adoptPlan(job, plan, ticket.graders);
  await writeTicket(dossierOf(job), ticket);
  await conclude(job, ticket, plan, await fetchBoard(await openClone(job), job.folder));
}

/** Reports each topic that had work to do. Planning has reported the others. */
export async function conclude(job: Job, ticket: Ticket, plan: Plan, board: Board): Promise<void> {
  const has = (work: "attempts" | "gates") => ticket.shards.some((it) => it[work].length > 0);
  if (has("attempts")) await reportEvaluation(job, ticket, plan, board);
  if (has("gates")) await reportGates(job, ticket);
}

export async function reportEvaluation(job: Job, ticket: Ticket, plan: Plan, board: Board) {
  if (plan.attempts.length === 0) return announce(job, ticket, "evaluation", nothingTo.evaluation);
  const results = withFlagsCleared(await readResults(dossierOf(job)), ticket);
  const summary = summarize(results);
  const missing = missingOf(summary.counts);
  const gap = missing > 0 ? await explainGap(job, ticket) : [];
  const notes = [...gap, ...unmadeChoices(results), ...howToClear(summary), ...ticket.notes].join(
    "\n\n",
  );
  const table = renderMarkdown(summary, {
    comparisons: ticket.purpose === "backfill" ? [] : comparisons(results, board),
    commit: ticket.head,
    links: [{ label: "Records and trajectories", url: runUrl(job) }],
    maxChars: maxCommentChars - notes.length - 2,
  });
  const incomplete = `Incomplete: ${missing} of ${counted(summary.counts.planned, "attempt")} missing`;
  await announce(job, ticket, "evaluation", {
    state: missing > 0 ? "error" : "success",
    description: missing > 0 ? incomplete : scoresInBrief(summary),
    text: notes ? `${table}\n${notes}\n` : table,
    memo: memoOf(ticket, new Store(dossierOf(job)).ledger.totalUsd()),
  });
  const only = summary.agents.length === 1 && missing === 0 ? summary.agents[0] : undefined;
  job.output("complete", missing === 0);
  job.output("pass-at-1", only?.passAtK["1"] ?? "");
  job.output("scores", Object.fromEntries(summary.agents.map((it) => [it.name, it.passAtK])));
  job.output("cost-usd", summary.costUsd);
  if (missing > 0) job.fail(incomplete);
}

function withFlagsCleared(results: Results, { clearedFlags }: Ticket): Results {
  const records = results.records.map((record) =>
    clearedFlags[record.agent] === record.agentHash ? { ...record, flags: [] } : record,
  );
  return { ...results, records };
}

function unmadeChoices({ plan, selections = [] }: Results): string[] {
  const unmade = plannedSelections(plan).length - selections.length;
  return unmade > 0 ? [`Verifiers left ${counted(unmade, "choice")} unmade.`] : [];
}

function howToClear({ agents }: Summary): string[] {
  const flagged = agents.filter(({ flags }) => flags.length > 0).slice(0, 10);
  const entries = flagged.map(({ name, hash }) => code(`${JSON.stringify(name)}: "${hash}"`));
  const how = "A maintainer clears a flag under `clearedFlags` in `lacuna.yml`, with";
  return flagged.length > 0 ? [`${how} ${entries.join(", ")}.`] : [];
}

/** Each agent against its last merged version, or else against the leader. */
function comparisons({ plan, records }: Results, board: Board): AgentComparison[] {
  const leader = leaderOf(board);
  return plan.agents.flatMap((agent) => {
    const own = { name: agent.name, records: records.filter((it) => it.agent === agent.name) };
    const rivals = [previousVersionOf(board, agent), leader?.name === agent.name ? null : leader];
    return rivals.flatMap((rival) => (rival && compareAgents(own, rival)) ?? []).slice(0, 1);
  });
}

function scoresInBrief({ agents }: Summary): string {
  const scores = agents.map(({ name, passAtK, flags }) => {
    return `${name} ${percent(passAtK["1"])}${flags.length > 0 ? " (flagged)" : ""}`;
  });
  return `Pass@1: ${scores.join(", ")}`;
}

async function explainGap(job: Job, ticket: Ticket): Promise<string[]> {
  const problems = await readProblems(job, ticket);
  const how =
    'Start a new run to fill the gap. "Re-run all jobs" would delete what this one has measured.';
  return problems.length > 0 ? ["What stopped the run:", problemList(problems), how] : [how];
}

export async function reportGates(job: Job, ticket: Ticket): Promise<void> {
  if (ticket.tasks.length === 0) return announce(job, ticket, "gate", nothingTo.gate);
  const judgements = await readJudgements(dossierOf(job), ticket.gateKeys);
  const news = gateNews(job, ticket, judgements, await readProblems(job, ticket));
  await announce(job, ticket, "gate", news);
  if (ticket.purpose === "gate") await trackRot(job.repository, news);
  else {
    const verdicts = [...judgements.values()].map(({ verdict }) => verdict);
    await annotateCommit(job, ticket.head, verdicts.flatMap(annotationsOfVerdict));
  }
  job.output("accepted", news.state === "success");
  if (news.state !== "success") job.fail(news.description);
}
