import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { digest } from "../catalog/digest.js";
import type { PlannedAgent } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import { writeStored } from "../catalog/stored-file.js";
import { redactRecord } from "../report/redact.js";
import type { Store } from "../run/store.js";
import { boardPaths, type Provenance, packId } from "./board-files.js";
import { readDetails } from "./detail.js";
import { compress, encode, packLength } from "./packs.js";

/** Some of one agent's records on one task, as a results folder has them. */
export interface NewRun {
  agent: PlannedAgent;
  records: AttemptRecord[];
  isPrivate: boolean;
}

interface Pack {
  id: string;
  keys: string[];
  bytes: Buffer;
}

// Compressing and flushing happen on other threads, while the next run is read.
const maxPending = 4;

/** Writes runs to a board, with the diffs and trajectories of those that are not private. */
export async function writeRuns(folder: string, store: Store, runs: NewRun[], from: Provenance) {
  const keysOf = ({ records, isPrivate }: NewRun) => (isPrivate ? [] : records.map((it) => it.key));
  const details = readDetails(store, runs.flatMap(keysOf));
  const pending: Promise<void>[] = [];
  try {
    for (const run of runs) {
      const packs = await startPacks(details, keysOf(run).length);
      const written = Promise.all(packs).then((done) => writeRun(folder, run, done, from));
      // It is awaited below, and must not count as unhandled until then.
      written.catch(() => {});
      if (pending.push(written) > maxPending) await pending.shift();
    }
    await Promise.all(pending);
  } finally {
    await Promise.allSettled([...pending, details.return(null)]);
  }
}

async function startPacks(details: ReturnType<typeof readDetails>, count: number) {
  const packs: Promise<Pack>[] = [];
  const open = new Map<string, Buffer>();
  let length = 0;
  for (let left = count; left > 0; left--) {
    const [key, detail] = (await details.next()).value;
    const json = encode(detail);
    open.set(key, json);
    length += json.length;
    if (length < packLength && left > 1) continue;
    const keys = [...open.keys()];
    packs.push(compress([...open.values()]).then((bytes) => ({ id: packId(bytes), keys, bytes })));
    await packs.at(-maxPending);
    open.clear();
    length = 0;
  }
  return packs;
}

async function writeRun(
  folder: string,
  run: NewRun,
  packs: Pack[],
  { commit, run: url }: Provenance,
) {
  const content = {
    format: 1,
    commit,
    run: url,
    agent: run.agent,
    records: run.isPrivate ? run.records.map(redactRecord) : run.records,
    details: packs.map(({ id, keys }) => ({ id, keys })),
  };
  // The keys' order is fixed already, and sorting those of every record is slow.
  const id = digest(JSON.stringify(content));
  for (const pack of packs) {
    const file = join(folder, boardPaths.details(id, pack.id));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, pack.bytes);
  }
  // Last, since a run counts from the moment that this file exists.
  await writeStored(join(folder, boardPaths.runs(id)), content);
}
