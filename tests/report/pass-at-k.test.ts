import fc from "fast-check";
import { expect, test } from "vitest";
import { meanOf } from "../../src/report/grouping.js";
import { passAtK, passHatK } from "../../src/report/pass-at-k.js";
import { summarize } from "../../src/report/summary.js";
import { resultsOf } from "./results.js";

const choose = (n: number, k: number): number => (k === 0 ? 1 : (n / k) * choose(n - 1, k - 1));

test("Pass@k and pass^k equal their definitions for every count up to 20", () => {
  let worst = 0;
  for (let n = 1; n <= 20; n++) {
    for (let c = 0; c <= n; c++) {
      for (let k = 1; k <= n; k++) {
        const any = passAtK(n, c, k) - (1 - choose(n - c, k) / choose(n, k));
        const all = passHatK(n, c, k) - choose(c, k) / choose(n, k);
        worst = Math.max(worst, Math.abs(any), Math.abs(all));
      }
    }
  }
  expect(worst).toBeLessThan(1e-13);
});

test("large counts keep their precision", () => {
  expect(passAtK(1e12, 1, 2) * 1e12).toBeCloseTo(2, 10);
  expect(passAtK(1e12, 5e11, 4e11)).toBe(1);
  expect(passAtK(10, 0, 5)).toBe(0);
});

test("too few attempts give NaN, and nonsense a RangeError", () => {
  expect([passAtK(3, 3, 5), passAtK(0, 0, 1), passHatK(3, 3, 5)]).toEqual([NaN, NaN, NaN]);
  for (const [n, c, k] of [
    [5, 6, 1],
    [5, -1, 1],
    [5, 1, 0],
    [5.5, 1, 1],
    [NaN, 0, 1],
  ] as const) {
    expect(() => passAtK(n, c, k)).toThrow(RangeError);
  }
});

/** The share of all ways to draw k of the attempts in which one passes. */
function shareOfDraws(outcomes: string, k: number): number {
  const draws = Array.from({ length: 2 ** outcomes.length }, (_, bits) =>
    [...outcomes].filter((_, at) => (bits >> at) & 1),
  ).filter(({ length }) => length === k);
  return draws.filter((draw) => draw.includes("p")).length / draws.length;
}

test("a summary's bounds are the scores with every missing attempt failed, and passed", () => {
  const outcomes = fc.string({ unit: fc.constantFrom(..."pfe-"), minLength: 1, maxLength: 5 });
  const problem = outcomes.chain((it) => fc.constantFrom(`p${it}`, `${it}f`));
  const tasks = fc.array(fc.array(problem, { minLength: 1, maxLength: 3 }), { minLength: 1 });
  const property = fc.property(tasks, (all) => {
    const problems = all.flatMap((own, task) =>
      own.map((outcomes, at) => ({ outcomes, task: `t${task}`, masked: [`f${at}`] })),
    );
    const { plan, records } = resultsOf(problems);
    const [{ estimates, passAtK }] = summarize({ plan, records: records.toReversed() }).agents;
    expect(Object.keys(estimates)).toContain("2");
    for (const k of Object.keys(estimates).map(Number)) {
      const score = (missing: string) =>
        meanOf(all, (own) => meanOf(own, (it) => shareOfDraws(it.replace(/[e-]/g, missing), k)));
      expect(passAtK[k]).toBeCloseTo(score("f"), 9);
      expect(estimates[k].upper).toBeCloseTo(score("p"), 9);
    }
  });
  fc.assert(property, { seed: 1 });
});
