import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ExperimentOutput, outputFiles } from "../../catalog/experiment-output.js";
import { type ExperimentRun, experimentRunSchema } from "../../catalog/experiment-run.js";
import { listFolder, readEntry } from "../../catalog/folder.js";
import { InputError } from "../../catalog/input-error.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { shownPath } from "../../catalog/text-file.js";
import { type Code, codeHash } from "./contract.js";
import { rowsText } from "./read-output.js";

/** The record of the run in `folder`, if it has ended. */
export function readRun(folder: string): Promise<ExperimentRun | null> {
  return readStored(join(folder, "run.json"), experimentRunSchema);
}

/** The code that lies in a run's folder now. */
export function readCode(folder: string): Code {
  const at = join(folder, "code");
  const entries = existsSync(at) ? listFolder(at) : [];
  return new Map(entries.map((entry) => [entry.path, readEntry(entry).toString()]));
}

/** A completed run, and exactly the code that was audited. */
export async function readCompleted(folder: string): Promise<{ run: ExperimentRun; code: Code }> {
  const run = await readRun(folder);
  if (run?.status !== "completed") {
    const remedy = "Give the folder of a run whose run.json has the status completed.";
    throw new InputError(`${shownPath(folder)}: holds no completed run. ${remedy}`);
  }
  const code = readCode(folder);
  if (codeHash(code) !== run.code) {
    const at = join(folder, "code");
    throw new InputError(`${shownPath(at)}: is not the code that was audited. Restore it.`);
  }
  return { run, code };
}

/** Writes the record last, since it is what says that the run has ended. */
export async function saveRun(
  folder: string,
  run: ExperimentRun,
  code: Code,
  output: ExperimentOutput | undefined,
): Promise<void> {
  replaceFolder(join(folder, "code"), code);
  replaceFolder(join(folder, "output"), output ? filesOf(output) : new Map());
  await writeStored(join(folder, "run.json"), run);
}

function filesOf({ rows, results, claims, report }: ExperimentOutput): Code {
  return new Map([
    [outputFiles.rows, rowsText(rows)],
    [outputFiles.results, `${JSON.stringify(results, null, 2)}\n`],
    [outputFiles.claims, `${JSON.stringify(claims, null, 2)}\n`],
    [outputFiles.report, report],
  ]);
}

function replaceFolder(folder: string, files: Code): void {
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of files) writeInto(folder, path, text);
}

export function writeInto(folder: string, name: string, text: string): void {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flush: true });
}
