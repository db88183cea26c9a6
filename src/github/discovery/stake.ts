import { join } from "node:path";
import { z } from "zod";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { shownPath } from "../../catalog/text-file.js";
import { bookRest } from "../../discovery/ledger.js";
import type { Project } from "../../discovery/project.js";
import { artifactName, download } from "../artifacts.js";
import type { Job } from "../job.js";
import { failedJobs, lostNote, type Uploads } from "../lost-shards.js";
import { type Stage, stages, subjectOf } from "./parcel.js";

// A discovery job whose machine is lost takes its ledger with it. So the job before it uploads the
// budget that is at stake, and the next run counts all of that as spent.

const stakeSchema = z.object({
  format: z.literal(1),
  stage: z.enum(stages),
  budgetUsd: z.number().nonnegative(),
});

const stakeFolder = ({ folder }: Pick<Job, "folder">) => join(folder, "stake");
const fileIn = (folder: string) => join(folder, "stake.json");

export function saveStake(job: Job, stage: Stage, budgetUsd: number): Promise<void> {
  return writeStored(fileIn(stakeFolder(job)), { format: 1, stage, budgetUsd });
}

/** Null if no work was started. */
export async function packStake(job: Pick<Job, "folder">) {
  const path = stakeFolder(job);
  const stake = await readStored(fileIn(path), stakeSchema);
  return stake ? { name: artifactName(subjectOf(stake.stage), "plan"), path } : null;
}

/** An earlier run, and the last of its attempts that handed in work. That is 0 if none did. */
export interface EarlierRun extends Uploads {
  handedIn: number;
}

/** If `run` lost its machine, books in the project's ledger all that it could have spent. */
export async function bookLostRun(job: Job, project: Project, run: EarlierRun): Promise<void> {
  const { runId, artifacts, handedIn } = run;
  const artifact = artifacts.findLast(({ name }) => name.endsWith(".plan"));
  if (!artifact) return;
  const wasIdle = (attempt: number) =>
    artifacts.some(({ name }) => name === artifactName("idle", `discover-${attempt}`));
  const lost = (await failedJobs(job, runId)).findLast(
    ({ words, attempt }) => words.includes("discover") && attempt > handedIn && !wasIdle(attempt),
  );
  if (!lost) return;
  const folder = join(job.folder, `artifact-${artifact.id}`);
  await download(job.repository, artifact, folder);
  const stake = await readStored(fileIn(folder), stakeSchema);
  if (!stake) throw new Error(`The artifact ${artifact.name} has no stake.json.`);
  const booked = await bookRest(project, `lost-${runId}-${lost.attempt}`, stake.budgetUsd);
  if (!booked) return;
  const remedy = `Raise the budget, or put the provider's figure in ${shownPath(booked.file)}.`;
  job.repository.warn(`${lostNote(`run ${runId}`, booked.usd)} ${remedy}`);
}
