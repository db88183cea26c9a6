import { devNull } from "node:os";
import { join } from "node:path";
import { type Entry, readEntry } from "../../catalog/folder.js";
import type { MaskedSpec } from "../../catalog/masked-task.js";
import type { Machine } from "../../catalog/record.js";
import { checkScripts } from "../../catalog/shell-scripts.js";
import type { Task } from "../../catalog/task.js";
import { readTextFile } from "../../catalog/text-file.js";
import { loadPython } from "../../python/parser.js";
import type { Environment } from "../../sandbox/environment.js";
import type { Host } from "../../sandbox/host.js";
import type { SandboxSpec } from "../../sandbox/sandbox.js";
import { sourceEntries } from "../../sandbox/source-tree.js";
import { Spare } from "../../sandbox/spare.js";
import { taskSandbox } from "../task-sandbox.js";
import { readTargets } from "./targets.js";

/** A masked task's source and paper, checked against `task.yml`. Nothing has been run. */
export interface Source {
  task: Task<MaskedSpec>;
  entries: Entry[];
  paper: string;
  /** The pristine text of each file that holds a listed function or a twin. */
  originals: ReadonlyMap<string, string>;
}

/** All that is needed to run a masked task's experiments. */
export interface Workspace extends Source {
  host: Host;
  environment: Environment;
  machine: Machine;
  /** Its tree lacks the text of `originals`, which each run supplies masked, grafted or whole. */
  sandbox: SandboxSpec;
  spare: Spare;
}

export async function readSource(task: Task<MaskedSpec>, host: Host): Promise<Source> {
  const [entries] = await Promise.all([sourceEntries(task, host), loadPython()]);
  const named = task.spec.functions.flatMap(({ id, twins = [] }, index) => [
    { id, key: `functions[${index}]` },
    ...twins.map((twin, at) => ({ id: twin, key: `functions[${index}].twins[${at}]` })),
  ]);
  const ids = named.map(({ id }) => id);
  const originals = readTargets(entries, ids, (index) => `${task.file}: ${named[index]?.key}`);
  const commands = task.spec.experiments.map(({ run }) => run);
  checkScripts(entries, commands, `${task.file}: experiments`);
  const paper = await readTextFile(join(task.folder, task.spec.paper), 2 ** 22);
  return { task, entries, paper, originals };
}

export async function openWorkspace(source: Source, host: Host): Promise<Workspace> {
  const { task, entries, originals } = source;
  // A results file that ships with the source must not pass for one that a run wrote.
  const outputs = task.spec.experiments.map(({ results }) => results);
  const shared = entries.filter(({ path }) => !originals.has(path) && !outputs.includes(path));
  // An empty file holds a script's mode, which writing its text then keeps.
  const scripts = entries
    .filter(({ path, executable }) => executable && originals.has(path))
    .map(({ path }) => ({ path, location: devNull, size: 0, executable: true }));
  const env = { SEED: `${task.spec.seed}` };
  const tree = { entries, shared: [...shared, ...scripts] };
  const built = await taskSandbox(task, tree, host, env);
  return { ...source, ...built, host, spare: new Spare(await host.backend(), built.sandbox) };
}

/** The text of every Python file in the source. */
export function pythonFiles({ entries }: Source): Map<string, string> {
  const files = entries.filter(({ path, link }) => path.endsWith(".py") && link === undefined);
  return new Map(files.map((entry) => [entry.path, readEntry(entry).toString()]));
}
