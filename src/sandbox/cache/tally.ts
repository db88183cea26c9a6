import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { tallyFile } from "../../catalog/cache-folder.js";
import { unlessGone } from "./disk.js";

// The cache's size without a look at its entries. A line `=N` is a count of them all, and a line
// `+N` an entry made since. Processes only append, so they need no lock.

/** The cache's size, or undefined if it has to be counted. An entry may be in it twice. */
export function readTally(root: string): number | undefined {
  const lines = unlessGone(() => readFileSync(tallyFile(root), "utf8"))?.split("\n") ?? [];
  const amounts = (sign: string) =>
    lines.filter((it) => it.startsWith(sign)).map((it) => it.slice(1));
  const total = [amounts("=").at(-1), ...amounts("+")].reduce((bytes, it) => bytes + Number(it), 0);
  return Number.isNaN(total) ? undefined : total;
}

/** Call it before counting, so that an entry made meanwhile is not missed. */
export function forgetTally(root: string): void {
  rmSync(tallyFile(root), { force: true });
}

export function setTally(root: string, bytes: number): void {
  appendFileSync(tallyFile(root), `=${bytes}\n`);
}
