import fc from "fast-check";
import { expect, it } from "vitest";
import type { Tolerance } from "../../src/catalog/masked-task.js";
import { compareMetrics, roundingFloors, worstOf } from "../../src/kinds/compare.js";
import { flatten, matchMetrics, parseResults } from "../../src/kinds/metrics.js";

function passes(gold: unknown, actual: unknown, tolerance: Partial<Tolerance> = {}): boolean {
  const [expected, got] = [flatten(gold), flatten(actual)];
  const rules = { relative: 0.05, metrics: {}, ignore: [], ...tolerance };
  return worstOf(compareMetrics(expected, got, rules, roundingFloors(expected))) === null;
}

it.each([
  ["the boundary", 1, 1.05, true],
  ["just past the boundary", 1, 1.0501, false],
  ["zero", 0, 0, true],
  ["rounding near zero", 0, 1e-15, true],
  ["a halved small number", 6.7e-8, 3.3e-8, false],
  ["a negative gold", -1, 999, false],
  ["one bad number among good ones", [1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1.1], false],
  ["a shorter list", { a: [1, 2] }, { a: [1] }, false],
  ["a longer list", { a: [1] }, { a: [1, 2] }, false],
  ["a number for a list", { a: [1] }, { a: 1 }, false],
  ["a key with a dot for a nested one", { a: { b: 1 } }, { "a.b": 1 }, false],
  ["text for a number", 1, "1", false],
  ["NaN for a number", 1, parseResults("NaN"), false],
  ["keys in another order", { a: 1, b: 2 }, { b: 2, a: 1 }, true],
  ["a metric named like an object's method", { constructor: 1 }, {}, false],
])("judges %s", (_, gold, actual, verdict) => {
  expect(passes(gold, actual)).toBe(verdict);
});

it("applies the most specific tolerance, and skips ignored metrics", () => {
  const metrics = { test: { relative: 0.5 }, "test.f1": { relative: 0.01 } };
  const tolerance = { metrics, ignore: ["seconds"] };
  const gold = { test: { f1: 1, loss: 1 }, seconds: 1 };
  expect(passes(gold, { test: { f1: 1, loss: 1.4 }, seconds: 9 }, tolerance)).toBe(true);
  expect(passes(gold, { test: { f1: 1.02, loss: 1 }, seconds: 1 }, tolerance)).toBe(false);
});

it("passes any results within 5%, and fails them when any one number is further off", () => {
  const number = fc.tuple(fc.double({ min: 0.01, max: 100, noNaN: true }), fc.constantFrom(1, -1));
  const property = fc.property(fc.array(number, { minLength: 1 }), fc.nat(), (pairs, pick) => {
    const gold = pairs.map(([size, sign]) => size * sign);
    expect(
      passes(
        gold,
        gold.map((it) => it * 0.951),
      ),
    ).toBe(true);
    expect(
      passes(
        gold,
        gold.map((it, at) => (at === pick % gold.length ? it * 1.06 : it)),
      ),
    ).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

it("reads results as Python and Windows write them", () => {
  const text = '\uFEFF{"a": NaN,\r\n"b": [-Infinity, 1e-3], "NaN c": "say \\"NaN\\""}\r\n';
  expect(flatten(parseResults(text))).toEqual({
    a: "NaN",
    "b[0]": "-Infinity",
    "b[1]": 0.001,
    "NaN c": 'say "NaN"',
  });
});

it("refuses results past the limits on depth and size", () => {
  expect(() => flatten(parseResults(`${"[".repeat(99)}1${"]".repeat(99)}`))).toThrow(/32 levels/);
  expect(() => flatten(new Array(20_000).fill(1))).toThrow(/10000 values/);
});

it("takes a pattern's last match from the output", () => {
  const patterns = { loss: "loss: (\\S+)", absent: "f1 (\\d+)" };
  expect(matchMetrics(patterns, "loss: 3\r\nloss: 1e-3\r\n")).toEqual({ loss: 0.001 });
});

it("passes results in another shape only if each number is in the same place", () => {
  const keys = fc.constantFrom("a", "b", "0", "a.b", "a[0]", '["a"]', "", "__proto__");
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 2 },
      fc.constant(1),
      fc.array(tie("tree"), { minLength: 1, maxLength: 2 }),
      fc.dictionary(keys, tie("tree"), { minKeys: 1, maxKeys: 2 }),
    ),
  }));
  const places = (value: unknown, above: unknown[] = []): string[] =>
    typeof value === "number"
      ? [JSON.stringify(above)]
      : Object.entries(value as object).flatMap(([key, inner]) =>
          places(inner, [...above, Array.isArray(value) ? Number(key) : key]),
        );
  const trees = fc.sample(tree, { seed: 1, numRuns: 3000 });
  const byPlaces = [...new Map(trees.map((it) => [`${places(it).sort()}`, it])).values()];
  const names = byPlaces.map((it) => JSON.stringify(Object.keys(flatten(it)).sort()));
  expect(new Set(names).size).toBe(byPlaces.length);
  for (const it of byPlaces) expect(Object.keys(flatten(it))).toHaveLength(places(it).length);
});

it("holds a number of any size to the larger of its tolerances, on both sides", () => {
  const size = fc.integer({ min: -8, max: 12 }).map((power) => 1.7 * 10 ** power);
  const relative = fc.integer({ min: 1, max: 900 }).map((it) => it / 1000);
  const sign = fc.constantFrom(1, -1);
  const property = fc.property(
    size,
    size,
    relative,
    sign,
    sign,
    (gold, absolute, relative, a, b) => {
      const allowed = Math.max(gold * relative, absolute);
      const tolerance = { metrics: { test: { relative, absolute } } };
      const off = (share: number) =>
        passes({ test: [a * gold] }, { test: [a * gold + b * share * allowed] }, tolerance);
      expect([off(0.999), off(1.001)]).toEqual([true, false]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
