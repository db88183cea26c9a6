import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { copyEntries } from "../catalog/copy-entries.js";
import { type Entry, listFolder } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import { readTextFile } from "../catalog/text-file.js";
import type { Verdict } from "../catalog/verdict.js";
import { modelProblems } from "../gateway/models.js";
import type { Host } from "../sandbox/host.js";
import { findCandidates, type LeftOut } from "./candidates.js";
import { describeFunctions } from "./describe.js";
import { type Draft, type DraftSpec, openDraft } from "./draft.js";
import { settleExperiments } from "./experiments.js";
import { fromExperiment, isExperiment } from "./from-experiment.js";
import { draftAutoTask } from "./init-auto.js";
import { exclude, narrow } from "./narrow.js";
import { fillFolder, freeFolder, schemaLine } from "./new-folder.js";
import { pinSource, readmeOf, readOrigin } from "./pin-source.js";
import { findNeeds } from "./requirements.js";

export interface NewTask {
  /** A folder, a git URL or a PyPI release. */
  source: string;
  /** One command for each experiment. */
  run: string[];
  /** Draft a set-up task from the README, with `model`. */
  auto?: boolean;
  /** The folder that gets the task's own. */
  out: string;
  root: string;
  name?: string;
  paper?: string;
  /** A folder to lay over the source. */
  files?: string;
  /** Requirements to install first, in any form that pip takes. */
  pip?: string[];
  conda?: string;
  image?: string;
  gpus?: number;
  time?: string;
  tolerance?: number;
  model?: string;
  maxFunctions?: number;
  /** Files of the source whose functions are no candidates, because they are well known. */
  unmasked?: string[];
}

export interface InitResult {
  accepted: boolean;
  /** Null if nothing was written. */
  folder: string | null;
  functions: string[];
  leftOut: LeftOut[];
  notRun: number;
  /** What is wrong with the task as a whole. */
  reasons: string[];
  notes: string[];
}

const maxPaperBytes = 2 ** 22;

/** Makes a task of the functions that a source's commands run and that the gate accepts. */
export async function initTask(request: NewTask, host: Host): Promise<InitResult> {
  if (request.run.length === 0 && isExperiment(request.source)) {
    return fromExperiment(request, (laidOut) => initTask(laidOut, host));
  }
  const { root, model } = request;
  if (request.auto && !model) throw new InputError("--auto needs a model. Name one with --model.");
  if (!request.auto && request.run.length === 0) {
    throw new InputError(
      "Give an experiment's command with --run, ask for --auto, or name a finished run's folder.",
    );
  }
  const origin = readOrigin(request.source);
  const out = resolve(root, request.out);
  const name = request.name ?? origin.name.replace(/[^\w.]+/g, "-").replace(/^[-.]+/, "");
  const folder = freeFolder(out, name);
  const problems = model ? modelProblems([model], host.settings, process.env) : [];
  if (problems.length > 0) throw new InputError(problems);

  const { keep, ...result } = await fillFolder(folder, async (draftFolder) => {
    const source = await pinSource(origin, draftFolder, [out], host);
    const header = await schemaLine("task", folder, root);
    if (request.auto && model) {
      return draftAutoTask({ folder: draftFolder, header, source }, { ...request, model }, host);
    }
    const spec = await firstSpec(request, { name, source, folder: draftFolder });
    return workOut({ folder: draftFolder, header, spec, host, notes: [] }, request);
  });
  return { ...result, folder: keep ? folder : null };
}

async function firstSpec(
  { run, paper, files, conda, image, pip, gpus, time, tolerance }: NewTask,
  { name, source, folder }: { name: string; source: DraftSpec["source"]; folder: string },
): Promise<DraftSpec> {
  await writeFile(join(folder, "paper.md"), paper ? await readTextFile(paper, maxPaperBytes) : "");
  if (conda) await writeFile(join(folder, "environment.yml"), await readTextFile(conda, 2 ** 20));
  if (files) {
    if (!existsSync(join(files, "/."))) throw new InputError(`--files: ${files} is no folder.`);
    await copyEntries(listFolder(files), join(folder, "files"));
  }
  return {
    kind: "masked",
    title: name,
    source,
    files: files && "files",
    exclude: [],
    paper: "paper.md",
    functions: [],
    experiments: run.map((it, index) => ({
      id: run.length > 1 ? `run-${index + 1}` : "main",
      run: it,
    })),
    environment: conda || image ? { conda: conda && "environment.yml", image, pip } : undefined,
    resources: gpus || time ? { gpus, time } : undefined,
    tolerance: tolerance === undefined ? undefined : { relative: tolerance },
  };
}

async function workOut(draft: Draft, request: NewTask) {
  const { spec, host, notes } = draft;
  const bare = await openDraft(draft);
  const paper = request.paper ? bare.paper : await readmeAsPaper(draft, bare.entries);
  spec.title = /^# +([\p{L}\d][^\n[<]*)$/mu.exec(paper.slice(0, 2000))?.[1]?.trim() ?? spec.title;

  let importRoots: string[] = [];
  if (!spec.environment) {
    host.progress("Finding the requirements");
    const seconds = bare.task.spec.resources.time;
    const search = { ...bare, commands: request.run, given: request.pip ?? [], seconds };
    const needs = await findNeeds(search);
    if (needs.pins.length > 0) spec.environment = { pip: needs.pins };
    notes.push(...needs.notes);
    importRoots = needs.importRoots;
  }
  await settleExperiments(draft, importRoots);

  const found = await findCandidates(await openDraft(draft), request);
  const { leftOut, notRun, defined } = found;
  for (const path of found.copies) exclude(draft, path, "holds a function's code");
  spec.functions = found.targets;
  let verdict: Verdict | null = found.targets.length > 0 ? await narrow(draft, leftOut) : null;
  if (verdict?.accepted && request.model) {
    await describeFunctions(draft, { model: request.model, paper, defined });
    verdict = await narrow(draft, leftOut);
  }
  const functions = spec.functions.map(({ id }) => id);
  const none =
    functions.length === 0 ? ["No function that the command runs is fit for a task."] : [];
  return {
    // A task that is rejected as a whole is kept, since a small edit may mend it.
    keep: functions.length > 0,
    accepted: verdict?.accepted ?? false,
    functions,
    leftOut,
    notRun,
    reasons: [...(verdict?.reasons ?? []), ...none],
    notes: [...notes, ...(functions.length > 0 ? (verdict?.notes ?? []) : [])],
  };
}

async function readmeAsPaper({ folder, notes }: Draft, entries: Entry[]): Promise<string> {
  const readme = readmeOf(entries);
  if (!readme)
    throw new InputError("The source has no README. Give the paper's text with --paper.");
  const text = await readTextFile(readme.location, maxPaperBytes);
  await writeFile(join(folder, "paper.md"), text);
  notes.push(
    `paper.md is a copy of ${readme.path}. Check that it says enough to write the functions.`,
  );
  return text;
}
