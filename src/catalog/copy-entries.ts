import {
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  mkdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { checkCopy, type Entry, maxBlockingBytes } from "./folder.js";
import { inTurns } from "./in-turns.js";

/** Copies files and links into `folder`. All folders are made first, so no link is written through. */
export async function copyEntries(
  entries: readonly Entry[],
  folder: string,
  outline = entries,
): Promise<void> {
  for (const parent of new Set(outline.map(({ path }) => dirname(path)))) {
    mkdirSync(join(folder, parent), { recursive: true });
  }
  for await (const entry of inTurns(entries)) {
    const target = join(folder, entry.path);
    if (entry.link === undefined) await copyEntry(entry, target);
    else symlinkSync(entry.link, target);
  }
}

async function copyEntry(entry: Entry, target: string): Promise<void> {
  const { location, size, executable } = entry;
  const copy = size > maxBlockingBytes ? copyFile : copyFileSync;
  if (location === devNull) writeFileSync(target, "");
  else await copy(location, target, constants.COPYFILE_FICLONE);
  // Newer versions of Node copy the owner too, and a sandbox cannot edit another user's files.
  chownSync(target, process.getuid?.() ?? -1, process.getgid?.() ?? -1);
  chmodSync(target, executable ? 0o755 : 0o644);
  await checkCopy(entry, target);
}
