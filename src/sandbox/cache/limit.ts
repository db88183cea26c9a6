import { existsSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { size } from "../../catalog/fields.js";
import { InputError } from "../../catalog/input-error.js";

const usualLimit = 50 * 2 ** 30;
const shareOfDisk = 1 / 4;

/** The most that the cache keeps. It belongs to the machine, so it is not in `lacuna.yml`. */
export function cacheLimit(root: string): number {
  const given = process.env.LACUNA_CACHE_MAX;
  if (given) return readSize("LACUNA_CACHE_MAX", given);
  if (!existsSync(root)) return cacheLimit(dirname(root));
  const { blocks, bsize } = statfsSync(root);
  return Math.min(usualLimit, Math.floor(blocks * bsize * shareOfDisk) || usualLimit);
}

/** The bytes in a size such as `20G`, which was given as `name`. */
export function readSize(name: string, text: string): number {
  const { data, error } = size.safeParse(text);
  if (error) throw new InputError(`${name}: ${error.issues[0]?.message}`);
  return data;
}
