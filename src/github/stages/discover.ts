import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../catalog/input-error.js";
import { discover as runStages } from "../../discovery/discover.js";
import { budgetUsd } from "../../discovery/ledger.js";
import { analyze } from "../../discovery/meta-analysis.js";
import { metaReport } from "../../discovery/meta-report.js";
import { loadProject, type Project } from "../../discovery/project.js";
import type { StageName } from "../../discovery/stage-names.js";
import * as fleet from "../../fleet/fleet.js";
import { reportAsMarkdown } from "../../report/markdown.js";
import { withHost } from "../../sandbox/host.js";
import { artifactsOfRun, earlierArtifacts } from "../artifacts.js";
import { exportDiscovery, newestCommit } from "../discovery/folder.js";
import {
  applyParcel,
  borrowLedger,
  type Note,
  openParcel,
  type Stage,
  saveNote,
  stages,
  subjectOf,
  unmergedBooks,
  versionsIn,
  workRoot,
} from "../discovery/parcel.js";
import { bookLostRun, type EarlierRun, saveStake } from "../discovery/stake.js";
import { type Job, runIdentity } from "../job.js";
import { exportBase, openClone } from "../sources.js";
import { settingsOf, signIn } from "./runners.js";

/** Experiments never search, so they run only ideas that a person has merged. */
const pipeline: Record<Stage, StageName[]> = {
  ideas: ["corpus", "ideas"],
  experiments: ["plan", "run", "meta"],
};

function stageOf({ inputs }: Job): Stage {
  const stage = stages.find((it) => it === (inputs.target || "experiments"));
  if (stage) return stage;
  throw new InputError(`target: give ${stages.join(" or ")}, not ${inputs.target}.`);
}

/** Checks the discovery folder before anything costs money, and starts a runner on demand. */
export async function prepare(job: Job): Promise<void> {
  const stage = stageOf(job);
  const clone = await openClone(job);
  const { commit } = await newestCommit(job, clone);
  const folder = await exportDiscovery(clone, commit, join(job.folder, "newest"));
  const isRemoved = job.event.eventName === "push" && !existsSync(folder);
  const project = isRemoved ? null : await loadProject(folder);
  if (!project || !(await hasWork(stage, project))) {
    job.output("work", false);
    return job.log("No idea is waiting for an experiment.");
  }
  const settings = await settingsOf(job);
  await saveStake(job, stage, budgetUsd(project, settings));
  const launched = fleet.launchesMachines(settings, ["cpu"]);
  if (launched) await fleet.provision({ ...(await signIn(job, settings)), needs: { cpu: 1 } });
  const labels = fleet.runnerLabels("cpu", runIdentity(job), settings);
  const attempt = launched ? job.event.runAttempt : 0;
  job.output("matrix", { include: [{ shard: `attempt-${attempt}`, labels, attempt }] });
  job.output("work", true);
}

async function hasWork(stage: Stage, project: Project): Promise<boolean> {
  const { ideas } = await analyze(project);
  return (
    stage === "ideas" || ideas.some(({ state }) => ["unplanned", "unfinished"].includes(state))
  );
}

/** Runs a stage of the pipeline, from the default branch and the last run's unmerged work. */
export async function discover(job: Job): Promise<void> {
  const stage = stageOf(job);
  if (!["", "attempt-0", `attempt-${job.event.runAttempt}`].includes(job.inputs.shard)) {
    throw new InputError(
      "This job's machine is gone, and re-running failed jobs starts no other. " +
        "Start a new run of the workflow, which does only what is missing.",
    );
  }
  const clone = await openClone(job);
  const { commit } = await newestCommit(job, clone);
  const folder = await exportDiscovery(clone, commit, workRoot(job));
  const { settings } = await exportBase(job, clone, commit, ["lacuna.yml"]);
  const project = await loadProject(folder);
  const note = await resume(job, stage, project);
  await saveNote(job, note);
  const { sandbox } = job.inputs;
  const result = await withHost(
    { settings, root: job.folder, sandbox, progress: job.log },
    (host) => runStages(project, host, { stages: pipeline[stage] }),
  );
  await saveNote(job, { ...note, finished: result.halted === null });
  for (const message of result.notes) job.repository.warn(message);
  job.summarize(reportAsMarkdown(metaReport(result)));
  if (result.halted) job.fail(result.halted);
}

/** Adds to a project what earlier runs have paid for and nobody has merged yet. */
async function resume(job: Job, stage: Stage, project: Project): Promise<Note> {
  const { folder } = project;
  const merged = versionsIn(folder, stage);
  const superseded = new Set(merged);
  const runs: EarlierRun[] = [];
  for (const other of stages) {
    const [artifact] = await earlierArtifacts(job, subjectOf(other), async (run) => {
      runs.push({ ...run, handedIn: 0 });
    });
    if (!artifact?.workflow_run?.id) continue;
    const [runId, parcel] = [artifact.workflow_run.id, await openParcel(job, artifact)];
    const artifacts = await artifactsOfRun(job.repository, runId);
    runs.push({ runId, artifacts, handedIn: parcel.note.runAttempt });
    if (other !== stage) {
      borrowLedger(parcel, folder);
      continue;
    }
    // Once it is merged, the default branch is the truth, with whatever was deleted there.
    if (unmergedBooks(parcel, folder).length > 0) await applyParcel(parcel, folder);
    for (const version of parcel.note.superseded) superseded.add(version);
    for (const version of versionsIn(parcel.folder, stage)) superseded.add(version);
  }
  // Only now is all that is known in the ledger.
  for (const run of runs) await bookLostRun(job, project, run);
  const { runAttempt } = job.event;
  return { format: 1, stage, merged, superseded: [...superseded], runAttempt, finished: false };
}
