import { readFileSync } from "node:fs";
import { type Entry, isLeftOut } from "../catalog/folder.js";
import { maxPythonBytes } from "../python/read-python.js";
import { textIfThere } from "../sandbox/read-if-there.js";
import type { Files, Sandbox } from "../sandbox/sandbox.js";
import { type Submission, taskFiles } from "./kind.js";
import { maxResultsBytes } from "./metrics.js";
import { unifiedDiff } from "./unified-diff.js";

const maxFiles = 2000;
const maxTotalBytes = 2 ** 24;
const maxListed = 200;

/** Takes the Python files that the agent changed. Those of the source come first, then the shallow. */
export async function collect(
  { entries, originals }: { entries: Entry[]; originals: ReadonlyMap<string, string> },
  sandbox: Sandbox,
  posed: Files,
): Promise<Submission> {
  const { changed, deleted } = await sandbox.changes();
  const existing = new Set(entries.map(({ path }) => path));
  const rank = (path: string) => {
    if (existing.has(path)) return originals.has(path) ? -1 : 0;
    return path.split("/").length;
  };
  const paths = changed
    .filter((path) => !path.split("/").some(isLeftOut))
    .sort((a, b) => rank(a) - rank(b));

  const files = new Map<string, string>();
  let room = maxTotalBytes;
  for (const path of paths.filter((it) => it.endsWith(".py")).slice(0, maxFiles)) {
    const text = await textIfThere(sandbox, path, Math.min(room, 2 * maxPythonBytes));
    if (text !== null) files.set(path, text);
    room = Math.max(0, room - (text?.length ?? 0));
  }
  const before = (path: string) => {
    const entry = entries.find((it) => it.path === path && it.link === undefined);
    return (posed.get(path) ?? (entry && readFileSync(entry.location)))?.toString() ?? null;
  };
  return {
    diff: unifiedDiff([...files].map(([path, after]) => ({ path, before: before(path), after }))),
    files: Object.fromEntries(files),
    otherChanges: paths.filter((path) => !files.has(path)).slice(0, maxListed),
    deleted: deleted.slice(0, maxListed),
    answer: await textIfThere(sandbox, taskFiles.answer, maxResultsBytes),
  };
}
