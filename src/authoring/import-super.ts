import { join, resolve } from "node:path";
import { allInputs } from "../catalog/input-error.js";
import { toYaml } from "../catalog/yaml-file.js";
import { readSuper, type SuperTask } from "./importers/super.js";
import { freeFolder, schemaLine, writeFolder } from "./new-folder.js";

/** What became of one row. `folder` is null if it could not be made a task. */
export type SuperImport = Omit<SuperTask, "spec"> & { folder: string | null };

/** Writes a task for each row of a file. If any of their folders exists, it writes none. */
export async function importSuper(
  file: string,
  { out, root }: { out: string; root: string },
): Promise<SuperImport[]> {
  const tasks = await readSuper(file);
  const parent = resolve(root, out);
  await allInputs(tasks.map(async ({ name, spec }) => spec && freeFolder(parent, name)));
  const results: SuperImport[] = [];
  for (const { spec, ...report } of tasks) {
    const folder = join(parent, report.name);
    results.push({ ...report, folder: spec && folder });
    if (!spec) continue;
    // An answer's empty lists and nulls are part of it, so nothing is tidied away.
    const yaml = toYaml(JSON.parse(JSON.stringify(spec)));
    const text = (await schemaLine("task", folder, root)) + yaml;
    await writeFolder(folder, { "task.yml": text });
  }
  return results;
}
