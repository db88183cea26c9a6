// A static call graph, resolved by name. It guides retrieval, so a spare edge costs little.

import { unnumbered } from "./function-id.js";
import { functionNodes } from "./functions.js";
import { outermost } from "./mask.js";
import { append } from "./names.js";
import { PythonModule, tryParse } from "./parser.js";
import { lastName, type SyntaxNode, walk } from "./syntax-node.js";
import { applyEdits, type Span } from "./text.js";

/** A function or method with all that is nested in it, or the rest of a file. */
export interface CodeUnit extends Span {
  file: string;
  /** Qualified. Empty for the code of a file that is outside its functions. */
  name: string;
  text: string;
  calls: Call[];
}

interface Call {
  name: string;
  /** `f()`, `self.f()`, or `anything.f()`. */
  on: "nothing" | "self" | "other";
}

/** A file's units. One that does not parse is a single unit with no calls. */
export function codeUnits(file: string, source: string): CodeUnit[] {
  const rest = { file, name: "", start: 0, end: source.length };
  const module = tryParse(source);
  if (!(module instanceof PythonModule)) return [{ ...rest, text: source, calls: [] }];
  const names = new Map([...functionNodes(module)].map(([name, node]) => [node, name]));
  const functions = outermost([...names.keys()]).map((node) => {
    const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
    const [start, end] = [module.logicalLine(whole.start).start, whole.end];
    const name = names.get(node) ?? "";
    return { file, name, start, end, text: source.slice(start, end), calls: callsIn(whole) };
  });
  const cuts = functions.map(({ start, end }) => ({ start, end, text: "" }));
  const text = applyEdits(source, cuts).replace(/(\r?\n){3,}/g, "\n\n");
  return [...functions, { ...rest, text, calls: callsIn(module.root, (node) => names.has(node)) }];
}

/** A function that is passed as an argument counts as called. */
function callsIn(root: SyntaxNode, skip?: (node: SyntaxNode) => boolean): Call[] {
  const calls = new Map<string, Call>();
  walk(root, (node) => {
    if (skip?.(node)) return false;
    const passed =
      node.parent?.type === "argument_list" || node.parent?.type === "keyword_argument";
    const name = (node.role === "function" || (passed && node.role !== "name")) && lastName(node);
    if (!name) return true;
    const owner = node.field("object")?.text;
    const on = owner === undefined ? "nothing" : /^(self|cls)$/.test(owner) ? "self" : "other";
    calls.set(`${on} ${name}`, { name, on });
    return true;
  });
  return [...calls.values()];
}

const classOf = ({ name }: CodeUnit) => name.split(".").slice(0, -1).join(".");
const sameClass = (a: CodeUnit, b: CodeUnit) => a.file === b.file && classOf(a) === classOf(b);

/** The name that a call to this unit uses. Python calls `__call__` and `forward` via an object. */
function calledAs({ name }: CodeUnit): string {
  const parts = unnumbered(name).split(".");
  return (
    parts.at(/^(__init__|__call__|forward)$/.test(parts.at(-1) ?? "") && parts[1] ? -2 : -1) ?? ""
  );
}

/** Who calls whom, among some units. */
export class CallGraph {
  readonly #defined = new Map<string, CodeUnit[]>();
  readonly #calling = new Map<string, { caller: CodeUnit; call: Call }[]>();
  readonly #inFile = new Map<string, CodeUnit[]>();

  constructor(units: readonly CodeUnit[]) {
    for (const unit of units) {
      append(this.#inFile, unit.file, unit);
      if (unit.name) append(this.#defined, calledAs(unit), unit);
      for (const call of unit.calls) append(this.#calling, call.name, { caller: unit, call });
    }
  }

  callees(unit: CodeUnit): CodeUnit[] {
    return unit.calls.flatMap((call) => this.#resolve(unit, call));
  }

  callers(unit: CodeUnit): CodeUnit[] {
    return (this.#calling.get(calledAs(unit)) ?? [])
      .filter(({ caller, call }) => this.#resolve(caller, call).includes(unit))
      .map(({ caller }) => caller);
  }

  /**
   * Up to `count` other units, nearest first. A masked function calls nothing, so its callers and
   * its class's constructor lead the way, and the rest of its file fills what is left.
   */
  nearest(from: CodeUnit, count: number): CodeUnit[] {
    const beside = this.#inFile.get(from.file) ?? [];
    const maker = beside.filter((it) => sameClass(it, from) && it.name.endsWith(".__init__"));
    const found = new Set([from, ...maker]);
    for (const unit of found) {
      if (found.size > count) break;
      for (const next of [...this.callers(unit), ...this.callees(unit)]) found.add(next);
    }
    return [...new Set([...found, ...beside])].slice(1, count + 1);
  }

  /** The closest definitions that fit: in the caller's class, then its file, then anywhere. */
  #resolve(caller: CodeUnit, { name, on }: Call): CodeUnit[] {
    const named = this.#defined.get(name) ?? [];
    if (on === "other") return named;
    const isMethod = (unit: CodeUnit) => unnumbered(unit.name).endsWith(`.${name}`);
    const fitting = named.filter((unit) => isMethod(unit) === (on === "self"));
    const close = fitting.filter((unit) =>
      on === "self" ? sameClass(unit, caller) : unit.file === caller.file,
    );
    return close.length > 0 ? close : fitting;
  }
}
