import PQueue from "p-queue";

/** Works through `items` in order. After a failure nothing new starts, and what runs is awaited. */
export async function inParallel<T>(
  items: readonly T[],
  concurrency: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = new PQueue({ concurrency });
  const failures: unknown[] = [];
  for (const item of items) {
    await queue.onSizeLessThan(concurrency);
    void queue.add(async () => {
      if (failures.length === 0) await work(item).catch((error) => failures.push(error));
    });
  }
  await queue.onIdle();
  if (failures.length > 0) throw failures[0];
}
