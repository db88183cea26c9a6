import { readFile, stat } from "node:fs/promises";
import { relative } from "node:path";
import { InputError } from "./input-error.js";

/** A path as messages show it: from the current folder, where it lies inside. */
export function shownPath(path: string): string {
  const fromHere = relative(process.cwd(), path);
  return fromHere.startsWith("..") ? path : fromHere || ".";
}

/** Reads a user's UTF-8 file, without its byte order mark. */
export async function readTextFile(file: string, maxBytes: number): Promise<string> {
  const info = await stat(file).catch(() => null);
  if (!info?.isFile()) throw new InputError(`${shownPath(file)}: no such file.`);
  if (info.size > maxBytes) {
    throw new InputError(`${shownPath(file)}: is over the limit of ${maxBytes / 2 ** 20} MiB.`);
  }
  const bytes = await readFile(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const remedy = /\.(pdf|docx?)$/i.test(file) ? "Give its text instead." : "Save it as UTF-8.";
    throw new InputError(`${shownPath(file)}: is not UTF-8 text. ${remedy}`);
  }
}
