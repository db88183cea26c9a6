import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unlessGone } from "./disk.js";

// The cache's size without a look at its entries. A line `=N` is a count of them all, and a line
// `+N` an entry made since. Processes only append, so they need no lock.

const fileIn = (root: string) => join(root, ".tally");

/** The cache's size, or undefined if it has to be counted. An entry may be in it twice. */
export function readTally(root: string): number | undefined {
  const lines = unlessGone(() => readFileSync(fileIn(root), "utf8"))?.split("\n") ?? [];
  const amounts = (sign: string) =>
    lines.filter((it) => it.startsWith(sign)).map((it) => it.slice(1));
  const total = [amounts("=").at(-1), ...amounts("+")].reduce((bytes, it) => bytes + Number(it), 0);
  return Number.isNaN(total) ? undefined : total;
}

export function addToTally(root: string, bytes: number): void {
  appendFileSync(fileIn(root), `+${bytes}\n`);
}

/** Call it before counting, so that an entry made meanwhile is not missed. */
export function forgetTally(root: string): void {
  rmSync(fileIn(root), { force: true });
}

export function setTally(root: string, bytes: number): void {
  appendFileSync(fileIn(root), `=${bytes}\n`);
}
