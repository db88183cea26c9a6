import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { outputFiles, resultsSchema } from "../catalog/experiment-output.js";
import { modelsOfPlan, moduleName, pilotModes } from "../catalog/experiment-plan.js";
import type { ExperimentRun } from "../catalog/experiment-run.js";
import { InputError } from "../catalog/input-error.js";
import { readStored } from "../catalog/stored-file.js";
import { readTextFile, shownPath } from "../catalog/text-file.js";
import { analysisFile, type Code, harnessFiles, runCommand } from "../kinds/discovery/contract.js";
import { readCompleted, writeInto } from "../kinds/discovery/run-folder.js";
import type { InitResult, NewTask } from "./init-task.js";
import { reportAsPaper } from "./report-as-paper.js";
import analysis from "./templates/analyze.py?raw";

/** The gate runs the experiment many times, so a task takes the smallest mode with this many. */
const enoughSamples = 10;

/** Whether a source is the folder of one run of `lacuna discover`. */
export function isExperiment(source: string): boolean {
  return existsSync(join(source, "run.json"));
}

/** Lays a finished, audited experiment out as a source and a paper, for `init` to make a task of. */
export async function fromExperiment(
  request: NewTask,
  init: (request: NewTask) => Promise<InitResult>,
): Promise<InitResult> {
  const { run, code } = await readCompleted(request.source);
  const { plan } = run;
  const [model] = modelsOfPlan(plan);
  if (model) {
    const why = "but a masked task is graded without a model. Give a run that calls none.";
    throw new InputError(`${shownPath(request.source)}: calls ${model}, ${why}`);
  }
  const scratch = await mkdtemp(join(tmpdir(), "lacuna-experiment-"));
  try {
    const [source, paper] = [join(scratch, "code"), join(scratch, "paper.md")];
    if (!request.paper) await writeFile(paper, await paperOf(request.source, run, code));
    // The analysis holds the report's text, and the design would be a second paper.
    const harness = harnessFiles({ ...plan, design: "See the paper." }).set(analysisFile, analysis);
    for (const [path, text] of new Map([...code, ...harness])) writeInto(source, path, text);
    const mode = pilotModes.find((it) => it === run.mode || plan.samples[it] >= enoughSamples);
    const result = await init({
      ...request,
      source,
      name: request.name ?? nameOf(plan.title),
      paper: request.paper ?? paper,
      run: [`PILOT_MODE=${mode} ${runCommand}`],
      pip: [...plan.pip, ...(request.pip ?? [])],
      unmasked: [...harness.keys(), ...plan.codeblocks.map((it) => `${moduleName(it)}.py`)],
    });
    const note =
      "paper.md is the report's method. Check that it says enough to write the functions.";
    return { ...result, notes: [...(request.paper ? [] : [note]), ...result.notes] };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function paperOf(folder: string, run: ExperimentRun, code: Code): Promise<string> {
  const file = join(folder, "output", outputFiles.report);
  const report = await readTextFile(file, 2 ** 20);
  const results = await readStored(join(folder, "output", outputFiles.results), resultsSchema);
  if (!results) throw new InputError(`${shownPath(folder)}: output/ has no results. Restore it.`);
  // The analysis holds the report itself, whose lines would otherwise count as code.
  const program = [...code].filter(([path]) => path !== analysisFile).map(([, text]) => text);
  const paper = reportAsPaper(run, { report, results }, program);
  if (paper) return paper;
  throw new InputError(`${shownPath(file)}: has no Method section. Give a paper with --paper.`);
}

function nameOf(title: string): string {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? ["experiment"];
  return words.slice(0, 8).join("-").slice(0, 80);
}
