import { RE2JS } from "re2js";

const digit = String.raw`\p{Nd}`;
const word = String.raw`\p{L}\p{N}_`;
const space = String.raw`\t-\r\x1c-\x1f\x85\p{Z}`;
const connectors = String.raw`\x{203f}\x{2040}\x{2054}\x{fe33}\x{fe34}\x{fe4d}-\x{fe4f}\x{ff3f}`;

/** Python's classes cover all of Unicode, and RE2's only ASCII. Each is written to stand in a set. */
const classes: Record<string, string> = {
  "\\d": digit,
  "\\D": String.raw`\P{Nd}`,
  "\\w": word,
  "\\W": String.raw`\p{C}\p{M}\p{S}\p{Z}\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}${connectors}`,
  "\\s": space,
  "\\S": String.raw`\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\p{L}\p{M}\p{N}\p{P}\p{S}\p{Cf}\p{Co}`,
};

const token = /\\u[\da-f]{4}|\\U[\da-f]{8}|\\.|\[\^?\]?|\{,\d*\}|./gis;

function inRe2(pattern: string): string {
  let inSet = false;
  return pattern.replace(token, (text) => {
    const members = classes[text];
    if (members) return inSet ? members : `[${members}]`;
    if (/^\\u./i.test(text)) return `\\x{${text.slice(2)}}`;
    if (text === "\\Z") return "\\z";
    if (text.startsWith("{,") && !inSet) return `{0${text.slice(1)}`;
    if (text.startsWith("\\")) return text;
    // To Python, a bracket within a set is a plain character, and never starts `[:alpha:]`.
    const written = inSet ? text.replace("[", "\\[") : text;
    inSet = inSet ? !text.endsWith("]") : text.startsWith("[");
    return written;
  });
}

/**
 * A test for a Python pattern, as SUPER searches for it: anywhere, with line feeds as spaces.
 * It takes linear time, so it throws on lookarounds and backreferences.
 */
export function compileLandmark(pattern: string): (output: string) => boolean {
  const compiled = RE2JS.compile(inRe2(pattern));
  return (output) => compiled.matcher(output.replaceAll("\n", " ")).find();
}

/** The first words of `output` that match such a pattern. */
export function findLandmark(pattern: string, output: string): string | null {
  const matcher = RE2JS.compile(inRe2(pattern)).matcher(output.replaceAll("\n", " "));
  return matcher.find() ? matcher.group() : null;
}
