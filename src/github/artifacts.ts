import { createWriteStream, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { openPromise } from "yauzl";
import { hashFile } from "../catalog/folder.js";
import { ifPermitted, persistently, type Repository } from "./client.js";
import { defaultBranch, type Job } from "./job.js";

export interface Artifact {
  id: number;
  name: string;
  created_at: string | null;
  digest?: string | null;
  workflow_run?: { id?: number } | null;
}

/** Which runs may vouch for results. */
export interface Trust {
  /** The workflow's file, from the repository's root. */
  workflow: string;
  /** Whether a run of a pull request's own copy of it counts. A fork's never does. */
  ownBranches: boolean;
}

/** Told of each run that has no results, with all that it uploaded. */
type OnUnreported = (run: { runId: number; artifacts: Artifact[] }) => Promise<void>;

/** `part` is `plan`, `results` or `shard-…`. */
export function artifactName(subject: string, part: string): string {
  return `lacuna-${subject}.${part}`;
}

const byAge = (a: Artifact, b: Artifact) =>
  (a.created_at ?? "").localeCompare(b.created_at ?? "") || a.id - b.id;

/** A run's artifacts, oldest first. */
export async function artifactsOfRun({ api, at }: Repository, runId: number): Promise<Artifact[]> {
  const request = { ...at, run_id: runId, per_page: 100 };
  const all = await api.paginate(api.rest.actions.listWorkflowRunArtifacts, request);
  return all.filter(({ expired }) => !expired).sort(byAge);
}

/** The artifacts that together hold all that this workflow has measured for a subject. */
export async function earlierArtifacts(
  job: Job,
  subject: string,
  onUnreported?: OnUnreported,
): Promise<Artifact[]> {
  const { api, at } = job.repository;
  const found = await ifPermitted(job.repository, "actions: read", "reuse results", async () => {
    const { data } = await api.rest.actions.getWorkflowRun({ ...at, run_id: job.event.runId });
    const trust = { workflow: data.path, ownBranches: data.event === "pull_request" };
    return resultArtifacts(job.repository, subject, trust, onUnreported);
  });
  return found ?? [];
}

/**
 * The newest results of a subject, then the shards that came after them, such as those of a run
 * that never reported. Each results artifact holds all that came before it.
 */
export async function resultArtifacts(
  repository: Repository,
  subject: string,
  trust: Trust,
  onUnreported?: OnUnreported,
) {
  const found: Artifact[] = [];
  for await (const runId of trustedRuns(repository, subject, trust)) {
    const all = await artifactsOfRun(repository, runId);
    const results = all.findLast(({ name }) => name === artifactName(subject, "results"));
    const shards = all.filter(({ name }) => name.startsWith(artifactName(subject, "shard-")));
    found.unshift(...shards.filter((shard) => !results || byAge(results, shard) < 0));
    if (results) return [results, ...found];
    await onUnreported?.({ runId, artifacts: all });
  }
  return found;
}

/** Newest first. Any workflow, a fork's too, can upload under any name. */
async function* trustedRuns(repository: Repository, subject: string, trust: Trust) {
  const { api, at } = repository;
  const named = await Promise.all(
    ["plan", "results"].map((part) => {
      const request = { ...at, name: artifactName(subject, part), per_page: 100 };
      return api.paginate(api.rest.actions.listArtifactsForRepo, request);
    }),
  );
  const runIds = named
    .flat()
    .sort((a, b) => byAge(b, a))
    .flatMap(({ workflow_run: run }) =>
      run?.id && run.head_repository_id === run.repository_id ? run.id : [],
    );
  if (runIds.length === 0) return;
  const branch = await defaultBranch(repository);
  for (const runId of new Set(runIds)) {
    const { data: run } = await api.rest.actions.getWorkflowRun({ ...at, run_id: runId });
    const fromDefault = !run.event.startsWith("pull_request") && run.head_branch === branch;
    if (run.path === trust.workflow && (fromDefault || trust.ownBranches)) yield runId;
  }
}

/** Unpacks an artifact into a new folder. Whatever the archive says, only plain files are made. */
export async function download(repository: Repository, artifact: Artifact, folder: string) {
  const { api, at } = repository;
  const archive = `${folder}.zip`;
  mkdirSync(folder, { recursive: true });
  await persistently(async () => {
    const { data } = await api.rest.actions.downloadArtifact({
      ...at,
      artifact_id: artifact.id,
      archive_format: "zip",
      request: { parseSuccessResponseBody: false },
    });
    await pipeline(data as AsyncIterable<Uint8Array>, createWriteStream(archive));
  });
  if (artifact.digest && artifact.digest !== `sha256:${await hashFile(archive)}`) {
    throw new Error(`The artifact ${artifact.name} does not match its digest. Run this job again.`);
  }
  // yauzl refuses a name that is absolute or climbs out of the folder.
  const zip = await openPromise(archive);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    const file = join(folder, entry.fileName);
    mkdirSync(dirname(file), { recursive: true });
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(file));
  }
  rmSync(archive);
}
