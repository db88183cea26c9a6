import { join } from "node:path";
import picomatch from "picomatch";
import { type Entry, listFolder } from "../catalog/folder.js";
import { inFile } from "../catalog/input-error.js";
import type { Task } from "../catalog/task.js";
import type { SourceFields } from "../catalog/task-fields.js";
import { fetchSource } from "./fetch-source.js";
import type { Host } from "./host.js";

/** A task's pristine source: what it points to, less `exclude`, with `files` laid over it. */
export async function sourceEntries(
  task: Task & { spec: SourceFields },
  host: Host,
): Promise<Entry[]> {
  const { source, files, exclude } = task.spec;
  const base =
    "path" in source
      ? ownEntries(task, source.path)
      : listFolder(await inFile(task.file, fetchSource(source, host)), "skip");
  const globs = exclude.flatMap((glob) => [glob, join(glob, "**")]).map((it) => it.normalize());
  const excluded = picomatch(globs, { dot: true });
  const layers = [
    ...base.filter(({ path }) => !excluded(path.normalize())),
    ...(files ? ownEntries(task, files) : []),
  ];
  return [...new Map(layers.map((entry) => [entry.path, entry])).values()];
}

/** The files below one of a task's folders, by their paths from it. */
export function ownEntries(task: Task, folder: string): Entry[] {
  // With `path: .` the source is the task's own folder, whose gold is already left out.
  if (folder === ".") return task.entries.filter(({ path }) => path !== "task.yml");
  return task.entries
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((entry) => ({ ...entry, path: entry.path.slice(folder.length + 1) }));
}
