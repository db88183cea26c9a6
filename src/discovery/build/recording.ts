import { existsSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { join } from "node:path";
import { parseObject } from "../../gateway/loose-json.js";
import type { ModelCall } from "../../gateway/session.js";
import { appendLine } from "../../run/json-lines.js";

export const recordingName = "recording.jsonl";

/** Replies that arms have paid for. Mending or resuming must not buy, or draw, them again. */
export class Recording {
  readonly byArm = new Map<string, ModelCall[]>();
  readonly #file: string;

  private constructor(file: string) {
    this.#file = file;
  }

  /** With what earlier commands recorded in a run's folder. */
  static async open(folder: string): Promise<Recording> {
    const recording = new Recording(join(folder, recordingName));
    if (!existsSync(recording.#file)) return recording;
    for await (const line of (await open(recording.#file)).readLines()) {
      const entry = parseObject(line);
      if (entry?.format === 1) recording.#keep(entry.call as ModelCall, entry.arm as string);
    }
    return recording;
  }

  add(call: ModelCall, arm: string): void {
    // A reply that the budget cut short is not the one that a larger budget would get.
    if (call.clampedTo !== undefined && call.usage.output >= call.clampedTo) return;
    this.#keep(call, arm);
    appendLine(this.#file, { format: 1, arm, call });
  }

  discard(): Promise<void> {
    return rm(this.#file, { force: true });
  }

  #keep(call: ModelCall, arm: string): void {
    if (!this.byArm.has(arm)) this.byArm.set(arm, []);
    this.byArm.get(arm)?.push(call);
  }
}
