import { isUtf8 } from "node:buffer";
import { type Entry, readEntry } from "../catalog/folder.js";
import { pastedCharacter } from "../catalog/pasted-text.js";
import { countTokens, syntaxError } from "./parser.js";
import { LINE_BREAK } from "./text.js";

export const maxPythonBytes = 2 ** 21;
// Below the parser's own limit, which leaves an agent room to write.
const maxSourceTokens = 500_000;

/** A Python file's exact text, or what keeps it from being parsed. */
export function readPython(entry: Entry): { text: string } | { problem: string } {
  const { path, size, link } = entry;
  if (link !== undefined) return { problem: `${path} is a link. Name the file that it leads to.` };
  if (size > maxPythonBytes) return { problem: `${path} is over the limit of 2 MiB.` };
  const bytes = readEntry(entry);
  if (!isUtf8(bytes)) return { problem: `${path} is not UTF-8 text. Save it as UTF-8.` };
  const text = bytes.toString();
  if (size > maxSourceTokens && countTokens(text, maxSourceTokens) > maxSourceTokens) {
    return { problem: `${path} is over the limit of ${maxSourceTokens} words and symbols.` };
  }
  const error = syntaxError(text);
  if (!error) return { text };
  return {
    problem: `${path} does not parse at line ${error.line}. ${remedyFor(text, error.line)}`,
  };
}

/** Some causes cannot be seen in an editor. */
function remedyFor(text: string, number: number): string {
  const line = text.split(LINE_BREAK)[number - 1] ?? "";
  const pasted = pastedCharacter(line.replace(/'[^']*'|"[^"]*"|#.*/g, ""));
  if (pasted) return `It ${pasted}`;
  const mixesIndents = /^\t/m.test(text) && /^ /m.test(text);
  return mixesIndents ? "Fix its syntax, and indent with tabs or spaces alone." : "Fix its syntax.";
}
