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
