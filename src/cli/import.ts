import { importSuper } from "../authoring/import-super.js";
import { importAutoExperiment } from "../authoring/import-tasks.js";
import { shownPath } from "../catalog/text-file.js";
import { plainLine } from "../report/plain-text.js";
import { type OutputOptions, print } from "./output.js";

const ending =
  "AutoExperiment has no licence, so keep these tasks out of public repositories.\n" +
  "Supply the missing data (docs/tasks.md#data), then run: lacuna gate --record";

export async function autoexperiment(dir: string, options: OutputOptions & { out: string }) {
  const tasks = await importAutoExperiment(dir, { out: options.out, root: process.cwd() });
  print(options, { tasks }, () => {
    const sections = tasks.map(({ name, folder, functions, experiments, ...found }) => [
      folder
        ? `${shownPath(folder)}: functions ${functions.length}, experiments ${experiments}`
        : `${name}: not written`,
      ...found.unresolved.map((it) => `  unresolved    ${it}`),
      ...found.missingData.map((it) => `  missing data  ${it}`),
      ...found.notes.map((it) => `  note          ${it}`),
    ]);
    return [...sections.flat(), "", ending].join("\n");
  });
}

export async function superTasks(file: string, options: OutputOptions & { out: string }) {
  const tasks = await importSuper(file, { out: options.out, root: process.cwd() });
  print(options, { tasks }, () => {
    const sections = tasks.flatMap(({ name, set, folder, unresolved }) => [
      folder ? `${shownPath(folder)}: ${set}` : `${name}: not written`,
      ...unresolved.map((it) => `  unresolved    ${plainLine(it)}`),
    ]);
    const next =
      "List the hosts that they download from under needs (docs/tasks.md#set-up-tasks), then run: lacuna gate --record";
    return [...sections, "", next].join("\n");
  });
}
