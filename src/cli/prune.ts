import { cacheFolder, cacheRoot } from "../catalog/cache-folder.js";
import { groupBy } from "../report/grouping.js";
import { byteSize, whole } from "../report/wording.js";
import { cacheLimit, readSize } from "../sandbox/cache/limit.js";
import { prune as pruneCache } from "../sandbox/cache/prune.js";
import { bytesOf, type CacheEntry } from "../sandbox/cache/survey.js";
import { type OutputOptions, print } from "./output.js";

interface PruneOptions extends OutputOptions {
  maxSize?: string;
  all?: boolean;
  dryRun?: boolean;
}

export async function prune(options: PruneOptions): Promise<void> {
  const { dryRun = false } = options;
  const limit = limitOf(options);
  const pruned = await pruneCache(cacheRoot(), limit, dryRun);
  const [removed, kept] = [totals(pruned.removed), totals(pruned.kept)];
  const inUse = totals(pruned.inUse);
  print(options, { folder: cacheFolder(), limit, dryRun, removed, kept, inUse }, () => {
    const busy = inUse.entries > 0 ? `, of which ${byteSize(inUse.bytes)} is in use` : "";
    return [
      `${dryRun ? "Would remove" : "Removed"} ${byteSize(removed.bytes)} from ${cacheFolder()}`,
      ...kindLines(removed),
      `${dryRun ? "Would keep" : "Kept"} ${byteSize(kept.bytes)}${busy}`,
      ...kindLines(kept),
    ].join("\n");
  });
}

function limitOf({ all, maxSize }: PruneOptions): number {
  if (all) return 0;
  return maxSize === undefined ? cacheLimit(cacheRoot()) : readSize("--max-size", maxSize);
}

function totals(entries: CacheEntry[]) {
  const total = (group: CacheEntry[]) => ({ entries: group.length, bytes: bytesOf(group) });
  const groups = [...groupBy(entries, (it) => it.kind)];
  const kinds = groups.map(([kind, group]) => ({ kind, ...total(group) }));
  return { ...total(entries), kinds: kinds.sort((a, b) => b.bytes - a.bytes) };
}

function kindLines({ kinds }: ReturnType<typeof totals>): string[] {
  return kinds.map(
    ({ kind, entries, bytes }) =>
      `  ${kind.padEnd(16)}${whole(entries).padStart(8)}${byteSize(bytes).padStart(9)}`,
  );
}
