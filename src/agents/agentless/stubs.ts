import { bareName, splitId, unnumbered } from "../../python/function-id.js";
import { bodyText, functionNodes } from "../../python/functions.js";
import { importsOf } from "../../python/imports.js";
import { reindent } from "../../python/indentation.js";
import { isStub, replaceBody } from "../../python/mask.js";
import { namesIn } from "../../python/names.js";
import { PythonModule, parse, syntaxError, tryParse } from "../../python/parser.js";
import type { SyntaxNode } from "../../python/syntax-node.js";
import { codeBlocks } from "../code-blocks.js";

/** A masked function, as it stands in its file. */
export interface Stub {
  id: string;
  file: string;
  name: string;
  /** Its offset in the masked file. */
  start: number;
  /** Decorators, signature and docstring. */
  text: string;
  /** The import statements at the top level of its file. */
  imports: string[];
}

/** The stubs to write. A masked function inside another has gone with that one's body. */
export function findStubs(masked: string[], files: ReadonlyMap<string, string>): Stub[] {
  return masked.flatMap((id) => {
    const { file, name } = splitId(id);
    const module = parse(files.get(file) ?? "");
    const node = functionNodes(module).get(name.normalize("NFKC"));
    if (!node || !isStub(node)) return [];
    const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
    const text = module.source.slice(module.logicalLine(whole.start).start, whole.end);
    const imports = module.root.namedChildren.filter((it) => importsOf(it).length > 0);
    return { id, file, name, start: node.start, text, imports: imports.map((it) => it.text) };
  });
}

/** The file with the stub's body taken from a model's reply, or null if the reply holds none. */
export function fillStub(source: string, { name }: Stub, reply: string): string | null {
  const fences = codeBlocks(reply).filter(({ language }) => /^(py.*)?$/.test(language));
  const modules = (fences.length > 0 ? fences.map(({ code }) => code) : [reply])
    .map((code) => tryParse(reindent(code, "")))
    .filter((module) => module instanceof PythonModule);
  // A model that thinks aloud gives its final version last.
  for (const module of modules.toReversed()) {
    const definition = definitionFor(name, module);
    if (!definition) continue;
    const needed = support(definition, modules, parse(source));
    return withBody(source, name, [...needed, bodyText(module, definition)].join("\n"));
  }
  const bare = modules.findLast((it) => /^[ \t]*(return|yield)\b/m.test(it.source));
  const isBody = bare && !bare.root.namedChildren.every((it) => /definition|import/.test(it.type));
  return isBody ? withBody(source, name, bare.source) : null;
}

function withBody(source: string, name: string, body: string): string | null {
  const filled = replaceBody(source, name, body);
  return syntaxError(filled) ? null : filled;
}

function definitionFor(name: string, module: PythonModule): SyntaxNode | undefined {
  const written = [...functionNodes(module)].filter(([, node]) => !isStub(node));
  const [, node] =
    written.find(([it]) => it === name) ??
    written.findLast(([it]) => unnumbered(it) === unnumbered(name)) ??
    written.findLast(([it]) => bareName(it) === bareName(name)) ??
    [];
  return node;
}

/** The reply's imports, functions and constants that the body uses and the file lacks, in order. */
function support(definition: SyntaxNode, reply: PythonModule[], file: PythonModule): string[] {
  const present = namesIn(file.root).bound;
  const statements = reply
    .flatMap(({ root }) => root.namedChildren)
    .filter((it) => /definition$|^import|^expression_statement$/.test(it.type))
    .map((node) => ({ node, ...namesIn(node) }));
  const wanted = new Set(namesIn(definition).read);
  const taken = new Set<SyntaxNode>();
  for (const name of wanted) {
    const source = statements.findLast(({ bound }) => bound.has(name));
    // `import scipy.linalg` is needed even where `scipy` is bound.
    if (!source || (present.has(name) && source.node.type !== "import_statement")) continue;
    taken.add(source.node);
    for (const other of source.read) wanted.add(other);
  }
  return statements.filter(({ node }) => taken.has(node)).map(({ node }) => node.text);
}
