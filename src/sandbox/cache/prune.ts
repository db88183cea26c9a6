import { renameSync } from "node:fs";
import { join } from "node:path";
import { sumOf } from "../../report/grouping.js";
import { diskUsage, removeAll, unlessGone } from "./disk.js";
import { removeImage, removeUntagged } from "./images.js";
import { bytesOf, type CacheEntry, survey } from "./survey.js";
import { forgetTally, setTally } from "./tally.js";
import { abandoned, CacheUser, clearAbandoned, heldKeys } from "./user.js";

export interface Pruned {
  /** In a dry run, what would be. */
  removed: CacheEntry[];
  kept: CacheEntry[];
  /** Those of `kept` that a live process holds. */
  inUse: CacheEntry[];
}

const largestBatch = 256;

/** Marks the draft of an image, whose steps carry the label `lacuna.user=ID`. */
export const imageDraft = ".image";

/**
 * Removes what dead processes left, and then the least recently used entries that nobody holds,
 * until at most `limit` bytes remain.
 */
export async function prune(root: string, limit: number, dryRun = false): Promise<Pruned> {
  const drafts = await removeAbandoned(root, dryRun);
  const user = dryRun ? undefined : await CacheUser.enter(root);
  try {
    if (user) forgetTally(root);
    const entries = await survey(root);
    const held = heldKeys(root);
    const queue = entries.filter(({ key }) => !held.has(key)).reverse();
    const removed = new Set<CacheEntry>();
    let excess = limit > 0 ? bytesOf(entries) - limit : Number.POSITIVE_INFINITY;
    // The first batches are small, because a full disk has no room for many new names.
    for (let most = 1; excess > 0 && queue.length > 0; most = Math.min(2 * most, largestBatch)) {
      const batch = nextBatch(queue, most, excess);
      const gone = user ? await remove(root, batch, user) : batch;
      for (const entry of gone) removed.add(entry);
      excess -= bytesOf(gone);
    }
    const kept = entries.filter((entry) => !removed.has(entry));
    if (user) setTally(root, bytesOf(kept));
    return { removed: [...drafts, ...removed], kept, inUse: kept.filter((it) => held.has(it.key)) };
  } finally {
    user?.leave();
  }
}

/** Removes the drafts of dead processes. It costs a listing or two where there are none. */
export async function removeAbandoned(root: string, dryRun = false): Promise<CacheEntry[]> {
  const found: CacheEntry[] = [];
  for (const [id, paths] of abandoned(root)) {
    const bytes = sumOf([...(await diskUsage(paths)).values()], (it) => it);
    found.push({ key: id, kind: "abandoned", bytes, usedAt: 0 });
    if (dryRun) continue;
    if (paths.some((it) => it.endsWith(imageDraft))) await removeUntagged(`lacuna.user=${id}`);
    await clearAbandoned(root, id, paths);
  }
  return found;
}

/** Takes from the end of `queue` no more than is needed to free `excess`. */
function nextBatch(queue: CacheEntry[], most: number, excess: number): CacheEntry[] {
  const batch: CacheEntry[] = [];
  for (let bytes = 0; bytes < excess && batch.length < most; ) {
    const entry = queue.pop();
    if (!entry) break;
    batch.push(entry);
    bytes += entry.bytes;
  }
  return batch;
}

/** Each entry leaves its name in one step, so nobody finds half of it. Gives those that went. */
async function remove(root: string, batch: CacheEntry[], user: CacheUser): Promise<CacheEntry[]> {
  const trash: string[] = [];
  const gone: CacheEntry[] = [];
  try {
    await user.withUnheld(batch, async (unheld) => {
      for (const entry of unheld) {
        if (entry.image && !(await removeImage(entry.image))) continue;
        const aside = user.draftPath();
        unlessGone(() => renameSync(join(root, entry.key), aside));
        trash.push(aside);
        gone.push(entry);
      }
    });
  } finally {
    await removeAll(trash);
  }
  return gone;
}
