import fc from "fast-check";
import { expect, it } from "vitest";
import { subsets } from "../../src/kinds/subsets.js";

const ids = (size: number) => Array.from({ length: size }, (_, index) => `f${index}`);
const choose = (size: number, n: number): number =>
  n === 0 ? 1 : (choose(size - 1, n - 1) * size) / n;

it("gives every subset, or 100 distinct ones, and the same ones each time", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 30 }),
    fc.integer({ min: 1, max: 32 }),
    (size, n) => {
      const found = subsets(ids(size), n);
      expect(found).toHaveLength(n > size ? 0 : Math.min(100, choose(size, n)));
      expect(new Set(found.map(String)).size).toBe(found.length);
      expect(found.every((subset) => new Set(subset).size === n)).toBe(true);
      expect(subsets(ids(size), n)).toEqual(found);
    },
  );
  fc.assert(property, { seed: 1 });
});

it("samples evenly from far more subsets than could be listed", () => {
  const found = subsets(ids(1000), 500);
  const share = found.flat().filter((id) => Number(id.slice(1)) < 500).length / 50_000;
  expect(share).toBeCloseTo(0.5, 1);
});
