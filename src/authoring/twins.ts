import type { Entry } from "../catalog/folder.js";
import { CopyScan } from "../kinds/copies/copy-scan.js";
import { listFunctions, type PythonFunction } from "../python/functions.js";
import { readPython } from "../python/read-python.js";

/** A function of the source. */
export interface Defined extends PythonFunction {
  id: string;
  file: string;
}

const DOCUMENT = /\.(ipynb|md|rst|html?|tex)$|^(build|docs?)\//;
// With more, a problem would no longer be about one function.
const maxTwins = 4;

/** Each Python file that parses, and every function in them. Await `loadPython()` first. */
export function readFunctions(entries: readonly Entry[]) {
  const texts = new Map<string, string>();
  for (const entry of entries.filter(({ path }) => /^[^:]+\.py$/.test(path))) {
    const read = readPython(entry);
    if ("text" in read) texts.set(entry.path, read.text);
  }
  const all = [...texts].flatMap(([file, text]) =>
    listFunctions(text).map((it): Defined => ({ ...it, file, id: `${file}::${it.name}` })),
  );
  return { texts, all };
}

/** Where the targets' code stands again: in other functions, by target, and in documents. */
export async function findTwins(targets: Defined[], all: Defined[], entries: readonly Entry[]) {
  const scan = new CopyScan(new Map(targets.map(({ id, body }) => [id, body])));
  const found = await scan.inFiles(entries);
  const twins = new Map<string, string[]>();
  for (const target of targets) {
    const holders = found
      .filter(({ id, path }) => id === target.id && !DOCUMENT.test(path))
      .flatMap(({ path, line }) => all.findLast((it) => holds(it, path, line ?? 0)) ?? [])
      .filter((it) => !holds(it, target.file, target.line) && !holds(target, it.file, it.line));
    const ids = [...new Set(holders.map(({ id }) => id))];
    if (ids.length > 0 && ids.length <= maxTwins) twins.set(target.id, ids);
  }
  const documents = found.map(({ path }) => path).filter((path) => DOCUMENT.test(path));
  return { twins, documents: [...new Set(documents)] };
}

function holds({ file, line, endLine }: Defined, path: string, at: number): boolean {
  return file === path && line <= at && at <= endLine;
}
