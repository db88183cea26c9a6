import { digest } from "../catalog/digest.js";
import { groupBy } from "../report/grouping.js";
import type { Json } from "./loose-json.js";
import { examinePart } from "./part.js";
import type { Api, Grant, ModelCall } from "./session.js";

const maxCalls = 10_000;
const maxBytes = 256 * 2 ** 20;
/** Roughly what one parsed value takes beyond its text. */
const bytesPerValue = 40;

/** One attempt's calls, in bounded memory. */
export class CallRecord {
  readonly calls: ModelCall[] = [];
  private readonly shared = new Map<string, unknown>();
  private bytes = 0;

  get full(): boolean {
    return this.calls.length >= maxCalls || this.bytes >= maxBytes;
  }

  /** Each request repeats the conversation so far. Equal parts are stored once. */
  add(call: ModelCall): void {
    const fields = Object.entries(call.request).map(([field, value]) => [
      field,
      Array.isArray(value) && call.api !== "embeddings"
        ? value.map((item) => this.share(item))
        : this.share(value),
    ]);
    call.request = Object.fromEntries(fields);
    this.bytes += call.response.length;
    this.calls.push(call);
  }

  private share(value: unknown): unknown {
    const { key, bytes } = examinePart(value);
    this.bytes += 8;
    if (!this.shared.has(key)) {
      this.shared.set(key, value);
      this.bytes += key.length + bytes + bytesPerValue * (4 + countValues(value));
    }
    return this.shared.get(key);
  }
}

function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce<number>((sum, inner) => sum + countValues(inner), 1);
}

/** Gives out recorded replies. Equal requests get theirs in the order of the record, once each. */
export function replayer({ calls, onMiss }: NonNullable<Grant["replay"]>) {
  // What the provider got wrong is not played again; the agent's own mistakes are.
  const unused = new Set(calls.filter(({ interrupted }) => !interrupted));
  const keyOf = (api: Api, request: Json) => digest(api, request);
  const sortOf = (api: Api, { model, stream }: Json) => digest(api, model, Boolean(stream));
  const [equal, alike] = [keyOf, sortOf].map((identify) =>
    groupBy([...unused].reverse(), ({ api, request }) => identify(api, request)),
  );
  const take = (stack: ModelCall[] = []) => {
    for (let call = stack.pop(); call; call = stack.pop()) if (unused.delete(call)) return call;
    return undefined;
  };
  return (api: Api, request: Json): ModelCall | undefined =>
    take(equal?.get(keyOf(api, request))) ??
    (onMiss === "next" ? take(alike?.get(sortOf(api, request))) : undefined);
}
