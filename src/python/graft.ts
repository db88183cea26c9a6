// The trust boundary: builds what is graded from the posed source and the submitted bodies.
// The output starts from the posed files, so an original body has no way into it.

import { splitId } from "./function-id.js";
import { bodyText } from "./functions.js";
import { assemble } from "./graft/assemble.js";
import { Baseline } from "./graft/baseline.js";
import { Candidates } from "./graft/candidates.js";
import { type Changes, findChanges } from "./graft/changes.js";
import { type Dropped, listDropped } from "./graft/dropped.js";
import { Needs } from "./graft/needs.js";
import { findTargets, type Target } from "./graft/targets.js";
import { isStub } from "./mask.js";
import { append } from "./names.js";
import {
  countTokens,
  maxTokens,
  PythonModule,
  PythonSyntaxError,
  PythonTooLarge,
  parse,
  tryParse,
} from "./parser.js";
import type { SyntaxNode } from "./syntax-node.js";

const maxSubmittedTokens = 2 * maxTokens;

export interface GraftInput {
  /** Every .py file of the pristine source, by relative posix path. */
  original: ReadonlyMap<string, string>;
  /** The masked files, as the agent got them. */
  posed: ReadonlyMap<string, string>;
  /** Only the .py files that the agent changed or added. Those that matter most come first. */
  submitted: ReadonlyMap<string, string>;
  /** The ids of the masked functions. */
  targets: readonly string[];
  /** Top-level module names importable in the environment, standard library included. */
  installed: ReadonlySet<string>;
}

export type GraftResult =
  | ({
      ok: true;
      /** To lay over the pristine source. Every posed file is here. */
      files: Map<string, string>;
      /** The submitted body of each target, unindented. */
      bodies: Map<string, string>;
      /** Targets that are still the stub. */
      unimplemented: string[];
    } & Dropped)
  | { ok: false; reason: "syntax" | "missing"; message: string };

/** Takes the masked functions' bodies from a submission, with the new code that they need. */
export function graft(input: GraftInput): GraftResult {
  const baseline = new Baseline(new Map([...input.original, ...input.posed]));
  const modules = new Map<string, PythonModule>();
  const errors = new Map<string, PythonSyntaxError>();
  let room = maxSubmittedTokens;
  for (const [path, source] of input.submitted) {
    const tokens = countTokens(source, room);
    const fits = tokens <= room;
    if (fits) room -= tokens;
    const parsed = fits
      ? tryParse(source)
      : new PythonTooLarge(`${maxSubmittedTokens} words and symbols in all changed files`);
    if (parsed instanceof PythonModule) modules.set(path, parsed);
    else errors.set(path, parsed);
  }
  const submittedModule = (path: string) => modules.get(path) ?? baseline.module(path);

  const targets = new Map<string, WrittenTarget[]>();
  for (const [path, names] of targetsByFile(input)) {
    if (errors.has(path)) return syntaxFailure(path, errors.get(path));
    const found = findTargets(names, {
      original: parse(input.original.get(path) ?? ""),
      posed: baseline.module(path),
      submitted: submittedModule(path),
    });
    const lost = found.find((target) => !target.submitted);
    if (lost) {
      return { ok: false, reason: "missing", message: `${path} no longer defines ${lost.name}.` };
    }
    targets.set(path, found as WrittenTarget[]);
  }

  const changes = new Map<string, Changes | null>();
  for (const path of input.submitted.keys()) {
    const module = modules.get(path);
    const masked = targets.get(path) ?? [];
    changes.set(path, module ? findChanges(path, baseline.module(path), module, masked) : null);
  }
  const additions = [...changes.values()].flatMap((file) => file?.additions ?? []);
  const candidates = new Candidates(baseline, input.installed, additions);
  const paths = [...input.original.keys(), ...input.submitted.keys()];
  const needs = new Needs(baseline, candidates, changes, paths);
  for (const [path, found] of targets) {
    for (const target of found) needs.followBody(path, target.posed, target.submitted);
  }
  for (const path of needs.broken) return syntaxFailure(path, errors.get(path));

  const files = new Map(input.posed);
  const extended = Array.from(needs.kept, (addition) => addition.path);
  for (const path of new Set([...targets.keys(), ...needs.newModules, ...extended])) {
    // A pristine file that this parser cannot read must not be mistaken for an empty one.
    const posed = baseline.parsed(path);
    if (posed instanceof PythonSyntaxError) return syntaxFailure(path, posed);
    needs.keepFutureImport(path);
    const kept = changes.get(path)?.additions.filter((addition) => needs.kept.has(addition)) ?? [];
    const bodies = targets.get(path) ?? [];
    const assembly = { posed, submitted: submittedModule(path), bodies, additions: kept };
    files.set(path, assemble(assembly, candidates));
  }

  const dropped = listDropped(changes, errors, { baseline, candidates, needs });
  return { ok: true, files, ...readBodies(targets, submittedModule), ...dropped };
}

type WrittenTarget = Target & { submitted: SyntaxNode };

function targetsByFile({ targets, posed }: GraftInput): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { file, name } of targets.map(splitId)) {
    if (!posed.has(file)) throw new Error(`${file} holds a target but was not posed.`);
    append(names, file, name);
  }
  return names;
}

function readBodies(
  targets: ReadonlyMap<string, WrittenTarget[]>,
  moduleAt: (path: string) => PythonModule,
) {
  const bodies = new Map<string, string>();
  const unimplemented: string[] = [];
  for (const [path, found] of targets) {
    for (const outer of found) {
      // An inner target was never shown, so the outer one may be written without it.
      for (const { name, submitted = outer.submitted } of [outer, ...outer.inner]) {
        bodies.set(`${path}::${name}`, bodyText(moduleAt(path), submitted));
        if (isStub(submitted)) unimplemented.push(`${path}::${name}`);
      }
    }
  }
  return { bodies, unimplemented };
}

function syntaxFailure(path: string, error: PythonSyntaxError | undefined): GraftResult {
  return { ok: false, reason: "syntax", message: `${path}: ${error?.message}` };
}
