import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { analyze } from "../../discovery/meta-analysis.js";
import { defaultFolder, layoutOf, loadIdeas, loadProject } from "../../discovery/project.js";
import { artifactName, artifactsOfRun } from "../artifacts.js";
import { exportDiscovery, newestCommit } from "../discovery/folder.js";
import { applyParcel, openParcel, type Parcel, stages, subjectOf } from "../discovery/parcel.js";
import { findOpenPull, newBranch, upsertPull } from "../discovery/pull.js";
import { type Addresses, describeIdeas, describeReports } from "../discovery/pull-text.js";
import { type Job, runUrl } from "../job.js";
import { openClone } from "../sources.js";

/** Puts this run's ideas or reports to a person: in a new pull request, or in the open one. */
export async function propose(job: Job): Promise<void> {
  const { repository } = job;
  const clone = await openClone(job);
  const { branch: base, commit } = await newestCommit(job, clone);
  const names = stages.map((stage) => artifactName(subjectOf(stage), "results"));
  const artifacts = await artifactsOfRun(repository, job.event.runId);
  const artifact = artifacts.findLast(({ name }) => names.includes(name));
  if (!artifact) return job.log("This run handed in no work.");
  const parcel = await openParcel(job, artifact);
  const { stage } = parcel.note;

  const open = await findOpenPull(repository, base, stage);
  const head = open?.head.ref ?? newBranch(job, stage);
  const parent = (open && (await clone.tip(`refs/heads/${head}`))) || commit;
  await clone.fetch(parent);
  const proposed = await exportDiscovery(clone, parent, join(job.folder, "proposed"));
  await applyParcel(parcel, proposed);
  const message = `Add the ${stage} of ${runUrl(job)}`;
  const next = await clone.commit(
    dirname(proposed),
    parent,
    ["--all", "--", defaultFolder],
    message,
  );
  if (next) await clone.push(next, `refs/heads/${head}`);
  else if (!open) return job.log("There is nothing new to propose.");

  const merged = await exportDiscovery(clone, commit, join(job.folder, "merged"));
  const at = { folder: `${repository.url}/blob/${head}/${defaultFolder}`, run: runUrl(job) };
  const text = await describe(parcel, { proposed, merged }, at);
  const url = await upsertPull(repository, { stage, base, head, ...text });
  job.output("pull-request-url", url);
  job.summarize(`## [${text.title}](${url})\n`);
}

/** An open pull request may be older than some ideas, so the default branch has its say too. */
async function describe(
  parcel: Parcel,
  folders: Record<"proposed" | "merged", string>,
  at: Addresses,
) {
  const { stage, finished } = parcel.note;
  const project = await loadProject(folders.merged);
  if (stage === "experiments") {
    await applyParcel(parcel, folders.merged);
    return describeReports(await analyze(project), finished, at);
  }
  const ideas = await loadIdeas({ ...project, paths: layoutOf(folders.proposed) });
  const fresh = ideas.filter(({ name }) => !existsSync(project.paths.idea(name)));
  return describeIdeas(fresh, project.settings.usd, finished, at);
}
