import { createHash } from "node:crypto";
import {
  createReadStream,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { digest, sha256 } from "./digest.js";
import { InputError } from "./input-error.js";
import { shownPath } from "./text-file.js";

/** A regular file, or a link that stays inside its folder. */
export interface Entry {
  /** Relative to the folder, with forward slashes. */
  path: string;
  location: string;
  size: number;
  executable: boolean;
  link?: string;
  /** Changes whenever the file does. A link has none, nor has a file that has only just changed. */
  stamp?: string;
  /** Set once the entry has been hashed. */
  sha256?: string;
}

export const maxEntries = 200_000;
const maxDepth = 64;
/** A larger file is not read or copied in one blocking call. */
export const maxBlockingBytes = 2 ** 24;
const pageBytes = 4096;
/** A file system's clock may tick this slowly, and give a second edit the time of the first. */
const tickMs = 2000;

// History, bytecode and editors' backups can all hold the code that a task masks.
const leftOut =
  /^(\.git|\.hg|\.svn|__pycache__|\.ipynb_checkpoints|\.venv|\.(mypy|pytest|ruff)_cache|\.DS_Store|.*\.(py[co]|swp|py\.(orig|bak))|.*~)$/;

/** Whether a file or folder of this name never reaches a sandbox or a content hash. */
export function isLeftOut(name: string): boolean {
  return leftOut.test(name);
}

/** Whether `path` is `folder` or lies below it. */
export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split("/")[0] !== "..";
}

/** The files below `root`, sorted. A link that leads outside is refused, or skipped on request. */
export function listFolder(root: string, strayLinks: "refuse" | "skip" = "refuse"): Entry[] {
  const realRoot = realpathSync(root);
  const entries: Entry[] = [];
  const problems: string[] = [];
  let seen = 0;
  const visit = (folder: string, depth: number) => {
    const names = readdirSync(join(realRoot, folder)).filter((name) => !isLeftOut(name));
    // Git's history under another name, which is compressed, so that no search would see into it.
    if (depth > 0 && names.includes("HEAD") && names.includes("objects")) return;
    seen += names.length;
    if (depth > maxDepth || seen > maxEntries) {
      const limits = `${maxEntries} files or ${maxDepth} levels of folders`;
      throw new InputError(`${shownPath(root)}: is over the limit of ${limits}.`);
    }
    for (const name of names.sort()) {
      const path = folder ? `${folder}/${name}` : name;
      const location = join(realRoot, path);
      if (name.includes("\uFFFD") && !existsSync(location)) {
        problems.push(`${shownPath(join(root, path))}: has a name that is not UTF-8. Rename it.`);
        continue;
      }
      const info = lstatSync(location);
      const entry = { path, location, size: info.size, executable: (info.mode & 0o100) !== 0 };
      if (info.isDirectory()) visit(path, depth + 1);
      else if (info.isFile()) entries.push({ ...entry, stamp: stampOf(info) });
      else if (info.isSymbolicLink() && staysInside(realRoot, location)) {
        entries.push({ ...entry, link: readlinkSync(location) });
      } else if (strayLinks === "refuse") {
        problems.push(
          `${shownPath(join(root, path))}: is neither a file nor a relative link to one in the ` +
            "same folder. Replace it with a copy.",
        );
      }
    }
  };
  visit("", 0);
  if (problems.length > 0) throw new InputError(problems);
  return entries;
}

function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string | undefined {
  return Date.now() - ctimeMs > tickMs ? `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined;
}

/** The room that the entries take in memory, where a file fills whole pages. */
export function treeBytes(entries: readonly Entry[]): number {
  return entries.reduce((sum, { size }) => sum + Math.ceil((size + 1) / pageBytes) * pageBytes, 0);
}

function staysInside(root: string, link: string): boolean {
  const target = readlinkSync(link);
  if (isAbsolute(target) || !isInside(root, resolve(dirname(link), target))) return false;
  try {
    return isInside(root, realpathSync.native(link));
  } catch {
    return false;
  }
}

/** The SHA-256 of a file of any size. */
export async function hashFile(location: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(location), hash);
  return hash.digest("hex");
}

/** A key for the entries' names, modes and content. Each entry keeps its hash from then on. */
export async function hashEntries(entries: readonly Entry[]): Promise<string> {
  const rows: unknown[] = [];
  for (const entry of entries) {
    const { path, location, size, executable, link } = entry;
    if (link === undefined) entry.sha256 ??= await contentHash(location, size);
    rows.push(link === undefined ? [path, executable, entry.sha256] : [path, link]);
  }
  return digest(rows);
}

function contentHash(location: string, size: number): Promise<string> | string {
  return size > maxBlockingBytes ? hashFile(location) : sha256(readFileSync(location));
}

/** An entry's bytes, as they were when it was hashed. */
export function readEntry(entry: Entry): Buffer {
  const bytes = readFileSync(entry.location);
  if (entry.sha256 && entry.sha256 !== sha256(bytes)) throw editedSinceHashed(entry);
  return bytes;
}

/** Refuses a copy that was made after an edit, since it would be cached under the earlier hash. */
export async function checkCopy(entry: Entry, copy: string): Promise<void> {
  if (entry.sha256 && entry.sha256 !== (await contentHash(copy, entry.size))) {
    throw editedSinceHashed(entry);
  }
}

function editedSinceHashed({ location }: Entry): InputError {
  return new InputError(`${shownPath(location)}: changed while Lacuna was running. Run it again.`);
}
