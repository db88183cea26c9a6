import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sumOf } from "../../report/grouping.js";
import { diskUsage, namesIn, unlessGone } from "./disk.js";
import { addedBytes, imageKeys, imageTag } from "./images.js";

/** A file or folder at the top of the cache, whoever made it, and any image that goes with it. */
export interface CacheEntry {
  key: string;
  kind: string;
  bytes: number;
  usedAt: number;
  image?: string;
}

/** The file in an entry that holds its size. */
export const sizeFile = "bytes";

// Anything named otherwise is not Lacuna's, should LACUNA_CACHE lead to a folder that is in use.
const entryName = /^([a-z][a-z-]*)-[0-9a-f]{32}(\.[\w.-]+)?$/;

/** Every entry, least recently used first. Only one that does not say its size is looked into. */
export async function survey(root: string): Promise<CacheEntry[]> {
  const listing = imageKeys(root);
  const entries = new Map<string, CacheEntry>();
  for (const key of namesIn(root)) {
    const entry = entryAt(root, key);
    if (entry) entries.set(key, entry);
  }
  const unsized = [...entries.values()].filter(({ bytes }) => Number.isNaN(bytes));
  const usage = await diskUsage(unsized.map(({ key }) => join(root, key)));
  for (const entry of unsized) entry.bytes = usage.get(join(root, entry.key)) ?? 0;
  for (const key of await listing) {
    const image = imageTag(root, key);
    // An image outlives its entry if the cache's folder is deleted by hand.
    const entry = entries.get(key) ?? { key, usedAt: 0, bytes: await addedBytes(image) };
    entries.set(key, { ...entry, kind: "image", image });
  }
  return [...entries.values()].sort((a, b) => a.usedAt - b.usedAt);
}

function entryAt(root: string, key: string): CacheEntry | undefined {
  const kind = entryName.exec(key)?.[1];
  const stats = kind && lstatSync(join(root, key), { throwIfNoEntry: false });
  if (!stats) return undefined;
  const recorded = () => unlessGone(() => readFileSync(join(root, key, sizeFile), "utf8"));
  const bytes = stats.isDirectory() ? Number.parseInt(recorded() ?? "", 10) : stats.blocks * 512;
  return { key, kind, bytes, usedAt: stats.mtimeMs };
}

export function bytesOf(entries: readonly { bytes: number }[]): number {
  return sumOf(entries, (it) => it.bytes);
}
