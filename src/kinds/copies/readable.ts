import { readFileSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import type { Entry } from "../../catalog/folder.js";
import { inTurns } from "../../catalog/in-turns.js";

export type File = Pick<Entry, "path" | "location" | "size" | "link">;

/** What an agent could read in a file, or in a file of an archive. */
export interface Readable {
  path: string;
  text: string;
  bytecode: boolean;
}

/** For a file, and for all that an archive unpacks to. */
export const maxScannedBytes = 2 ** 24;

// Among installed packages the rest is compiled libraries and data, which can take gigabytes.
const MAY_HOLD_CODE =
  /\.(py[cioxw]?|ipynb|txt|md|rst|patch|diff|orig|bak|whl|egg|zip)$|(^|\/)[^./]+$/;

/** The content of each file up to the size limit, with zip and gzip archives opened. */
export async function* readables(files: Iterable<File>): AsyncGenerator<Readable> {
  for await (const { path, location, size, link } of inTurns(files)) {
    if (link !== undefined || size > maxScannedBytes) continue;
    const read = async () => readFileSync(location);
    for (const [inner, bytes] of unpacked(path, await read().catch(or(Buffer.alloc(0))))) {
      const bytecode = /\.py[co]$/.test(inner) || isBytecode(bytes);
      yield { path: inner, text: asSeen(inner, bytes.toString()), bytecode };
    }
  }
}

/** The files of a built environment that may hold code. A stranger wrote it, so no link is followed. */
export async function installedFiles(root: string, folder = ""): Promise<File[]> {
  const children = await readdir(join(root, folder), { withFileTypes: true }).catch(or([]));
  const names = new Set(children.map(({ name }) => name));
  const found = children.map(async (child): Promise<File[]> => {
    const path = join(folder, child.name);
    if (child.isDirectory()) {
      const files = await installedFiles(root, path);
      const hasSource = (it: File) => names.has(it.path.replace(/^.*\/|\..*$/g, "").concat(".py"));
      return child.name === "__pycache__" ? files.filter((it) => !hasSource(it)) : files;
    }
    if (!child.isFile() || !MAY_HOLD_CODE.test(path)) return [];
    const location = join(root, path);
    const { size } = await stat(location).catch(or({ size: 0 }));
    return [{ path, location, size }];
  });
  return (await Promise.all(found)).flat();
}

/** A stranger's build can leave files that are closed, or that no valid path names. */
function or<T>(nothing: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (/^(EACCES|ENOENT|ENOTDIR|ENAMETOOLONG)$/.test(error.code ?? "")) return nothing;
    throw error;
  };
}

function unpacked(path: string, bytes: Buffer): [string, Buffer][] {
  try {
    if (/\.t?gz$/.test(path)) {
      return [[path, gunzipSync(bytes, { maxOutputLength: maxScannedBytes })]];
    }
    if (!/\.(zip|whl|egg|pyz)$/.test(path)) return [[path, bytes]];
    let room = maxScannedBytes;
    const members = unzipSync(bytes, {
      filter({ originalSize }) {
        if (originalSize > room) return false;
        room -= originalSize;
        return true;
      },
    });
    return Object.entries(members).map(([name, it]) => [`${path}/${name}`, Buffer.from(it)]);
  } catch {
    // It is damaged or too large to unpack, and is read as it stands.
    return [[path, bytes]];
  }
}

/** A header of CPython's, then a marshalled code object. */
function isBytecode(bytes: Buffer): boolean {
  return bytes.toString("latin1", 2, 4) === "\r\n" && bytes[16] === 0xe3;
}

function asSeen(path: string, text: string): string {
  if (/\.html?$/.test(path)) return text.replace(/<[^<>\n]*>/g, "");
  return /\.(patch|diff)$/.test(path) ? withoutDiffMarks(text) : text;
}

/** A diff's lines, as the code that they add or remove. */
export function withoutDiffMarks(text: string): string {
  return text.replace(/^[-+]/gm, "");
}
