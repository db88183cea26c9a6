import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { asObjects } from "../../gateway/loose-json.js";
import type { ModelCall } from "../../gateway/session.js";
import { sumOf } from "../../report/grouping.js";
import { appendLine, readLines } from "../../run/json-lines.js";

/** What a run has spent. Each call is written as it is charged, so a crash resets no limit. */
export class Spending {
  usd: number;
  experimentUsd: number;
  readonly #file: string;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true });
    this.#file = join(folder, "spend.jsonl");
    const entries = asObjects(readLines(this.#file));
    this.usd = sumOf(entries, ({ costUsd }) => Number(costUsd));
    this.experimentUsd = sumOf(entries, ({ arm, costUsd }) => (arm ? Number(costUsd) : 0));
  }

  /** `arm` is null for the builder's own calls. */
  add({ model, costUsd }: ModelCall, arm: string | null): void {
    this.usd += costUsd;
    if (arm) this.experimentUsd += costUsd;
    appendLine(this.#file, { format: 1, arm, model, costUsd });
  }
}
