import { join, resolve } from "node:path";
import { copyEntries } from "../catalog/copy-entries.js";
import type { Entry } from "../catalog/folder.js";
import { allInputs } from "../catalog/input-error.js";
import { readAutoExperiment } from "./importers/autoexperiment/autoexperiment.js";
import type { ImportedTask } from "./importers/imported-task.js";
import { freeFolder, schemaLine, writeFolder, yamlText } from "./new-folder.js";
import { findTwins, readFunctions } from "./twins.js";

/** What became of one upstream task. `folder` is null if too little of it could be resolved. */
export type ImportResult = Pick<ImportedTask, "name" | "unresolved" | "missingData" | "notes"> & {
  folder: string | null;
  functions: ImportedTask["functions"];
  experiments: number;
};

/** Writes a task for each paper of a checkout. If any of their folders exists, it writes none. */
export async function importAutoExperiment(
  checkout: string,
  { out, root }: { out: string; root: string },
): Promise<ImportResult[]> {
  const tasks = await readAutoExperiment(checkout);
  const parent = resolve(root, out);
  await allInputs(tasks.map(async ({ name }) => freeFolder(parent, name)));
  const results: ImportResult[] = [];
  for (const { spec, source, files, ...report } of tasks) {
    const folder = join(parent, report.name);
    const experiments = spec.experiments.length;
    const isWhole = spec.functions.length > 0 && experiments > 0;
    results.push({ ...report, experiments, folder: isWhole ? folder : null });
    if (!isWhole) continue;
    spec.functions = await withTwins(spec.functions, source);
    const all = { ...files, "task.yml": (await schemaLine("task", folder, root)) + yamlText(spec) };
    await writeFolder(folder, all, (draft) => copyEntries(source, join(draft, "repo")));
  }
  return results;
}

/** Upstream leaves near-copies of a masked function in place, which the gate would reject. */
async function withTwins(functions: ImportedTask["spec"]["functions"], source: Entry[]) {
  const listed = functions.map((it) => (typeof it === "string" ? { id: it } : it));
  const { all } = readFunctions(source);
  const targets = all.filter(({ id }) => listed.some((it) => it.id === id));
  const { twins } = await findTwins(targets, all, source);
  return listed.map((it) => ({ ...it, twins: twins.get(it.id) }));
}
