import { docstringLiterals } from "../docstring.js";
import type { PythonSyntaxError } from "../parser.js";
import type { Baseline } from "./baseline.js";
import type { Candidates } from "./candidates.js";
import { type Addition, type Changes, describe, type Note } from "./changes.js";
import type { Needs } from "./needs.js";

const MAX_LINES = 200;
const UNNEEDED = "is not needed by a masked function";

export interface Review {
  baseline: Baseline;
  candidates: Candidates;
  needs: Needs;
}

/** The edits that a graft leaves out. The lines quote the agent's text. */
export interface Dropped {
  /** One short line for each, by file and line. */
  dropped: string[];
  /** The first that could explain a failure, as a scratch file or an unused import cannot. */
  lost: string | undefined;
}

type Finding = Note & { harmless?: boolean };

export function listDropped(
  files: ReadonlyMap<string, Changes | null>,
  errors: ReadonlyMap<string, PythonSyntaxError>,
  review: Review,
): Dropped {
  const notes = [...files.keys()]
    .sort()
    .flatMap((path) =>
      fileNotes(path, files.get(path) ?? null, errors.get(path), review).sort(
        (a, b) => a.line - b.line,
      ),
    );
  const lost = notes.find(({ path, harmless }) => review.baseline.has(path) && !harmless);
  const shown = notes.length <= MAX_LINES ? notes : notes.slice(0, MAX_LINES - 1);
  const rest = shown === notes ? [] : [`and ${notes.length - shown.length} more edits`];
  return { dropped: [...shown.map(lineOf), ...rest], lost: lost && lineOf(lost) };
}

function lineOf({ path, line, text }: Note): string {
  return `${path}${line > 0 ? `:${line}` : ""}: ${text}`;
}

function fileNotes(
  path: string,
  changes: Changes | null,
  error: PythonSyntaxError | undefined,
  review: Review,
): Finding[] {
  const { baseline, needs } = review;
  if (!baseline.has(path) && !needs.newModules.has(path)) {
    const reason = needs.shadowing.has(path) ? "would shadow another module" : UNNEEDED;
    return [{ path, line: 0, text: `new file ${reason}` }];
  }
  if (!changes) return [{ path, line: error?.line ?? 0, text: "file is not valid Python 3" }];
  const additions = changes.additions.flatMap((addition) => {
    return reasons(addition, review).map(({ node, ...said }) => {
      return { path, line: changes.submitted.lineNumber(node.start), ...said };
    });
  });
  return changes.notes.concat(additions);
}

function reasons(addition: Addition, { candidates, needs }: Review) {
  const { node } = addition;
  if (addition.repeated || docstringLiterals(node).length > 0) return [];
  const { refused } = candidates.admission(addition);
  if (needs.kept.has(addition)) {
    return refused.map((part) => ({ node: part.node, text: `${describe(part)} ${part.reason}` }));
  }
  const harmless = addition.import !== undefined && refused.length === 0;
  return [{ node, text: `${describe(addition)} ${refused[0]?.reason ?? UNNEEDED}`, harmless }];
}
