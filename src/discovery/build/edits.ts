import { codeBlocks } from "../../agents/code-blocks.js";
import { isOutputFile } from "../../catalog/experiment-output.js";
import type { Code } from "../../kinds/discovery/contract.js";

export type Edited = { ok: true; code: Code; edits: number } | { ok: false; why: string };

/** A module, or a small file of data, beside `experiment.py`. */
const fileName = /^[a-z_]\w{0,63}\.(?:py|json|jsonl|txt|csv|md)$/;
const maxCharacters = 2 ** 20;

class Unusable extends Error {}

/** Applies a reply's whole files and patches: all of them, or none. `fixed` may not be edited. */
export function applyReply(code: Code, reply: string, fixed: readonly string[]): Edited {
  const next = new Map(code);
  let edits = 0;
  try {
    // Half a surrogate pair cannot be saved, so the stored code would not match its hash.
    for (const block of codeBlocks(Buffer.from(reply).toString())) {
      const path = pathOf(block);
      if (!path) continue;
      if (!fileName.test(path)) throw new Unusable(`${path}: use a name such as my_agent.py.`);
      if (fixed.includes(path)) throw new Unusable(`${path} is given, and cannot be edited.`);
      if (isOutputFile(path)) throw new Unusable(`${path} must be written by running code.`);
      const isPatch = /^<{7} SEARCH/m.test(block.code);
      next.set(path, isPatch ? patched(path, next.get(path), block.code) : block.code);
      edits++;
    }
  } catch (error) {
    if (error instanceof Unusable) return { ok: false, why: error.message };
    throw error;
  }
  if ([...next.values()].join("").length > maxCharacters) {
    return { ok: false, why: `The code would pass the limit of ${maxCharacters} characters.` };
  }
  return { ok: true, code: next, edits };
}

/** Models name a file after the fence, or in a comment on its first line. */
function pathOf({ language, code }: { language: string; code: string }): string | undefined {
  const named = language.split(/[\s:]+/).find((word) => word.includes("."));
  const path = named ?? /^# *(\S+\.py) *\n/.exec(code)?.[1];
  if (!path && /^<{7} SEARCH/m.test(code)) throw new Unusable("A patch names no file.");
  return path;
}

function patched(path: string, original: string | undefined, block: string): string {
  if (original === undefined) throw new Unusable(`${path} does not exist. Write it whole.`);
  let text = original;
  for (const hunk of block.split(/^<{7} SEARCH *\n/m).slice(1)) {
    const [body, rest] = hunk.split(/^>{7} REPLACE *$/m);
    const [search, replacement, extra] = (body ?? "").split(/^={7} *\n/m);
    if (!search?.trim() || replacement === undefined || extra !== undefined || rest === undefined) {
      throw new Unusable(`A patch of ${path} lacks its old lines, ======= or >>>>>>> REPLACE.`);
    }
    // Whole lines are tried first, since `x = 1` is also a part of `max = 1`.
    const lines = `\n${text}`.split(`\n${search}`);
    const parts = text.split(search.replace(/\n$/, ""));
    if (lines.length === 2) text = lines.join(`\n${replacement}`).slice(1);
    else if (parts.length === 2) text = parts.join(replacement.replace(/\n$/, ""));
    else {
      const found = `occurs ${parts.length - 1} times in ${path}, not once`;
      throw new Unusable(`The text to search for ${found}:\n${search}`);
    }
  }
  return text;
}
