import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { z } from "zod";
import reader from "./read-files.cjs?raw";
import { readStored } from "./stored-file.js";

/** Below this many files, starting threads takes longer than it saves. */
export const manyFiles = 4000;
const threads = 4;
const threadOptions = { eval: true, execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 4 } };
const largestBatch = 256;
const batchLength = 2 ** 20;

type Text = string | null | false;

/**
 * What `readStored` gives for each item's file, in order. Threads read ahead, because a disk that
 * is asked for one small file at a time spends most of that time waiting.
 */
export async function* readEachStored<Item, T>(
  items: readonly Item[],
  fileOf: (item: Item) => string,
  schema: z.ZodType<T>,
): AsyncGenerator<T | null, null> {
  if (items.length < manyFiles) {
    for (const item of items) yield await readStored(fileOf(item), schema);
    return null;
  }
  for await (const { files, texts } of readAhead(items, fileOf)) {
    for (const [index, text] of texts.entries()) {
      if (text === null) yield null;
      // Whatever is wrong with a file, reading it in the usual way says so.
      else
        yield (text && parsed(text, schema)) || (await readStored(files[index] as string, schema));
    }
  }
  return null;
}

function parsed<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function* readAhead<Item>(items: readonly Item[], fileOf: (item: Item) => string) {
  let next = 0;
  let count = 1;
  const ask = async (worker: Worker) => {
    const files = items.slice(next, next + count).map(fileOf);
    next += count;
    // An idle thread must not keep the process alive for a caller who has stopped reading.
    worker.ref();
    worker.postMessage(files);
    const [texts] = (await once(worker, "message")) as [Text[]];
    worker.unref();
    return { worker, files, texts };
  };
  const workers = Array.from({ length: threads }, () => new Worker(reader, threadOptions));
  const asked = workers.map(ask);
  try {
    for (let batch = await asked.shift(); batch; batch = await asked.shift()) {
      // Trajectories can take megabytes each, so a batch is sized by the one before.
      const length = batch.texts.reduce((sum, text) => sum + (text || "").length, 1);
      const fitting = Math.ceil((batch.texts.length * batchLength) / length);
      count = Math.min(largestBatch, 2 * count, fitting);
      if (next < items.length) asked.push(ask(batch.worker));
      yield batch;
    }
  } finally {
    await Promise.allSettled(asked);
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
