import { join } from "node:path";
import { writeStored } from "../catalog/stored-file.js";
import { copyFiles, exportResults } from "../run/merge-results.js";
import { Store } from "../run/store.js";
import { artifactName } from "./artifacts.js";
import { dossierOf, shelves } from "./dossier.js";
import type { Job } from "./job.js";
import { readTicket, writeTicket } from "./ticket.js";

/** What a command's artifact is called within its run. Null if it uploads none. */
export function partOf(command: string, { inputs, event }: Job): string | null {
  if (command === "run") return `shard-${inputs.shard}-${event.runAttempt}`;
  if (command === "evaluate" || command === "report") return "results";
  if (command === "discover") return `discover-${event.runAttempt}`;
  return command === "plan" || command === "prepare" ? command : null;
}

/**
 * Copies what may be published of a job's dossier, however the job ended. Returns the artifact to
 * make of it, or null if a job that spends nothing by itself never got as far as a ticket.
 */
export async function pack(job: Pick<Job, "folder">, part: string) {
  const path = join(job.folder, "results");
  if (part === "prepare") return (await import("./discovery/stake.js")).packStake(job);
  if (part.startsWith("discover-")) {
    const { packParcel } = await import("./discovery/parcel.js");
    return (await packParcel(job)) ?? idleReceipt(path, part);
  }
  const from = dossierOf(job);
  const [ticket, plan] = [await readTicket(from), await new Store(from).plan()];
  if (!ticket || !plan) return part.startsWith("shard-") ? idleReceipt(path, part) : null;
  // A plan that leaves nothing to run is its own result.
  const name = part === "plan" && ticket.shards.length === 0 ? "results" : part;
  await exportResults(from, path, plan, name === "plan");
  // A shard hands in only its own, so that it cannot overwrite another's with an older copy.
  const shard = ticket.shards.find(({ id }) => part.startsWith(`shard-${id}-`));
  const tasks = (shard?.gates ?? ticket.tasks).map((task) => `${task}.json`);
  for (const shelf of shelves) {
    const own = shelf === "problems" ? shard && [`${shard.id}.json`] : tasks;
    copyFiles(join(from, shelf), join(path, shelf), own);
  }
  await writeTicket(path, ticket);
  return { name: artifactName(ticket.subject, name), path };
}

/** Shows that a job which never began has spent nothing, unlike one whose machine was lost. */
async function idleReceipt(path: string, part: string) {
  await writeStored(join(path, "idle.json"), { format: 1 });
  return { name: artifactName("idle", part), path };
}
