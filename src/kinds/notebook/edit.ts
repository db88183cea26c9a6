import { distance } from "fastest-levenshtein";
import type { Edit } from "../../catalog/cells.js";
import { sumOf } from "../../report/grouping.js";

export type Edited = { text: string; line: number } | { refusal: string };

const maxCompared = 200;
const maxShownLines = 40;

function linesIn(block: string): string[] {
  return block === "" ? [] : block.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** The lines at which `wanted` starts, when both sides are seen through `view`. */
function startsOf(lines: string[], wanted: string[], view: (line: string) => string): number[] {
  const [seen, sought] = [lines.map(view), wanted.map(view)];
  return [...seen.keys()].filter((at) => sought.every((line, more) => seen[at + more] === line));
}

/** Replaces whole lines that occur exactly once. A refusal shows what was probably meant. */
export function applyEdit(text: string, { file, before, after }: Edit): Edited {
  const lines = text.split(/\r?\n/);
  const wanted = linesIn(before);
  const starts = startsOf(lines, wanted, (line) => (line.trim() === "" ? "" : line));
  const [start] = starts;
  if (start === undefined) {
    return { refusal: `Those lines are not in ${file}. ${hint(lines, wanted)}` };
  }
  if (starts.length > 1) {
    const places = starts.slice(0, 10).map((at) => at + 1);
    const refusal = `Those lines occur ${starts.length} times in ${file}, at lines ${places.join(", ")}.`;
    return { refusal: `${refusal} Include more lines around them.` };
  }
  const edited = [
    ...lines.slice(0, start),
    ...linesIn(after),
    ...lines.slice(start + wanted.length),
  ];
  return { text: edited.join(text.includes("\r\n") ? "\r\n" : "\n"), line: start + 1 };
}

function hint(lines: string[], wanted: string[]): string {
  const show = (at: number) =>
    `at line ${at + 1}:\n${lines.slice(at, at + Math.min(wanted.length, maxShownLines)).join("\n")}`;
  const [spaced] = startsOf(lines, wanted, (line) => line.replace(/\s+/g, ""));
  if (spaced !== undefined) return `Only the white space differs ${show(spaced)}`;

  const anchors = [...wanted.entries()].filter(([, line]) => line.trim() !== "").slice(0, 5);
  const [only] = anchors;
  const within = only && wanted.length === 1 ? lines.findIndex((it) => it.includes(only[1])) : -1;
  if (within >= 0) return `Give whole lines. That is a part of the one ${show(within)}`;

  const core = (line = "") => line.trim().slice(0, maxCompared);
  const size = sumOf(anchors, ([, line]) => core(line).length);
  let best = { at: -1, cost: size / 2 };
  for (const at of lines.keys()) {
    let cost = 0;
    for (const [more, line] of anchors) cost += distance(core(line), core(lines[at + more]));
    if (cost < best.cost) best = { at, cost };
  }
  if (best.at < 0) return "Nothing is close. Read the file, and copy its lines exactly.";
  return `The nearest match is ${show(best.at)}`;
}
