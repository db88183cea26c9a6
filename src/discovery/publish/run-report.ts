import { rmSync } from "node:fs";
import { join } from "node:path";
import { outputFiles } from "../../catalog/experiment-output.js";
import type { ExperimentRun } from "../../catalog/experiment-run.js";
import { InputError } from "../../catalog/input-error.js";
import { readTextFile, shownPath } from "../../catalog/text-file.js";
import { parseRows } from "../../kinds/discovery/read-output.js";
import { readRun, writeInto } from "../../kinds/discovery/run-folder.js";
import { BadResults } from "../../kinds/metrics.js";
import { figuresOf, type Page, pageAsMarkdown } from "./page.js";
import { runPage, type Shown } from "./run-page.js";
import { type ArmSamples, samplesOf } from "./samples.js";

export const reportName = "README.md";
const maxOutputBytes = 2 ** 28;

/** The report of the run in `folder`, made from `run.json` and `output/` alone. */
export async function readRunPage(folder: string): Promise<Page> {
  const file = join(folder, "run.json");
  const run = await readRun(folder);
  if (!run) throw new InputError(`${shownPath(file)}: no such file. The run has not ended.`);
  return runPage(run, run.status === "completed" ? await readShown(folder, run) : null);
}

async function readShown(folder: string, run: ExperimentRun): Promise<Shown> {
  const rowsFile = join(folder, "output", outputFiles.rows);
  const text = await readTextFile(rowsFile, maxOutputBytes);
  const report = await readTextFile(join(folder, "output", outputFiles.report), maxOutputBytes);
  try {
    const rows = parseRows(text).sort((a, b) => a.sample - b.sample);
    const arms = run.plan.metrics.flatMap(({ name }) => samplesOf(run.plan, rows, name));
    const isWhole = ({ values }: ArmSamples) =>
      values.length === run.effect?.samples && values.every(Number.isFinite);
    if (arms.every(isWhole)) return { report, rows };
  } catch (error) {
    if (!(error instanceof BadResults)) throw error;
  }
  const remedy = "Restore it, or remove the run's folder to have it made again.";
  throw new InputError(`${shownPath(rowsFile)}: does not hold the run's rows. ${remedy}`);
}

/** Writes a page as `name` in `folder`, and its plots beside it. Returns the page's path. */
export function savePage(page: Page, folder: string, name: string, content: string): string {
  const files = figuresOf(page).map(({ file, svg }) => [file, svg] as const);
  for (const [path, text] of [...files, [name, content] as const]) writeInto(folder, path, text);
  return join(folder, name);
}

/**
 * Writes `README.md` and `plots/` beside a run's `run.json`, however the run ended. It calls no
 * model, and writes the same bytes each time. Returns the report's path.
 */
export async function writeRunReport(folder: string): Promise<string> {
  const page = await readRunPage(folder);
  rmSync(join(folder, "plots"), { recursive: true, force: true });
  return savePage(page, folder, reportName, pageAsMarkdown(page));
}
