import { once } from "node:events";
import { plainText } from "../report/plain-text.js";

export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result: `data` under `--json`, and otherwise the text for people. */
export function print({ json }: OutputOptions, data: unknown, text: () => string): void {
  process.stdout.write(`${json ? JSON.stringify(data, null, 2) : plainText(text()).trimEnd()}\n`);
}

const heldLength = 2 ** 20;

/** Prints a JSON document that starts with a list too long to hold, one item a line. */
export class JsonList {
  #held: string;
  #separator = "";

  constructor(key: string) {
    this.#held = `{\n  ${JSON.stringify(key)}: [`;
  }

  async add(item: unknown): Promise<void> {
    this.#held += `${this.#separator}\n    ${JSON.stringify(item)}`;
    this.#separator = ",";
    if (this.#held.length < heldLength) return;
    if (!process.stdout.write(this.#held)) await once(process.stdout, "drain");
    this.#held = "";
  }

  /** `rest` holds the document's other keys, of which there must be one. */
  end(rest: object): void {
    process.stdout.write(`${this.#held}\n  ],${JSON.stringify(rest, null, 2).slice(1)}\n`);
  }
}
