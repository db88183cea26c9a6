import { setImmediate } from "node:timers/promises";

const turnMs = 20;

/**
 * The items, with a turn for other work every few milliseconds. On many small files, blocking
 * calls are several times quicker than Node's thread pool, but must not hold up running attempts.
 */
export async function* inTurns<T>(items: Iterable<T>): AsyncGenerator<T> {
  let since = performance.now();
  for (const item of items) {
    yield item;
    if (performance.now() - since > turnMs) {
      await setImmediate();
      since = performance.now();
    }
  }
}
