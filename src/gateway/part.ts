import { sha256 } from "../catalog/digest.js";

/** A shorter text is its own key, which saves hashing it at every call. */
const maxKeyLength = 1024;

/** What the gateway needs to know of a turn, or of another part of a request. */
interface Part {
  /** Equal for equal JSON. */
  key: string;
  bytes: number;
  /** Whether it may write to the dearer one-hour cache. */
  hourCache: boolean;
}

const examined = new WeakMap<object, Part>();

/** A part is priced and then recorded, and is read only once for both. */
export function examinePart(value: unknown): Part {
  if (typeof value !== "object" || value === null) return examine(value);
  const part = examined.get(value) ?? examine(value);
  examined.set(value, part);
  return part;
}

function examine(value: unknown): Part {
  const text = JSON.stringify(value);
  const key = text.length > maxKeyLength ? sha256(text) : text;
  return { key, bytes: Buffer.byteLength(text), hourCache: text.includes('"ttl":"1h"') };
}
