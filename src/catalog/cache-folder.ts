import { appendFileSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where sources, environments and measurements are kept between runs. */
export function cacheFolder(): string {
  return resolve(process.env.LACUNA_CACHE || envPaths("lacuna", { suffix: "" }).cache);
}

/** The folder of the cache's entries, named for their format. Nothing outside it is ever pruned. */
export function cacheRoot(): string {
  return join(cacheFolder(), "v1");
}

export function tallyFile(root: string): string {
  return join(root, ".tally");
}

/** Whoever makes an entry says so, which is how the cap is kept without a walk of the cache. */
export function addToTally(root: string, bytes: number): void {
  appendFileSync(tallyFile(root), `+${bytes}\n`);
}
