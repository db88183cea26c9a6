import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { InputError } from "../catalog/input-error.js";

const leastPauseMs = 200;
const leastFreeBytes = 2 ** 29;

/** The bytes that a folder takes on disk. What cannot be looked into counts as too much. */
export async function bytesIn(folder: string): Promise<number> {
  // A file that is deleted but still open takes disk that no listing shows.
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize < leastFreeBytes) {
    const message = "The cache's disk is nearly full. Run lacuna prune --all, or set LACUNA_CACHE.";
    throw Object.assign(new Error(message), { code: "ENOSPC" });
  }
  const options = { reject: false, env: { LC_ALL: "C" } };
  const { stdout, stderr } = await execa("du", ["-sk", folder], options);
  if (stderr.includes("Permission denied")) return Number.POSITIVE_INFINITY;
  return Number.parseInt(stdout, 10) * 1024;
}

/** The refusal for something, named by its key, that outgrew `ceilings.disk`. */
export function overDisk(key: string, limit: number): InputError {
  const ceiling = `${Math.ceil(limit / 2 ** 20)}M, ceilings.disk in lacuna.yml`;
  return new InputError(`${key}: takes more disk than ${ceiling}. Ask for less.`);
}

/** Runs `work` with a signal that stops it once `measure` passes `limit`, and then refuses `key`. */
export async function withinDisk<T>(
  { key, limit, measure }: { key: string; limit: number; measure(): Promise<number> },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const [full, ended] = [new AbortController(), new AbortController()];
  const watching = (async () => {
    let pause = leastPauseMs;
    while (!ended.signal.aborted && !full.signal.aborted) {
      await sleep(pause, null, { signal: ended.signal }).catch(() => {});
      const started = performance.now();
      await measure().then(
        (bytes) => bytes > limit && full.abort(overDisk(key, limit)),
        (error) => full.abort(error),
      );
      // Measuring a large tree must not take the build's core.
      pause = Math.max(leastPauseMs, 4 * (performance.now() - started));
    }
  })();
  const [result] = await Promise.allSettled([work(full.signal)]);
  ended.abort();
  await watching;
  if (full.signal.aborted) throw full.signal.reason;
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
