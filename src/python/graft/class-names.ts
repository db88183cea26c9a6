// Whether a new member of an existing class would override or hide one that it inherits.

import { memo } from "../../catalog/memo.js";
import { lastName, nameOf, type SyntaxNode, walk } from "../syntax-node.js";
import type { Baseline } from "./baseline.js";
import { isDunder } from "./module-names.js";

interface ClassInfo {
  path: string;
  node: SyntaxNode;
  name: string;
  /** The last names of its bases, with import aliases undone. */
  baseNames: string[];
  /** Whether a base comes from outside the tree, so that its members are unknown. */
  foreign: boolean;
}

/** Classes are related by name alone, which may find too many relatives but not too few. */
export class ClassNames {
  constructor(private readonly baseline: Baseline) {}

  isTaken(path: string, node: SyntaxNode, name: string): boolean {
    if (name === "*" || isDunder(name)) return true;
    const { baseline } = this;
    const info = this.classesIn(path).get(node) as ClassInfo;
    const family = this.family(info);
    const unmangled = name.replace(/^_[^_]\w*?(?=__)/, "");
    const used = family.some((relative) => {
      const { bound, attributes } = baseline.scopeNames(relative.node);
      const owners = attributes.get(name);
      const onItself = ["self", "cls", relative.name].some((owner) => owners?.has(owner));
      return bound.has(name) || bound.has(unmangled) || onItself;
    });
    if (used || this.readByClassBody(node).has(name)) return true;

    // A mixin cannot ask at run time what the foreign bases of its subclasses hold.
    const own = this.ancestors(info);
    if (!family.some((relative) => relative.foreign && !own.has(relative))) return false;
    return baseline.mentioning(name).some((file) => baseline.names(file).attributes.has(name));
  }

  /** The base expressions to ask at run time, if the class inherits from outside the tree. */
  basesToAsk(path: string, node: SyntaxNode): string[] {
    const ancestors = this.ancestors(this.classesIn(path).get(node) as ClassInfo);
    if (![...ancestors].some((ancestor) => ancestor.foreign)) return [];
    return basesOf(node).map((base) => base.text);
  }

  /** Names that decorators, defaults and constants read, which a member would hide from them. */
  private readonly readByClassBody = memo((node: SyntaxNode): Set<string> => {
    const read = new Set<string>();
    walk(node.required("body"), (inner) => {
      const isParameter = /parameter/.test(inner.parent?.type ?? "") && inner.role !== "value";
      const isLabel = inner.role === "attribute" || inner.role === "name";
      if (inner.type === "identifier" && !isParameter && !isLabel) read.add(nameOf(inner));
      return !(inner.role === "body" && inner.parent?.type === "function_definition");
    });
    return read;
  });

  /** The class itself and all that it inherits from. */
  private readonly ancestors = memo((info: ClassInfo): Set<ClassInfo> => {
    const found = new Set([info]);
    for (const { baseNames } of found) {
      for (const base of baseNames.flatMap(this.classesNamed)) found.add(base);
    }
    return found;
  });

  /** Every class that shares an instance with this one. */
  private readonly family = memo((info: ClassInfo): ClassInfo[] => {
    const descendants = new Set([info]);
    for (const { name } of descendants) {
      for (const other of this.classesOf(this.baseline.mentioning(name))) {
        if (other.baseNames.includes(name)) descendants.add(other);
      }
    }
    return [...new Set([...descendants].flatMap((member) => [...this.ancestors(member)]))];
  });

  private readonly classesNamed = memo((name: string): ClassInfo[] => {
    if (!name) return [];
    // A name such as `dict` is in most files, and few of them need parsing.
    const header = new RegExp(`class[\\s\\\\]+${name}`);
    const { baseline } = this;
    const paths = baseline.mentioning(name).filter((path) => header.test(baseline.source(path)));
    return this.classesOf(paths).filter((info) => info.name === name);
  });

  private classesOf(paths: string[]): ClassInfo[] {
    return paths.flatMap((path) => [...this.classesIn(path).values()]);
  }

  private readonly classesIn = memo((path: string): Map<SyntaxNode, ClassInfo> => {
    const classes = new Map<SyntaxNode, ClassInfo>();
    walk(this.baseline.module(path).root, (node) => {
      if (node.type !== "class_definition") return;
      const bases = basesOf(node).map((base) => this.resolve(path, base));
      classes.set(node, {
        path,
        node,
        name: nameOf(node.required("name")),
        baseNames: bases.flatMap((base) => (base.maybeInTree ? [base.name] : [])),
        foreign: bases.some((base) => !base.inTree),
      });
    });
    return classes;
  });

  private resolve(path: string, base: SyntaxNode) {
    const written = lastName(base.type === "subscript" ? base.field("value") : base);
    const origins = this.baseline.origins(path, written);
    const name = origins[0]?.split(/::|\./).at(-1) || written;
    const inTree = origins.length > 0 && origins.every((origin) => this.isClass(origin));
    // What is not known to come from outside, such as `models.Base`, may be in the tree too.
    const maybeInTree = origins.length === 0 || origins.some((o) => o.includes("::"));
    return { name, inTree, maybeInTree };
  }

  private isClass(origin: string): boolean {
    const [path = "", name = ""] = origin.split("::");
    const bindings = this.baseline.names(path).bound.get(name);
    return bindings?.every(({ node }) => node.parent?.type === "class_definition") ?? false;
  }
}

function basesOf(node: SyntaxNode): SyntaxNode[] {
  return (node.field("superclasses")?.namedChildren ?? []).filter((base) => {
    return (
      !/^keyword_argument$|_splat$/.test(base.type) && !/^(object|(abc\.)?ABC)$/.test(base.text)
    );
  });
}
