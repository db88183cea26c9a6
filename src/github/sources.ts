import { join } from "node:path";
import { findAgents, judgeModelOf, modelsOf } from "../catalog/agent.js";
import { allInputs, InputError } from "../catalog/input-error.js";
import { seemsPrivate, withheld } from "../catalog/private-task.js";
import { loadSettings, type Settings, settingsNames } from "../catalog/settings.js";
import { loadTask, type Task } from "../catalog/task.js";
import { loadLineup } from "../run/lineup.js";
import type { Lineup } from "../run/plan.js";
import { loadMerged, type Merged } from "../site/merged.js";
import { Clone } from "./clone.js";
import type { Job } from "./job.js";
import type { Target } from "./ticket.js";

/** A target's files, read and checked. */
export interface Sources {
  settings: Settings;
  /** Null if there is no agent to evaluate. */
  lineup: Lineup | null;
  /** Only for a backfill. */
  merged: Merged | null;
  gates: Task[];
}

const catalog = [...settingsNames, "tasks", "agents"];

export function openClone(job: Job): Promise<Clone> {
  return Clone.create(job.repository, join(job.folder, "git"));
}

/** Lays out a trusted commit's settings, tasks and agents. */
export async function exportBase(job: Job, clone: Clone, commit: string, paths = catalog) {
  const root = join(job.folder, "base");
  await clone.export(commit, paths, root);
  // Messages name files from the current folder, and so as the repository does.
  process.chdir(root);
  return { root, settings: await loadSettings(root) };
}

/** Checks a pull request's own `lacuna.yml`, which once merged would stop every run if broken. */
export async function checkProposedSettings(job: Job, clone: Clone, commit: string) {
  const root = join(job.folder, "proposed");
  const [entry] = await clone.list(commit, ["lacuna.yml"]);
  if (entry && !entry.mode.startsWith("100")) {
    throw new InputError("lacuna.yml: is not a plain file. Replace it with a copy.");
  }
  await clone.export(commit, [...settingsNames], root);
  process.chdir(root);
  await loadSettings(root);
}

/**
 * Reads a target from commits that `clone` has fetched. Of a pull request, only the folders of its
 * agents and tasks are laid out, apart from the base, so nothing else in it can affect a score.
 */
export async function loadSources(job: Job, clone: Clone, target: Target): Promise<Sources> {
  const { root, settings } = await exportBase(job, clone, target.base);
  if (target.purpose === "backfill") {
    const merged = await loadMerged(root, settings);
    if (merged.suite.name === null) throw new InputError(merged.suite.problems);
    return { settings, lineup: merged.suite.lineup, merged, gates: [] };
  }
  const isPull = target.purpose === "pull-request";
  // While the current folder is the base's, so that no path in a suite can lead into the head.
  const request = { agents: isPull ? [] : target.agents, suite: target.suite ?? undefined };
  const base = target.agents.length > 0 ? await loadLineup(request, root, settings) : null;
  const agents = isPull ? target.agents.map((name) => `agents/${name}`) : [];
  const tasks = target.tasks.map((name) => `tasks/${name}`);
  if (isPull) {
    await clone.export(target.head, [...agents, ...tasks], join(job.folder, "head"));
    process.chdir(join(job.folder, "head"));
  }
  const [submitted, gates] = await allInputs([
    allInputs(agents.map((path) => findAgents(path, root, settings))),
    allInputs(tasks.map((path) => loadSubmittedTask(path, settings))),
  ]);
  const lineup = base && { ...base, agents: [...base.agents, ...submitted.flat()] };
  return { settings, lineup, merged: null, gates };
}

/** Refuses a model that no provider serves or that has no price, before anyone approves it. */
export async function checkModels({ lineup, settings }: Sources): Promise<void> {
  const models = lineup?.agents.flatMap((it) => [...modelsOf(it), judgeModelOf(it) ?? []].flat());
  if (!models?.length) return;
  const { modelProblems } = await import("../gateway/models.js");
  const problems = modelProblems([...new Set(models)], settings, process.env, { keys: false });
  if (problems.length > 0) throw new InputError(problems);
}

async function loadSubmittedTask(path: string, settings: Settings): Promise<Task> {
  const folder = join(process.cwd(), path);
  return loadTask(folder, settings).catch((error) => {
    throw seemsPrivate(folder)
      ? new InputError(`${path}/task.yml: cannot be loaded. ${withheld}`)
      : error;
  });
}
