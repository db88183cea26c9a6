import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../catalog/input-error.js";
import { checkAgainst } from "../../catalog/schema-problems.js";
import { layoutOf } from "../../discovery/project.js";
import { counted } from "../../report/wording.js";
import { type Board, missingAttempts, readBoard } from "../../site/board.js";
import { appendResults, recordMerge } from "../../site/board-write.js";
import { loadMerged, type Merged, problemsOf } from "../../site/merged.js";
import { problemList } from "../announce.js";
import { type Artifact, artifactsOfRun, download, resultArtifacts } from "../artifacts.js";
import { type Clone, commitId } from "../clone.js";
import { exportDiscovery, newestCommit } from "../discovery/folder.js";
import { type Job, onDefaultBranch } from "../job.js";
import { appendToBoard, exportBoard } from "../results-branch.js";
import { exportBase, openClone } from "../sources.js";

/** Only what this workflow measured, running from the default branch, is ever published. */
const trust = { workflow: ".github/workflows/evaluate.yml", ownBranches: false };

const pushEvent = z.object({ before: commitId, commits: z.array(z.object({ id: commitId })) });
const runEvent = z.object({ workflow_run: z.object({ id: z.int() }) });

const remedy = "Run the evaluate workflow with the target backfill.";

/** Appends the results of merged pull requests, or of a backfill, to the results branch. */
export async function publish(job: Job): Promise<void> {
  const { repository, event } = job;
  const branch = await onDefaultBranch(job);
  const clone = await openClone(job);
  await clone.fetch(event.sha);
  const { root, settings } = await exportBase(job, clone, event.sha);
  const merged = await loadMerged(root, settings);
  const folders: { folder: string; run: string }[] = [];
  for (const artifact of await candidates(job, branch)) {
    const folder = join(job.folder, `artifact-${artifact.id}`);
    await download(repository, artifact, folder);
    folders.push({ folder, run: `${repository.url}/actions/runs/${artifact.workflow_run?.id}` });
  }
  const commit = event.sha;
  const committedAt = await clone.git(["show", "--no-patch", "--format=%cI", commit]);
  const message = `Record the results for ${commit}`;
  const { added, board } = await appendToBoard(clone, job.folder, message, async (into) => {
    let added = 0;
    await recordMerge(into, merged, { commit, committedAt });
    for (const { folder, run } of folders) {
      added += (await appendResults(into, folder, merged, { commit, run })).added;
    }
    return { added, board: await readBoard(into) };
  });
  job.output("published", added);
  const problems = problemsOf(merged);
  const faults = problems.length > 0 ? ["Left out until it is mended:", problemList(problems)] : [];
  const parts = [`## Published ${counted(added, "attempt")}`, ...faults, gapOf(board, merged)];
  job.summarize(`${parts.join("\n\n")}\n`);
  for (const problem of problems) repository.warn(problem);
  for (const problem of await unevaluated(job, clone, board, merged)) job.fail(problem);
}

async function candidates(job: Job, branch: string): Promise<Artifact[]> {
  const found: Artifact[] = [];
  for (const subject of await subjectsOf(job, branch)) {
    found.push(...(await resultArtifacts(job.repository, subject, trust)));
  }
  return found;
}

async function subjectsOf({ repository, event }: Job, branch: string): Promise<Set<string>> {
  const { api, at } = repository;
  if (event.eventName === "workflow_run") {
    const { id } = checkAgainst(runEvent, event.payload, "The event").workflow_run;
    const names = (await artifactsOfRun(repository, id)).map(({ name }) => name);
    return new Set(names.flatMap((name) => /^lacuna-(backfill-\w+)\./.exec(name)?.[1] ?? []));
  }
  // A merge queue lands several pull requests in one push.
  const pushed = pushEvent.safeParse(event.payload).data?.commits.map(({ id }) => id) ?? [];
  const subjects = new Set<string>();
  for (const commit of new Set([event.sha, ...pushed.slice(-100)])) {
    const request = { ...at, commit_sha: commit, per_page: 100 };
    const pulls = await api.paginate(api.rest.repos.listPullRequestsAssociatedWithCommit, request);
    for (const { number, merged_at, base } of pulls) {
      if (merged_at && base.ref === branch) subjects.add(`pr-${number}`);
    }
  }
  return subjects;
}

function gapOf(board: Board, merged: Merged): string {
  if (merged.suite.name === null) return "The suite that was last recorded stands.";
  const { length } = missingAttempts(board, merged).attempts;
  return length > 0 ? `The suite lacks ${counted(length, "attempt")}. ${remedy}` : "";
}

/** The agents that this push changed, and whose merged content has no record at all. */
async function unevaluated(job: Job, clone: Clone, board: Board, { agents }: Merged) {
  const before = pushEvent.safeParse(job.event.payload).data?.before;
  // All zeros stand for a branch that has just been created.
  if (!before || /^0+$/.test(before)) return [];
  await clone.fetch(before);
  const paths = await clone.changedPaths(before, job.event.sha);
  const changed = new Set(paths.map((path) => /^agents\/[^/]+\//.exec(path)?.[0]));
  const known = new Set([...board.entries.values()].map(({ record }) => record.agentHash));
  return agents
    .filter(({ file, hash }) => changed.has(file.replace(/agent\.yml$/, "")) && !known.has(hash))
    .map(
      ({ name }) =>
        `No evaluation matches ${name} as merged: it was edited, or its results expired. ${remedy}`,
    );
}

/** Builds the leaderboard from the newest state of the results branch. */
export async function site(job: Job): Promise<void> {
  const [board, out] = [join(job.folder, "board"), join(job.folder, "site")];
  const clone = await openClone(job);
  if (!(await exportBoard(clone, board, true))) {
    throw new InputError("Nothing has been published yet. Run the command publish first.");
  }
  const { buildSite } = await import("../../site/build.js");
  const { commit } = await newestCommit(job, clone);
  const { discoveryPages } = await import("../../discovery/publish/site-pages.js");
  const options = { title: job.repository.at.repo, repository: job.repository.url };
  try {
    const discovery = await exportDiscovery(clone, commit, join(job.folder, "newest"));
    const isThere = existsSync(layoutOf(discovery).settings);
    const discoveries = isThere ? discoveryPages(discovery) : undefined;
    await buildSite(board, out, { ...options, discoveries });
  } catch (error) {
    // A slip in discovery/ must not hold back the leaderboard. A fault of the board throws again.
    await buildSite(board, out, options);
    job.repository.warn(`The site has no discoveries until this is mended: ${messageOf(error)}`);
  }
  job.output("site", out);
}
