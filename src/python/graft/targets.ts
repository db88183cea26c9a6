import { unnumbered } from "../function-id.js";
import { findFunction, functionNodes } from "../functions.js";
import { outermost } from "../mask.js";
import { append } from "../names.js";
import type { PythonModule } from "../parser.js";
import { definitionOf, nameOf, type SyntaxNode } from "../syntax-node.js";
import { headerOf } from "./shape.js";

/** A masked function in the posed file and in the submitted one. */
export interface Target {
  name: string;
  posed: SyntaxNode;
  submitted: SyntaxNode | undefined;
  /** The submitted statements that define it, in order. As in Python, the last one counts. */
  versions: SyntaxNode[];
  /** Targets that lay inside this one, and so were not posed. */
  inner: { name: string; submitted: SyntaxNode | undefined }[];
}

/** Finds the outermost of a file's targets. `names` are as the original file has them. */
export function findTargets(
  names: readonly string[],
  files: { original: PythonModule; posed: PythonModule; submitted: PythonModule },
): Target[] {
  const originals = functionNodes(files.original);
  const wanted = new Map(names.map((name) => [findFunction(originals, name), name]));
  const masked = new Set(outermost([...wanted.keys()]));
  const posedNodes = [...functionNodes(files.posed)];
  const posedGroups = byPlainName(posedNodes);
  const submittedNodes = functionNodes(files.submitted);
  const submittedGroups = byPlainName(submittedNodes);

  // Masking removes inner functions, which shifts `#2`, so the two lists are walked in step.
  const targets: Target[] = [];
  let position = 0;
  let maskedUntil = 0;
  for (const node of originals.values()) {
    const name = wanted.get(node);
    if (node.start < maskedUntil) {
      if (name) targets.at(-1)?.inner.push({ name, submitted: submittedNodes.get(name) });
      continue;
    }
    const [posedName, posed] = posedNodes[position++] ?? [];
    if (!name || !masked.has(node)) continue;
    if (!posed || !posedName || unnumbered(posedName) !== unnumbered(name.normalize("NFKC"))) {
      throw new Error(`The posed file is not the original with ${name} masked.`);
    }
    maskedUntil = node.end;
    const namesakes = posedGroups.get(unnumbered(posedName)) ?? [];
    const first = counterpart(posed, namesakes, submittedGroups.get(unnumbered(posedName)) ?? []);
    const versions = first && namesakes.length === 1 ? versionsFrom(first) : [];
    const last = versions.at(-1);
    targets.push({
      name,
      posed,
      submitted: last ? definitionOf(last) : first,
      versions,
      inner: [],
    });
  }
  return targets;
}

/** Among definitions of one name, the one with the same header, or else at the same position. */
function counterpart(posed: SyntaxNode, before: SyntaxNode[], after: SyntaxNode[]) {
  if (before.length === 1 && after.length === 1) return after[0];
  const header = headerOf(posed);
  const alike = (nodes: SyntaxNode[]) => nodes.filter((node) => headerOf(node) === header);
  const [alikeBefore, alikeAfter] = [alike(before), alike(after)];
  if (alikeAfter.length >= alikeBefore.length) return alikeAfter[alikeBefore.indexOf(posed)];
  if (after.length === before.length) return after[before.indexOf(posed)];
  return before.length === 1 ? after.at(-1) : undefined;
}

/** A definition's statement, and those later in its block that replace it. `@x.setter` does not. */
function versionsFrom(definition: SyntaxNode): SyntaxNode[] {
  const name = nameOf(definition.required("name"));
  const own = definition.parent?.type === "decorated_definition" ? definition.parent : definition;
  const later = (own.parent?.namedChildren ?? []).filter((statement) => {
    const other = definitionOf(statement);
    if (statement.start <= own.start || other?.type !== "function_definition") return false;
    const extendsIt = statement.children.some(({ text }) => text.startsWith(`@${name}.`));
    return nameOf(other.required("name")) === name && !extendsIt;
  });
  return [own, ...later];
}

function byPlainName(nodes: Iterable<[string, SyntaxNode]>): Map<string, SyntaxNode[]> {
  const groups = new Map<string, SyntaxNode[]>();
  for (const [name, node] of nodes) append(groups, unnumbered(name), node);
  return groups;
}
