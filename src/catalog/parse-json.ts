/** JSON that is refused unread. The message lacks the file's name, which callers add. */
export class OversizedJson extends Error {}

export interface JsonLimits {
  /** Whatever walks a value takes a frame of the stack for each level. */
  depth?: number;
  /** A value takes many times the memory of its text. */
  values?: number;
}

/** `JSON.parse` for text from outside, which is measured before anything is built of it. */
export function parseJson(text: string, limits: JsonLimits = {}): unknown {
  const { depth: maxDepth = 128, values: maxValues = 20_000_000 } = limits;
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "]" || character === "}") depth--;
    else if (character === "," || character === "[" || character === "{") {
      if (character !== "," && ++depth > maxDepth) {
        throw new OversizedJson(`is nested over the limit of ${maxDepth} levels`);
      }
      if (++values > maxValues) {
        throw new OversizedJson(`holds over the limit of ${maxValues} values`);
      }
    }
  }
  return JSON.parse(text);
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
