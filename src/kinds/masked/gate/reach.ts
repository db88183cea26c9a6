// Whether an agent could read the answer instead of working it out.

import { functionNodes } from "../../../python/functions.js";
import { PythonModule, tryParse } from "../../../python/parser.js";
import { readPython } from "../../../python/read-python.js";
import { LINE_BREAK } from "../../../python/text.js";
import { codeInImage } from "../../../sandbox/environment-image.js";
import { type Copy, CopyScan } from "../../copies/copy-scan.js";
import type { File } from "../../copies/readable.js";
import { maskedFiles } from "../pose.js";
import type { Source, Workspace } from "../workspace.js";
import { listedBodies } from "./places.js";

/** A reason to reject one function. */
export interface Objection {
  id: string;
  reason: string;
}

const mostNamed = 6;

/** The source's files as an agent gets them, but for those that hold listed functions. */
export function sharedFiles({ task, entries, originals }: Source): File[] {
  const outputs = task.spec.experiments.map(({ results }) => results);
  return entries.filter(({ path }) => !originals.has(path) && !outputs.includes(path));
}

/** What `task.yml` puts into prompts and docstrings. */
export function promptText({ task: { spec } }: Source): string {
  const experiments = spec.experiments.flatMap(({ description, run }) => [description, run]);
  return [spec.title, ...experiments, ...spec.functions.map((it) => it.description)].join("\n");
}

/** Copies of the listed functions in the source, the paper and the task's own words. */
export async function copiesInTask(source: Source): Promise<Objection[]> {
  const { task, originals, entries, paper } = source;
  const bodies = listedBodies(source);
  const scan = new CopyScan(bodies);
  const inWords = [
    ...scan.inText(task.spec.paper, paper),
    ...scan.inText("task.yml", promptText(source)).map((copy) => ({ ...copy, line: null })),
  ];
  const inShared = await scan.inFiles(sharedFiles(source));
  const inOriginals = [...originals].flatMap(([path, text]) => scan.inText(path, text));

  return [...bodies].flatMap(([id, body]) => {
    const posed = maskedFiles(source, [id]);
    const alone = new CopyScan(new Map([[id, body]]));
    const inSource = [
      ...[...posed].flatMap(([path, text]) => alone.inText(path, text)),
      ...[...inOriginals, ...inShared].filter((it) => it.id === id && !posed.has(it.path)),
    ];
    const named = inSource.slice(0, 2 * mostNamed).map((copy) => {
      const entry = entries.find(({ path }) => path === copy.path && path.endsWith(".py"));
      const read = entry && readPython(entry);
      const text = posed.get(copy.path) ?? (read && "text" in read ? read.text : "");
      const holder = holderOf(copy, text);
      if (holder) return { ...copy, line: null, path: holder === id ? "its docstring" : holder };
      return posed.has(copy.path) ? unmasked(copy, text, originals.get(copy.path) ?? "") : copy;
    });
    const remedy = named.some(({ path }) => path.includes("::"))
      ? "List such functions under its twins, so that they are masked with it, or remove them."
      : "Remove the copy, leave its file out with exclude, or replace a docstring with a description.";
    const words = inWords.filter((copy) => copy.id === id);
    return [
      ...objection(id, named, remedy),
      ...objection(id, words, "Say in words and formulas what it does, without the code."),
    ];
  });
}

/** Copies of the listed functions in all that is mounted for the agent. */
export async function copiesInstalled(workspace: Workspace, fresh: boolean): Promise<Objection[]> {
  const { task, host, sandbox } = workspace;
  const scan = new CopyScan(listedBodies(workspace));
  const image = sandbox.image ? [{ host: await codeInImage(sandbox.image, host), at: "/" }] : [];
  const copies = await scan.inMounts([...sandbox.mounts, ...image], fresh ? null : host.snapshots);
  const remedy = "Take that package out of the environment, or remove the function from functions.";
  return task.spec.functions.flatMap(({ id }) => {
    const own = copies.filter((copy) => copy.id === id);
    return objection(id, own, remedy);
  });
}

/** Where a copy is, for a message. */
function describeCopy({ path, line, share }: Copy): string {
  return `${path}${line === null ? "" : `, near line ${line}`} (${Math.round(100 * share)}% of it)`;
}

function objection(id: string, copies: readonly Copy[], remedy: string): Objection[] {
  if (copies.length === 0) return [];
  const places = copies.slice(0, mostNamed).map(describeCopy).join("; ");
  const more = copies.length > mostNamed ? "; and more" : "";
  return [{ id, reason: `An agent could copy its body from ${places}${more}. ${remedy}` }];
}

/** A copy in a masked file, with the number that its line has in the original. */
function unmasked(copy: Copy, masked: string, original: string): Copy {
  const [posed = [], pristine = []] = [masked, original].map((text) => text.split(LINE_BREAK));
  const at = (copy.line ?? 1) - 1;
  const alike = (lines: string[]) => [...lines.keys()].filter((it) => lines[it] === posed[at]);
  const line = alike(pristine).at(alike(posed).indexOf(at) - alike(posed).length);
  return { ...copy, line: line === undefined ? null : line + 1 };
}

/** The id of the outermost function that a copy lies in. */
function holderOf({ path, line }: Copy, text: string): string | undefined {
  const module = tryParse(text);
  if (!(module instanceof PythonModule) || line === null) return undefined;
  const holder = [...functionNodes(module)].find(([, { start, end }]) => {
    return module.lineNumber(start) <= line && line <= module.lineNumber(end - 1);
  });
  return holder && `${path}::${holder[0]}`;
}
