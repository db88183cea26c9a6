import { type Entry, readEntry } from "./folder.js";
import { InputError } from "./input-error.js";

const maxScriptBytes = 2 ** 20;

/**
 * Refuses a script that `commands` lead to, if it is saved as Windows saves text. bash would run
 * it with a stray character on its words, and the failure would be scored against an agent.
 */
export function checkScripts(entries: readonly Entry[], commands: string[], where: string): void {
  const problems = scriptFaults(entries, commands).map((fault) => `${where}: ${fault}`);
  if (problems.length > 0) throw new InputError(problems);
}

/** A sentence on each such script. */
export function scriptFaults(entries: readonly Entry[], commands: string[]): string[] {
  const unvisited = new Set(entries.filter(mayBeScript));
  const texts = [...commands];
  const problems: string[] = [];
  for (const text of texts) {
    const words = new Set(wordsOf(text));
    for (const entry of unvisited) {
      if (!words.has(wordsOf(entry.path).at(-1) ?? "")) continue;
      unvisited.delete(entry);
      const script = readEntry(entry).toString();
      if (!/sh$/.test(entry.path) && !/^\uFEFF?#!.*sh\b/.test(script)) continue;
      texts.push(script);
      const fault = faultOf(script);
      if (fault) problems.push(`${entry.path} ${fault}`);
    }
  }
  return problems;
}

function mayBeScript({ path, size, link }: Entry): boolean {
  return link === undefined && size <= maxScriptBytes && /\.(ba)?sh$|(^|\/)[^./]+$/.test(path);
}

function wordsOf(text: string): string[] {
  return text.split(/[\s/"'`;|&()<>=]+/);
}

function faultOf(script: string): string | undefined {
  const remedy = "which bash cannot run. Save it as UTF-8 with LF line endings and no BOM.";
  if (script.includes("\0") && /^\uFFFD{2}/.test(script)) return `is UTF-16, ${remedy}`;
  if (script.startsWith("\uFEFF")) return `starts with a byte order mark, ${remedy}`;
  // Later lines may be data, in a here-document.
  return /^[^\n]*\r/.test(script) ? `has Windows line endings (CRLF), ${remedy}` : undefined;
}
