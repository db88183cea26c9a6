import { randomUUID } from "node:crypto";
import { digest } from "../catalog/digest.js";
import { InputError } from "../catalog/input-error.js";
import type { MetaAnalysis } from "../catalog/meta-analysis.js";
import { startGateway } from "../gateway/gateway.js";
import { modelProblems } from "../gateway/models.js";
import { dollars } from "../report/wording.js";
import type { Host } from "../sandbox/host.js";
import { lockOnMachine } from "../sandbox/machine-lock.js";
import { loadLibrary, summarize } from "./corpus/codeblocks.js";
import { loadPapers } from "./corpus/papers.js";
import { runStudies } from "./execution.js";
import { ideate, needsIdeas } from "./ideation/ideate.js";
import { Halt, type Lab } from "./lab.js";
import { booking, budgetUsd, spentUsd } from "./ledger.js";
import { analyze, saveAnalysis } from "./meta-analysis.js";
import { type MadeTask, makeTasks } from "./new-tasks.js";
import { planIdeas } from "./planning.js";
import type { Project } from "./project.js";
import { type StageName, stageNames } from "./stage-names.js";

export interface DiscoverOptions {
  /** Exactly these, in the pipeline's order. Default: all, but no search once there are ideas. */
  stages?: readonly StageName[];
  /** The last stage to run. */
  until?: StageName;
  jobs?: number;
}

/** The folder after a command, however far that got. */
export interface Discovered extends MetaAnalysis {
  tasks: MadeTask[];
  /** Why the command stopped early, if it did. Running it again resumes. */
  halted: string | null;
  notes: string[];
}

/** Takes a discovery folder through its stages. Work that is already there is not done again. */
export async function discover(
  project: Project,
  host: Host,
  options: DiscoverOptions = {},
): Promise<Discovered> {
  const waiting = () => host.progress("Waiting for another command in this folder");
  const unlock = await lockOnMachine(`discover-${digest(project.folder)}`, undefined, waiting);
  try {
    const stages = await chosenStages(project, options);
    const notes = new Set<string>();
    let tasks: MadeTask[] = [];
    const halted = await inLab(project, host, options, notes, async (lab) => {
      let corpus: ReturnType<typeof loadCorpus> | undefined;
      const withCorpus = () => (corpus ??= loadCorpus(lab));
      if (stages.has("corpus")) await withCorpus();
      if (stages.has("ideas")) await ideate(lab, await withCorpus());
      if (stages.has("plan")) await planIdeas(lab);
      if (stages.has("run")) await runStudies(lab);
      if (stages.has("task")) tasks = await makeTasks(lab, await analyze(project));
    });
    const meta = await analyze(project);
    if (stages.has("meta")) await saveAnalysis(project, meta);
    return { ...meta, tasks, halted, notes: [...notes] };
  } finally {
    unlock();
  }
}

async function chosenStages(project: Project, { stages, until = "task" }: DiscoverOptions) {
  const chosen = new Set(stages ?? stageNames.slice(0, stageNames.indexOf(until) + 1));
  // A command that resumes must not add ideas that nobody has read, and then pay for them.
  if (!stages && chosen.has("plan") && !(await needsIdeas(project))) {
    chosen.delete("corpus");
    chosen.delete("ideas");
  }
  return chosen;
}

async function loadCorpus(lab: Lab) {
  const papers = await loadPapers(lab.project, lab.host);
  return { papers, summaries: await summarize(lab, await loadLibrary(lab.project)) };
}

/** Runs `work` within what is left of the folder's budget. Gives the reason, if it was halted. */
async function inLab(
  project: Project,
  host: Host,
  { jobs = host.capacity.cores }: DiscoverOptions,
  notes: Set<string>,
  work: (lab: Lab) => Promise<void>,
): Promise<string | null> {
  const { settings } = host;
  const budget = budgetUsd(project, settings);
  const ceilingUsd = Math.max(0, budget - (await spentUsd(project)));
  const gateway = await startGateway({ settings, ceilingUsd, progress: host.progress });
  const book = randomUUID();
  const open = (purpose: string, models: string[] = []) => {
    const problems = modelProblems([project.settings.model, ...models], settings, process.env);
    if (problems.length > 0) throw new InputError(problems);
    return booking(gateway, project, book, purpose);
  };
  try {
    await work({ project, host, jobs, gateway: open, note: (message) => notes.add(message) });
    return null;
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    if (gateway.halted()?.kind !== "ceiling") return error.message;
    const remedy = "Raise usd in discovery.yml, within ceilings.evaluationUsd in lacuna.yml.";
    return `The folder's budget of ${dollars(budget)} allows no more calls. ${remedy}`;
  } finally {
    await gateway.close();
  }
}
