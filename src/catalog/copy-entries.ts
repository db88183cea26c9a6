import { constants } from "node:fs";
import { chmod, chown, copyFile, mkdir, symlink, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { checkCopy, type Entry } from "./folder.js";
import { inParallel } from "./in-parallel.js";

const filesAtOnce = 16;

/** Copies files and links into `folder`. All folders are made first, so no link is written through. */
export async function copyEntries(
  entries: readonly Entry[],
  folder: string,
  outline = entries,
): Promise<void> {
  for (const parent of new Set(outline.map(({ path }) => dirname(path)))) {
    await mkdir(join(folder, parent), { recursive: true });
  }
  await inParallel(entries, filesAtOnce, async (entry) => {
    const { path, location, executable, link } = entry;
    const target = join(folder, path);
    if (link !== undefined) return symlink(link, target);
    if (location === devNull) await writeFile(target, "");
    else await copyFile(location, target, constants.COPYFILE_FICLONE);
    // Newer versions of Node copy the owner too, and a sandbox cannot edit another user's files.
    await chown(target, process.getuid?.() ?? -1, process.getgid?.() ?? -1);
    await chmod(target, executable ? 0o755 : 0o644);
    await checkCopy(entry, target);
  });
}
