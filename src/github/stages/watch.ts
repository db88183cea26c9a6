import { setTimeout as sleep } from "node:timers/promises";
import { groupsOf } from "../../report/grouping.js";
import { code } from "../../report/markdown-text.js";
import { announce, footer } from "../announce.js";
import { fetchPlanned } from "../dossier.js";
import type { Job } from "../job.js";

const patienceMinutes = 5;
const pollMs = 10_000;

/**
 * Says so when no runner takes a class's shards, which GitHub would keep in its queue for a day
 * without a word. Only the queue can tell: a workflow's token may not list runners, and a scale set
 * at rest has none. The run goes on, since the runners may only be busy.
 */
export async function watch(job: Job): Promise<void> {
  for (;;) {
    const waiting = await unservedJobs(job);
    if (waiting.length === 0) return job.log("Runners have taken the shards.");
    const deadline = Date.now() - patienceMinutes * 60_000;
    const overdue = waiting.filter(({ created_at }) => Date.parse(created_at) < deadline);
    if (overdue.length > 0) return tell(job, [...new Set(overdue.flatMap((it) => it.labels))]);
    await sleep(pollMs);
  }
}

/** The jobs whose labels have brought no job of this run a runner yet. */
async function unservedJobs({ repository: { api, at }, event }: Job) {
  const request = { ...at, run_id: event.runId, per_page: 100 };
  const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRun, request);
  return groupsOf(jobs, ({ labels }) => labels.join())
    .filter((group) => !group.some(({ status }) => ["in_progress", "completed"].includes(status)))
    .flat();
}

async function tell(job: Job, labels: string[]): Promise<void> {
  const description = `No runner took a shard within ${patienceMinutes} minutes`;
  const advice = (shown: string[]) =>
    `The shards wait for a runner with the labels ${shown.join(", ")}. If it is only busy, the ` +
    "run goes on by itself. If there is none, a maintainer must cancel this run, correct " +
    "runners in lacuna.yml, and start a new one.";
  job.repository.warn(`${description}. ${advice(labels)}`);
  const { ticket } = await fetchPlanned(job);
  const text = `## ${description}\n\n${advice(labels.map(code))}\n\n${footer(job, ticket.head)}\n`;
  const stuck = ticket.shards.filter((it) => it.labels.every((label) => labels.includes(label)));
  const news = { state: "pending", description, text } as const;
  if (stuck.some((it) => it.attempts.length > 0)) await announce(job, ticket, "evaluation", news);
  if (stuck.some((it) => it.gates.length > 0)) await announce(job, ticket, "gate", news);
}
