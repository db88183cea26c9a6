import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../catalog/input-error.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import { readStored, writeStored } from "../catalog/stored-file.js";
import { copyFiles, mergeResults } from "../run/merge-results.js";
import { Store } from "../run/store.js";
import { type Artifact, artifactsOfRun, download } from "./artifacts.js";
import type { Job } from "./job.js";
import { readTicket, type Ticket } from "./ticket.js";

// A dossier is a results folder with a ticket and these shelves. Every artifact is one.
export const shelves = ["verdicts", "gold", "problems"];

const problemsSchema = z.object({
  format: z.literal(1),
  runId: z.int(),
  problems: z.array(z.string()),
});

/** Where a job keeps its dossier, unredacted. */
export function dossierOf({ folder }: Pick<Job, "folder">): string {
  return join(folder, "dossier");
}

/** Adds a later dossier to the job's own. `keys` limits the attempts that are taken. */
export async function absorb(job: Job, from: string, keys?: Set<string>): Promise<void> {
  const into = dossierOf(job);
  await mergeResults(from, into, keys);
  for (const shelf of shelves) copyFiles(join(from, shelf), join(into, shelf));
}

/** Adds artifacts to the job's dossier, oldest first. Returns their tickets. */
export async function gather(job: Job, artifacts: Artifact[]): Promise<Ticket[]> {
  const tickets: Ticket[] = [];
  for (const artifact of artifacts) {
    const folder = join(job.folder, `artifact-${artifact.id}`);
    await download(job.repository, artifact, folder);
    await absorb(job, folder);
    const ticket = await readTicket(folder);
    if (ticket) tickets.push(ticket);
    rmSync(folder, { recursive: true });
  }
  return tickets;
}

/** Downloads what this run's planning job uploaded. */
export async function fetchPlanned(job: Job) {
  const artifacts = await artifactsOfRun(job.repository, job.event.runId);
  const artifact = artifacts.findLast(({ name }) => /^lacuna-[\w-]+\.plan$/.test(name));
  const folder = join(job.folder, "planned");
  if (artifact) await download(job.repository, artifact, folder);
  const [ticket, plan] = [await readTicket(folder), await new Store(folder).plan()];
  if (ticket && plan) return { ticket, plan, folder, artifacts };
  throw new InputError("This run has no plan, or it has expired. Start a new run.");
}

/** Gives the dossier its plan, and returns the records. A grade on an older seed is dropped. */
export async function adoptPlan(job: Job, plan: Plan, graders: Ticket["graders"]) {
  const store = new Store(dossierOf(job));
  await writeStored(join(store.folder, "plan.json"), plan);
  const current: AttemptRecord[] = [];
  for (const record of await store.records(plan)) {
    if (record.grader === graders[record.task]) current.push(record);
    else rmSync(store.file(record.key, "record.json"));
  }
  return current;
}

/** Keeps what stopped a shard, for the comment. */
export function saveProblems(job: Job, shard: string, problems: string[]): Promise<void> {
  const file = join(dossierOf(job), "problems", `${shard}.json`);
  return writeStored(file, { format: 1, runId: job.event.runId, problems });
}

export async function readProblems(job: Job, { shards }: Ticket): Promise<string[]> {
  const problems: string[] = [];
  for (const { id } of shards) {
    const saved = await readStored(join(dossierOf(job), "problems", `${id}.json`), problemsSchema);
    if (saved?.runId === job.event.runId) problems.push(...saved.problems);
  }
  return [...new Set(problems)];
}
