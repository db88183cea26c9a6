import { memo } from "../../catalog/memo.js";
import { stringValue } from "../docstring.js";
import type { Import } from "../imports.js";
import { append, type Names, namesIn, parametersOf } from "../names.js";
import { PythonModule, parse, tryParse } from "../parser.js";
import { nameOf, type SyntaxNode, walk } from "../syntax-node.js";
import { foldersAbove, ModuleIndex } from "./module-index.js";

/** The source tree as the agent got it, parsed on demand. It holds no masked body. */
export class Baseline {
  readonly index: ModuleIndex;
  readonly folders: Set<string>;

  constructor(private readonly sources: ReadonlyMap<string, string>) {
    this.index = new ModuleIndex(sources.keys());
    this.folders = new Set([...sources.keys()].flatMap(foldersAbove));
  }

  has(path: string): boolean {
    return this.sources.has(path);
  }

  source(path: string): string {
    return this.sources.get(path) ?? "";
  }

  readonly parsed = memo((path: string) => tryParse(this.source(path)));

  /** A file that is absent or broken counts as empty: nothing can be imported from it. */
  readonly module = memo((path: string): PythonModule => {
    const parsed = this.parsed(path);
    return parsed instanceof PythonModule ? parsed : parse("");
  });

  /** The names of a module's root, a class or a function. */
  readonly scopeNames = memo((scope: SyntaxNode): Names => {
    const names = namesIn(scope.parent ? scope.required("body") : scope);
    for (const node of parametersOf(scope)) append(names.bound, nameOf(node), { node });
    return names;
  });

  names(path: string): Names {
    return this.scopeNames(this.module(path).root);
  }

  /** The files that hold some text: a quick way to rule out the rest without parsing them. */
  readonly mentioning = memo((text: string): string[] => {
    return [...this.sources.keys()].filter((path) => this.source(path).includes(text));
  });

  readonly stars = memo((path: string): Import[] => {
    return this.names(path).imports.filter((imported) => imported.binds === "*");
  });

  /** Whether `from module import *` would hand on a name, if the module had it. */
  exports(path: string, name: string): boolean {
    return this.declaredExports(path)?.has(name) ?? !name.startsWith("_");
  }

  /** `__all__`, if it is one list of literals. */
  private readonly declaredExports = memo((path: string): Set<string> | null => {
    const [binding, another] = this.names(path).bound.get("__all__") ?? [];
    const value = binding?.node.parent?.field("right");
    if (!value || another || /__all__\s*\./.test(this.source(path))) return null;
    const listed = new Set<string>();
    let literal = true;
    walk(value, (node) => {
      if (node.type === "string") listed.add(stringValue(node));
      literal &&= node.type !== "identifier";
    });
    return literal ? listed : null;
  });

  /**
   * Where a module's name comes from: `file::name` in the tree, or a dotted path outside it.
   * Two names with one and the same origin hold the same object.
   */
  origins(path: string, name: string, seen = new Set<string>()): string[] {
    const key = `${path}::${name}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const { bound, globals } = this.names(path);
    const own = (bound.get(name) ?? []).flatMap((binding) => {
      return binding.import ? this.importOrigins(path, binding.import, seen) : [key];
    });
    if (own.length > 0) return own;
    if (globals.has(name)) return [key];
    return this.stars(path)
      .flatMap((star) => this.index.resolve(path, star.module))
      .filter((from) => this.exports(from, name))
      .flatMap((from) => this.origins(from, name, seen));
  }

  importOrigins(path: string, imported: Import, seen = new Set<string>()): string[] {
    const { module, member, holds } = imported;
    const files = this.index.resolve(path, holds);
    if (files.length > 0) return files.map((file) => `${file}::`);
    const within = this.index
      .resolve(path, module)
      .flatMap((from) => (member ? this.origins(from, member, seen) : []));
    return within.length > 0 ? within : [holds];
  }
}
