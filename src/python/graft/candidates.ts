import { memo } from "../../catalog/memo.js";
import type { Import } from "../imports.js";
import { append, type Binding, namesIn } from "../names.js";
import type { SyntaxNode } from "../syntax-node.js";
import { type Admission, admit, filledNames, freshKind, type Namespace } from "./admission.js";
import type { Baseline } from "./baseline.js";
import type { Addition } from "./changes.js";
import { ClassNames } from "./class-names.js";
import { ModuleNames } from "./module-names.js";

/** The additions to one existing scope. */
interface ScopeAdditions {
  path: string;
  /** By each name that they bind or fill. */
  byName: Map<string, Addition[]>;
  bindings: Map<string, Binding[]>;
}

/** All that a submission adds, indexed by name, and judged when asked for. */
export class Candidates {
  readonly modules: ModuleNames;
  readonly classes: ClassNames;
  /** Additions to existing classes, by name. */
  readonly members = new Map<string, Addition[]>();
  private readonly scopes = new Map<SyntaxNode, ScopeAdditions>();

  constructor(
    private readonly baseline: Baseline,
    installed: ReadonlySet<string>,
    additions: readonly Addition[],
  ) {
    this.modules = new ModuleNames(baseline, installed);
    this.classes = new ClassNames(baseline);
    for (const addition of additions) this.add(addition);
  }

  in(scope: SyntaxNode): ReadonlyMap<string, Addition[]> {
    return this.scopes.get(scope)?.byName ?? new Map();
  }

  readonly admission = memo((addition: Addition): Admission => {
    return admit(addition, this.namespace(addition.scope));
  });

  private add(addition: Addition): void {
    const { path, scope, node, import: imported } = addition;
    const entry = this.scopes.get(scope) ?? { path, byName: new Map(), bindings: new Map() };
    this.scopes.set(scope, entry);
    const bound = imported
      ? new Map([[imported.binds, [{ node, import: imported }]]])
      : namesIn(node).bound;
    for (const [name, bindings] of bound) {
      for (const binding of bindings) append(entry.bindings, name, binding);
    }
    for (const name of new Set([...bound.keys(), ...(imported ? [] : filledNames(node))])) {
      append(entry.byName, name, addition);
      if (scope.type === "class_definition") append(this.members, name, addition);
    }
  }

  private readonly namespace = memo((scope: SyntaxNode): Namespace => {
    const { path, bindings } = this.scopes.get(scope) as ScopeAdditions;
    const isTaken = (name: string, imported?: Import) => {
      if (!scope.parent) return this.modules.isTaken(path, name, imported);
      if (scope.type === "class_definition") return this.classes.isTaken(path, scope, name);
      const { bound, read } = this.baseline.scopeNames(scope);
      return name === "*" || bound.has(name) || read.has(name);
    };
    const owned = memo((name: string) => {
      const kind = freshKind(bindings.get(name) ?? []);
      return kind && !isTaken(name) ? kind : null;
    });
    return { isTaken, owned };
  });
}
