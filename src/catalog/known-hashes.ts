import { mkdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { addToTally, cacheRoot } from "./cache-folder.js";
import { digest } from "./digest.js";
import { type Entry, hashEntries, treeBytes } from "./folder.js";
import { writeWhole } from "./stored-file.js";

const maxReadAgain = 2 ** 23;

/** `hashEntries` for the entries of `folder`. Of a large one, only the touched files are read. */
export async function hashFolder(folder: string, entries: readonly Entry[]): Promise<string> {
  if (treeBytes(entries) <= maxReadAgain) return hashEntries(entries);
  const file = join(cacheRoot(), `hashes-${digest(resolve(folder))}.json`);
  const known = await readFile(file, "utf8")
    .then((text) => new Map<unknown, string>(JSON.parse(text)))
    .catch(() => new Map<unknown, string>());
  const settled = entries.filter(({ stamp }) => stamp !== undefined);
  for (const entry of settled) entry.sha256 ??= known.get(entry.stamp);
  const hash = await hashEntries(entries);
  if (settled.some(({ stamp }) => !known.has(stamp))) {
    const text = JSON.stringify(settled.map(({ stamp, sha256 }) => [stamp, sha256]));
    // A command that only reads a task must work where the cache cannot be written.
    await mkdir(cacheRoot(), { recursive: true, mode: 0o700 })
      .then(() => writeWhole(file, text))
      .then(() => addToTally(cacheRoot(), text.length))
      .catch(() => {});
  }
  return hash;
}
