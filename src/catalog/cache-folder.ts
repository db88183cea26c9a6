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
