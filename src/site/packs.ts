import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Ref } from "./page-data.js";

/** How much JSON makes a pack: what a reader loads to see one attempt, before compression. */
export const packLength = 2 ** 19;
const maxPending = 4;

const [opening, comma, closing] = [Buffer.from("["), Buffer.from(","), Buffer.from("]")];

/** A value for a pack. Bytes wait outside the heap, where the collector need not move them. */
export function encode(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}

/** A pack: a JSON array of encoded values, compressed on another thread. */
export function compress(values: Buffer[]): Promise<Buffer> {
  const items = values.flatMap((value) => [comma, value]).slice(1);
  const options = { level: 2, chunkSize: packLength / 2 };
  return promisify(gzip)(Buffer.concat([opening, ...items, closing]), options);
}

/**
 * Writes values into numbered files for the page to load. They are scripts because a page opened
 * from disk may not fetch, and compressed because GitHub Pages holds at most 1 GB.
 */
export class Packs {
  readonly #folder: string;
  readonly #pending: { number: number; pack: Promise<Buffer> }[] = [];
  #open = { number: 0, values: [] as Buffer[], length: 0 };
  #count = 1;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  async add<T>(value: T): Promise<Ref<T>> {
    if (this.#open.length >= packLength) await this.#seal(maxPending);
    const json = encode(value);
    this.#open.length += json.length;
    return [this.#open.number, this.#open.values.push(json) - 1];
  }

  /** Gives a value a file of its own. */
  async addAlone<T>(value: T): Promise<{ ref: Ref<T>; bytes: number }> {
    const pack = await compress([encode(value)]);
    return { ref: [this.adopt(pack), 0], bytes: pack.length };
  }

  /** Takes a pack that was made earlier, unopened. Returns its number. */
  adopt(pack: Buffer): number {
    this.#write(this.#count, pack);
    return this.#count++;
  }

  /** Writes all that has been added. */
  finish(): Promise<void> {
    return this.#seal(0);
  }

  async #seal(leavePending: number): Promise<void> {
    this.#pending.push({ number: this.#open.number, pack: compress(this.#open.values) });
    this.#open = { number: this.#count++, values: [], length: 0 };
    const due = this.#pending.splice(0, Math.max(0, this.#pending.length - leavePending));
    for (const { number, pack } of due) this.#write(number, await pack);
  }

  #write(number: number, pack: Buffer): void {
    const script = `document.currentScript.dataset.pack="${pack.toString("base64")}"`;
    writeFileSync(join(this.#folder, `${number}.js`), script, "latin1");
  }
}
