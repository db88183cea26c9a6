import { existsSync } from "node:fs";
import { addToTally } from "../../catalog/cache-folder.js";
import { messageOf } from "../../catalog/input-error.js";
import { byteSize } from "../../report/wording.js";
import { cacheLimit } from "./limit.js";
import { prune, removeAbandoned } from "./prune.js";
import { bytesOf } from "./survey.js";
import { readTally } from "./tally.js";

/** The share of the cap that pruning frees, so that a full cache is not counted by every run. */
const slack = 0.1;

/** Keeps the cache within its limit. While it is, that takes one small file and two listings. */
export class Cap {
  readonly #root: string;
  readonly #limit: number;
  readonly #progress: (message: string) => void;
  // The first entry brings a check, or runs that are all cancelled would never make one.
  #unchecked = Number.POSITIVE_INFINITY;
  #checking = Promise.resolve();

  constructor(root: string, progress: (message: string) => void) {
    this.#root = root;
    this.#limit = cacheLimit(root);
    this.#progress = progress;
  }

  /** Counts a new entry. A run that makes a great deal prunes as it goes, without waiting. */
  add(bytes: number): void {
    addToTally(this.#root, bytes);
    this.#unchecked += bytes;
    if (this.#unchecked > this.#limit * slack) void this.enforce();
  }

  /** Never fails: a run's results do not depend on it. */
  enforce(): Promise<void> {
    this.#unchecked = 0;
    this.#checking = this.#checking
      .then(() => this.#check())
      .catch((error) => this.#progress(`Cannot prune the cache: ${messageOf(error)}`));
    return this.#checking;
  }

  async #check(): Promise<void> {
    if (!existsSync(this.#root)) return;
    await removeAbandoned(this.#root);
    const tally = readTally(this.#root);
    if (tally !== undefined && tally <= this.#limit) return;
    const { removed } = await prune(this.#root, this.#limit * (tally ? 1 - slack : 1));
    if (removed.length === 0) return;
    const [freed, limit] = [bytesOf(removed), this.#limit].map(byteSize);
    this.#progress(`Pruned ${freed} to keep the cache within ${limit}; see LACUNA_CACHE_MAX`);
  }
}
