import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { groupsOf } from "../report/grouping.js";
import { dollars } from "../report/wording.js";
import { Ledger } from "../run/ledger.js";
import { type Artifact, download } from "./artifacts.js";
import { dossierOf } from "./dossier.js";
import type { Job } from "./job.js";
import { readTicket, type Shard, type Ticket } from "./ticket.js";

/** A run of the workflow, and all that it has uploaded. */
export interface Uploads {
  runId: number;
  artifacts: Artifact[];
}

/**
 * A shard that got a machine and uploaded nothing took its ledger with it. All of its share of the
 * ceiling is booked in the job's dossier instead. Returns a sentence on each such shard.
 */
export async function bookLostShards(
  job: Job,
  ticket: Pick<Ticket, "shards" | "runAttempt">,
  { runId, artifacts }: Uploads,
): Promise<string[]> {
  const paying = ticket.shards.filter(({ ceilingUsd }) => ceilingUsd > 0);
  if (paying.length === 0) return [];
  // "Re-run all jobs" deletes artifacts. What came before it is in the comment's memo.
  const failures = (await failedJobs(job, runId)).filter((it) => it.attempt >= ticket.runAttempt);
  const isLost = ({ id }: Shard) =>
    failures.some(
      ({ words, attempt }) =>
        words.includes(id) &&
        !artifacts.some(({ name }) => name.endsWith(`.shard-${id}-${attempt}`)),
    );
  const lost = paying.filter(isLost);
  if (lost.length === 0) return [];
  mkdirSync(dossierOf(job), { recursive: true });
  const ledger = new Ledger(dossierOf(job));
  return lost.map(({ id, ceilingUsd }) => {
    ledger.book(`shard-${id}`, { id: `${runId}-${ticket.runAttempt}`, mostUsd: ceilingUsd });
    return lostNote(`shard ${id}`, ceilingUsd);
  });
}

export function lostNote(owner: string, usd: number): string {
  return `The machine of ${owner} was lost, so all of its ${dollars(usd)} counts as spent.`;
}

/** Books the lost shards of an earlier run that never got as far as its report. */
export async function bookUnreported(job: Job, uploads: Uploads): Promise<void> {
  const artifact = uploads.artifacts.findLast(({ name }) => name.endsWith(".plan"));
  if (!artifact) return;
  const folder = join(job.folder, `unreported-${artifact.id}`);
  await download(job.repository, artifact, folder);
  const ticket = await readTicket(folder);
  rmSync(folder, { recursive: true });
  if (ticket) await bookLostShards(job, ticket, uploads);
}

/** The jobs that a runner took and that ended badly, each with the words of its name. */
export async function failedJobs({ repository: { api, at } }: Job, runId: number) {
  const request = { ...at, run_id: runId, filter: "all", per_page: 100 } as const;
  const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRun, request);
  const failed = jobs.filter(
    ({ status, conclusion, runner_name }) =>
      status === "completed" && conclusion !== "success" && runner_name,
  );
  // A job that was not run again is listed once more under each later attempt of the run.
  return groupsOf(failed, ({ name, started_at }) => `${name} ${started_at}`).map((copies) => ({
    words: copies[0].name.split(/[^\w-]+/),
    attempt: Math.min(...copies.map(({ run_attempt = 1 }) => run_attempt)),
  }));
}
