import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { codeKey } from "../../src/python/fingerprint.js";
import { listFunctions } from "../../src/python/functions.js";
import { graft } from "../../src/python/graft.js";
import { maskFunctions, replaceBody } from "../../src/python/mask.js";
import { loadPython } from "../../src/python/parser.js";
import { awkwardFiles, styles } from "./awkward-sources.js";
import { astDumps, inCPython } from "./cpython.js";
import { submit } from "./submission.js";

beforeAll(loadPython);

const samples = fc
  .sample(fc.tuple(awkwardFiles, styles, styles, fc.nat()), { seed: 7, numRuns: 150 })
  .map(([write, style, other, bits]) => ({ source: write(style), restyled: write(other), bits }));
const sources = samples.map(({ source }) => source);

function grafted(source: string, bits: number, submitted: string) {
  const names = listFunctions(source)
    .map(({ name }) => name)
    .filter((_, index, all) => (bits >> index) & 1 || index === bits % all.length);
  const choices = ["original", "none", { text: 'A "text"\n\\' }] as const;
  const posed = maskFunctions(
    source,
    names.map((name, index) => ({ name, docstring: choices[(bits + index) % 3] })),
  );
  const result = graft({
    original: new Map([["m.py", source]]),
    posed: new Map([["m.py", posed]]),
    submitted: new Map([["m.py", submitted]]),
    targets: names.map((name) => `m.py::${name}`),
    installed: new Set(),
  });
  expect(result).toMatchObject({ ok: true, dropped: [], unimplemented: [] });
  return result.files.get("m.py");
}

test("line numbers agree with CPython", () => {
  const expected = inCPython(
    "sorted([n.lineno, n.end_lineno] for n in ast.walk(ast.parse(source)) if 'FunctionDef' in type(n).__name__)",
    sources,
  );
  const found = sources.map((source) => listFunctions(source).map((f) => [f.line, f.endLine]));
  expect(found).toEqual(expected);
});

test("a masked file compiles and keeps nothing of the bodies", () => {
  const masked = sources.map((source) => {
    const all = listFunctions(source).map(({ name }) => ({ name, docstring: "original" as const }));
    return maskFunctions(source, all);
  });
  expect(new Set(inCPython("bool(compile(source, 'm', 'exec'))", masked))).toEqual(new Set([true]));
  expect(masked.filter((source) => source.includes("SECRET"))).toEqual([]);
});

test("grafting the original bodies back gives the original file", () => {
  for (const { source, bits } of samples) expect(grafted(source, bits, source)).toBe(source);
});

test("grafting bodies with other indentation and line endings gives the same program", () => {
  const outputs = samples.map(({ source, bits, restyled }) => grafted(source, bits, restyled));
  expect(astDumps(outputs)).toEqual(astDumps(sources));
});

test("a listed body can be put back with replaceBody", () => {
  const outputs = samples.map(({ source, bits }) => {
    const functions = listFunctions(source);
    const { name, body } = functions[bits % functions.length];
    return replaceBody(source, name, body);
  });
  expect(astDumps(outputs)).toEqual(astDumps(sources));
});

test("indentation and line endings do not change a file's key", () => {
  for (const { source, restyled } of samples) expect(codeKey(restyled)).toBe(codeKey(source));
});

test("of a file that is edited everywhere, exactly the masked bodies are taken", () => {
  for (const { source, bits } of samples) {
    const submitted = source.replaceAll("x = ", "forged = ");
    const [before, after] = [source, submitted].map((it) => listFunctions(it));
    const outermost = before.filter(
      (it) => !before.some(({ line, endLine }) => line < it.line && it.endLine <= endLine),
    );
    const { name } = outermost[bits % outermost.length];
    const result = submit({ "m.py": source }, [`m.py::${name}`], { "m.py": submitted });
    const graded = listFunctions(result.files.get("m.py"));
    for (const each of outermost) {
      const bodyIn = (all: typeof before) => all.find((it) => it.name === each.name)?.body;
      expect(bodyIn(graded)).toBe(bodyIn(each.name === name ? after : before));
    }
  }
});
