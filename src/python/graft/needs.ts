import { posix } from "node:path";
import { memo } from "../../catalog/memo.js";
import type { Import } from "../imports.js";
import { append, type Names, namesIn } from "../names.js";
import type { SyntaxNode } from "../syntax-node.js";
import type { Baseline } from "./baseline.js";
import type { Candidates } from "./candidates.js";
import type { Addition, Changes } from "./changes.js";
import { foldersAbove, ModuleIndex } from "./module-index.js";

/** Follows names out from the masked bodies, to the additions and new modules that they need. */
export class Needs {
  readonly kept = new Set<Addition>();
  readonly newModules = new Set<string>();
  /** New modules that are imported but refused. */
  readonly shadowing = new Set<string>();
  /** Submitted files that are needed but do not parse. */
  readonly broken = new Set<string>();
  private readonly index: ModuleIndex;
  private readonly pending: (() => void)[] = [];
  private readonly asked = new Set<string>();
  private readonly searched = new Set<Addition[]>();

  constructor(
    private readonly baseline: Baseline,
    private readonly candidates: Candidates,
    /** Every submitted file; null if it does not parse. */
    private readonly files: ReadonlyMap<string, Changes | null>,
    paths: Iterable<string>,
  ) {
    this.index = new ModuleIndex(paths);
  }

  /** Takes in all that a submitted function's body needs, when it stands in for `posed`. */
  followBody(path: string, posed: SyntaxNode, submitted: SyntaxNode): void {
    const bodyStart = submitted.required("body").start;
    const names = namesIn(submitted, (node) => {
      return node.start < bodyStart && /^(type|value|return_type)$/.test(node.role ?? "");
    });
    this.follow(path, outerScope(posed), names);
    // An iterator sees what is pushed meanwhile, so long chains need no recursion.
    for (const step of this.pending) step();
    this.pending.length = 0;
  }

  /** Keeps a new `from __future__ import annotations`, on which new annotations may rely. */
  keepFutureImport(path: string): void {
    const additions = this.candidates.in(this.baseline.module(path).root).get("annotations") ?? [];
    const future = additions.find((addition) => addition.import?.module === "__future__");
    if (future) this.kept.add(future);
  }

  private follow(path: string, scope: SyntaxNode | null, names: Names): void {
    for (const name of names.read) this.lookUp(path, scope, name);
    for (const imported of names.imports) this.followImport(path, imported);
    for (const [name, owners] of names.attributes) {
      const { members } = this.candidates;
      if (name !== "*") this.take(members.get(name), name);
      else if (owners.has("self") || owners.has("cls")) this.takeEveryMember();
      for (const owner of owners) {
        const modules = this.aliases(path).get(owner) ?? [];
        for (const module of modules) this.ask(module, name, true);
        for (const module of this.index.named(owner)) this.ask(module, name, false);
      }
    }
  }

  private lookUp(path: string, innermost: SyntaxNode | null, name: string): void {
    for (let scope = innermost; scope?.parent; scope = outerScope(scope)) {
      this.take(this.candidates.in(scope).get(name), name);
      const isFunction = scope.type === "function_definition";
      if (isFunction && this.baseline.scopeNames(scope).bound.has(name)) return;
    }
    this.ask(path, name, false);
  }

  private followImport(path: string, { module, member, holds }: Import): void {
    const submodules = member ? this.index.resolve(path, holds) : [];
    for (const file of submodules) this.load(file);
    for (const file of this.index.resolve(path, module)) {
      this.load(file);
      if (member && member !== "*") this.ask(file, member, submodules.length === 0);
    }
  }

  /** Looks for a name at the top of a module. If `surely`, code does take it from there. */
  private ask(path: string, name: string, surely: boolean): void {
    const key = `${surely} ${name} ${path}`;
    if (this.asked.has(key)) return;
    this.asked.add(key);
    const { baseline } = this;
    if (!baseline.has(path) && !this.newModules.has(path)) return;
    if (this.files.get(path) === null) {
      if (surely && baseline.origins(path, name).length === 0) this.broken.add(path);
      return;
    }
    if (this.files.has(path)) {
      const additions = this.candidates.in(baseline.module(path).root);
      for (const each of name === "*" ? additions.keys() : [name]) {
        this.take(additions.get(each), each);
      }
    }
    for (const from of this.starSources(path)) this.pending.push(() => this.ask(from, name, false));
  }

  /** A new module comes whole, but for the statements that are refused. */
  private load(path: string): void {
    if (this.baseline.has(path) || this.newModules.has(path) || this.shadowing.has(path)) return;
    if (this.candidates.modules.shadowsModule(path)) {
      this.shadowing.add(path);
      return;
    }
    this.newModules.add(path);
    const changes = this.files.get(path);
    if (!changes) this.broken.add(path);
    for (const addition of changes?.additions ?? []) {
      if (this.candidates.admission(addition).provides.size > 0) this.keep(addition);
    }
    for (const folder of foldersAbove(path)) {
      const packageFile = posix.join(folder, "__init__.py");
      if (this.files.has(packageFile)) this.load(packageFile);
    }
  }

  private take(additions: Addition[] | undefined, name: string): void {
    if (!additions || this.searched.has(additions)) return;
    this.searched.add(additions);
    for (const addition of additions) {
      if (this.candidates.admission(addition).provides.has(name)) this.keep(addition);
    }
  }

  private takeEveryMember(): void {
    if (this.asked.has("*")) return;
    this.asked.add("*");
    for (const [name, additions] of this.candidates.members) this.take(additions, name);
  }

  private keep(addition: Addition): void {
    if (this.kept.has(addition)) return;
    this.kept.add(addition);
    this.pending.push(() => {
      const { path, scope, node, import: imported } = addition;
      if (imported) return this.followImport(path, imported);
      const refused = this.candidates.admission(addition).refused.map((part) => part.node);
      // An import statement may have lost only some of its names.
      const gone = new Set(refused.filter((part) => !part.type.includes("import")));
      const names = namesIn(node, (inner) => gone.has(inner));
      this.follow(path, scope, names);
    });
  }

  private readonly importsIn = memo((path: string): Import[] => {
    const submitted = this.files.get(path)?.submitted;
    const posed = this.baseline.names(path).imports;
    return submitted ? posed.concat(namesIn(submitted.root).imports) : posed;
  });

  /** The files in the tree that each imported name of a file may stand for. */
  private readonly aliases = memo((path: string): Map<string, string[]> => {
    const aliases = new Map<string, string[]>();
    const distinct = new Map(this.importsIn(path).map((imported) => [imported.text, imported]));
    for (const { binds, holds } of distinct.values()) {
      for (const file of this.index.resolve(path, holds)) append(aliases, binds, file);
    }
    return aliases;
  });

  private readonly starSources = memo((path: string): Set<string> => {
    const stars = this.baseline.has(path) ? this.baseline.stars(path) : this.importsIn(path);
    const modules = stars.filter(({ binds }) => binds === "*").map(({ module }) => module);
    const files = modules.flatMap((module) => this.index.resolve(path, module));
    return new Set(files.filter((file) => this.baseline.has(file)));
  });
}

function outerScope(node: SyntaxNode): SyntaxNode | null {
  let scope = node.parent;
  while (scope?.parent && !/^(function|class)_definition$/.test(scope.type)) scope = scope.parent;
  return scope;
}
