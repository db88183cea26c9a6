import { join } from "node:path";
import { z } from "zod";
import { checkAgainst } from "../catalog/schema-problems.js";
import { flushFile } from "../catalog/stored-file.js";
import { shownPath } from "../catalog/text-file.js";
import type { Booking } from "../gateway/session.js";
import { sumOf } from "../report/grouping.js";
import { appendLine, readLines } from "./json-lines.js";

export const ledgerName = "spend.jsonl";

const amount = z.number().nonnegative();
const entrySchema = z.object({
  key: z.string(),
  id: z.string(),
  mostUsd: amount,
  charge: z.object({ usd: amount, input: amount, output: amount }).optional(),
});

type Entry = z.infer<typeof entrySchema>;

/** What the gateway counted. */
export type Spend = NonNullable<Booking["charge"]>;

/** All that a results folder has spent: a line before each model call is sent, and one after it. */
export class Ledger {
  readonly #file: string;
  /** By key, and then by call. */
  readonly #entries = new Map<string, Map<string, Entry>>();

  constructor(folder: string) {
    this.#file = join(folder, ledgerName);
    const shown = shownPath(this.#file);
    for (const line of readLines(this.#file)) this.#note(checkAgainst(entrySchema, line, shown));
  }

  /** `key` names the attempt, the judge or the shard that pays. */
  book(key: string, { id, mostUsd, charge }: Omit<Booking, "model">): void {
    const entry = { key, id, mostUsd, charge };
    appendLine(this.#file, entry);
    this.#note(entry);
  }

  flush(): Promise<void> {
    return flushFile(this.#file);
  }

  /** What the gateway has counted for a key, over all its tries. */
  spend(key: string): Spend {
    const entries = this.#of(key);
    const total = (field: keyof Spend) => sumOf(entries, ({ charge }) => charge?.[field] ?? 0);
    return { usd: total("usd"), input: total("input"), output: total("output") };
  }

  /** The most that a key can have cost: a call whose end is unknown counts at its reservation. */
  mostUsd(key: string): number {
    return sumOf(this.#of(key), ({ mostUsd }) => mostUsd);
  }

  /** What counts against the ceiling. */
  totalUsd(): number {
    return sumOf([...this.#entries.keys()], (key) => this.mostUsd(key));
  }

  #of(key: string): Entry[] {
    return [...(this.#entries.get(key)?.values() ?? [])];
  }

  /** A charge replaces its reservation, in whichever order merging has left the two. */
  #note(entry: Entry): void {
    const calls = this.#entries.get(entry.key) ?? new Map<string, Entry>();
    if (!calls.get(entry.id)?.charge) calls.set(entry.id, entry);
    this.#entries.set(entry.key, calls);
  }
}
