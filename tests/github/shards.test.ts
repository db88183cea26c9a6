import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Plan } from "../../src/catalog/plan.js";
import { groupBy, sumOf } from "../../src/report/grouping.js";
import { exportResults, mergeResults } from "../../src/run/merge-results.js";
import { plannedSelections } from "../../src/run/selections.js";
import { cutIntoShards, maxShards, type Piece, shareCeiling } from "../../src/run/shards.js";
import { Store } from "../../src/run/store.js";
import { tempFolder } from "../support/folders.js";

const piece = fc.record({
  runnerClass: fc.constantFrom("cpu", "gpu"),
  environment: fc.constantFrom("a", "b", "c"),
  seconds: fc.integer({ min: 0, max: 5000 }),
});
const length = (pieces: Piece[]) => sumOf(pieces, ({ seconds }) => seconds);

test("shards hold each piece once, keep to one class and its runners, and are balanced", () => {
  const pieces = fc.array(piece, { maxLength: 80, size: "max" });
  const property = fc.property(pieces, fc.integer({ min: 1, max: 8 }), (all, runners) => {
    const shards = cutIntoShards(all, () => runners);
    expect(shards.flat()).toHaveLength(all.length);
    expect(new Set(shards.flat())).toEqual(new Set(all));
    for (const [name, own] of groupBy(shards, (shard) => shard[0]?.runnerClass)) {
      const members = own.flat();
      expect(members.every(({ runnerClass }) => runnerClass === name)).toBe(true);
      expect(own.length).toBeLessThanOrEqual(runners);
      const fair = Math.max(600, length(members) / runners);
      const longestPiece = Math.max(...members.map(({ seconds }) => seconds));
      expect(Math.max(...own.map(length))).toBeLessThanOrEqual(fair + longestPiece);
      // Each cut splits at most one environment.
      const builds = sumOf(own, (shard) => new Set(shard.map((it) => it.environment)).size);
      expect(builds).toBeLessThanOrEqual(3 + own.length - 1);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("no other two cuts through the work would end sooner", () => {
  const lengths = fc.array(fc.integer({ min: 600, max: 9000 }), { minLength: 3, maxLength: 12 });
  const property = fc.property(lengths, (all) => {
    const row = all.map((seconds) => ({ runnerClass: "cpu", environment: "", seconds }));
    const longest = (shards: Piece[][]) => Math.max(...shards.map(length));
    const others = row.flatMap((_, a) =>
      row.slice(a).map((_, b) => longest([row.slice(0, a), row.slice(a, a + b), row.slice(a + b)])),
    );
    expect(longest(cutIntoShards(row, () => 3))).toBe(Math.min(...others));
  });
  fc.assert(property, { seed: 1 });
});

test("shards' shares add up to the ceiling, and suffice wherever it does", () => {
  const dollars = fc.nat(100_000).map((cents) => cents / 100);
  const property = fc.property(dollars, fc.array(dollars), (ceiling, most) => {
    const shares = shareCeiling(ceiling, most);
    const needed = sumOf(most, (it) => it);
    expect(sumOf(shares, (it) => it)).toBeCloseTo(needed > 0 ? ceiling : 0, 6);
    expect(shares.every((share, at) => share >= most[at] - 1e-9)).toBe(ceiling >= needed - 1e-9);
  });
  fc.assert(property, { seed: 1 });
});

test("two full classes together stay within the limit on a matrix", () => {
  const pieces = Array.from({ length: 20_000 }, (_, index) => {
    return { runnerClass: index % 2 ? "cpu" : "gpu", environment: "", seconds: 900 };
  });
  const { length } = cutIntoShards(pieces, () => 256);
  expect(length).toBeLessThanOrEqual(maxShards);
  expect(length).toBeGreaterThan(250);
});

test("a ceiling is shared by what each shard could spend", () => {
  expect(shareCeiling(10, [30, 0, 10])).toEqual([7.5, 0, 2.5]);
  expect(shareCeiling(10, [0, 0])).toEqual([0, 0]);
});

test("spending that shards inherited counts once, and equal calls each count", async () => {
  const charge = { usd: 1, input: 0, output: 0 };
  const call = (id: string) => `\n${JSON.stringify({ key: id[0], id, mostUsd: 1, charge })}`;
  const shards = ["b", "c"].map((key) =>
    tempFolder({ "spend.jsonl": call("a1") + call(`${key}1`) + call(`${key}2`) }),
  );
  const into = tempFolder({ "spend.jsonl": call("a1") });
  for (const shard of [...shards, ...shards]) await mergeResults(shard, into);
  expect(new Store(into).ledger.totalUsd()).toBe(5);
});

test("a judge's calls come back from a shard, unless the task is private", async () => {
  const selectors = [{ verifier: "judge" as const, k: 2, hash: "h" }];
  const planOf = (isPrivate: boolean): Plan => ({
    format: 1,
    agents: [{ name: "x", hash: "h", kind: "loop", reference: false, selectors }],
    tasks: [{ name: "y", hash: "h", kind: "masked", private: isPrivate, seeded: true }],
    attempts: [1, 2].map((attempt) => {
      return { key: `${attempt}`.repeat(32), agent: "x", task: "y", masked: [], attempt };
    }),
  });
  const log = `judges/${plannedSelections(planOf(false))[0]?.key}/calls.jsonl`;
  for (const isPrivate of [false, true]) {
    const [artifact, merged] = [tempFolder(), tempFolder()];
    await exportResults(tempFolder({ [log]: "{}" }), artifact, planOf(isPrivate));
    await mergeResults(artifact, merged);
    expect(existsSync(join(merged, log))).toBe(!isPrivate);
  }
});

test("only regular files of planned attempts are exported, and never the seed's file", async () => {
  const [own, linked, stale] = ["a", "b", "c"].map((digit) => digit.repeat(32));
  const from = tempFolder({
    "evaluation.json": "{}",
    [`attempts/${own}/trajectory.json`]: "{}",
    [`attempts/${own}/record.json.1.draft`]: "{",
    [`attempts/${stale}/trajectory.json`]: "{}",
  });
  const outside = tempFolder({ secret: "" });
  symlinkSync(join(outside, "secret"), join(from, `attempts/${own}/calls.jsonl`));
  symlinkSync(outside, join(from, `attempts/${linked}`));
  const attempts = [`${own}`, `${linked}`].map((key) => {
    return { key, agent: "x", task: "y", masked: [], attempt: 1 };
  });
  const to = tempFolder();
  await exportResults(from, to, { format: 1, agents: [], tasks: [], attempts });
  expect(readdirSync(to, { recursive: true }).sort()).toEqual([
    "attempts",
    `attempts/${own}`,
    `attempts/${own}/trajectory.json`,
    "plan.json",
  ]);
});
