import { isUtf8 } from "node:buffer";
import { type Entry, readEntry } from "../catalog/folder.js";
import { syntaxError } from "./parser.js";

export const maxPythonBytes = 2 ** 21;

/** A Python file's exact text, or what keeps it from being parsed. */
export function readPython(entry: Entry): { text: string } | { problem: string } {
  const { path, size, link } = entry;
  if (link !== undefined) return { problem: `${path} is a link. Name the file that it leads to.` };
  if (size > maxPythonBytes) return { problem: `${path} is over the limit of 2 MiB.` };
  const bytes = readEntry(entry);
  if (!isUtf8(bytes)) return { problem: `${path} is not UTF-8 text. Save it as UTF-8.` };
  const text = bytes.toString();
  const error = syntaxError(text);
  return error
    ? { problem: `${path} does not parse at line ${error.line}. Fix its syntax.` }
    : { text };
}
