import type { Json } from "../gateway/loose-json.js";
import type { ModelCall } from "../gateway/session.js";
import { appendLine, readLines } from "./json-lines.js";

// Each request repeats the conversation so far, so whole requests would grow as its square.

interface Line extends ModelCall {
  /** For each list in the request, how many first items are left out, being the previous line's. */
  repeats?: Record<string, number>;
}

/** Starts a log of one session's calls. */
export function logCalls(file: string): (call: ModelCall) => void {
  let previous: Json = {};
  return (call) => {
    const counts = Object.entries(call.request)
      .map(
        ([field, value]) => [field, sharedStart(listOf(value), listOf(previous[field]))] as const,
      )
      .filter(([, count]) => count > 0);
    const rest = counts.map(([field, count]) => [field, listOf(call.request[field]).slice(count)]);
    const request = { ...call.request, ...Object.fromEntries(rest) };
    appendLine(file, { ...call, request, repeats: Object.fromEntries(counts) } satisfies Line);
    previous = call.request;
  };
}

/** The calls in a log, with their whole requests. */
export function readCalls(file: string): ModelCall[] {
  let previous: Json = {};
  return (readLines(file) as Line[]).map(({ repeats = {}, ...call }) => {
    const lists = Object.entries(repeats).map(([field, count]) => [
      field,
      listOf(previous[field]).slice(0, count).concat(listOf(call.request[field])),
    ]);
    previous = { ...call.request, ...Object.fromEntries(lists) };
    return { ...call, request: previous };
  });
}

/** A session keeps equal items as one object, so nothing has to be looked into. */
function sharedStart(items: unknown[], earlier: unknown[]): number {
  const firstNew = items.findIndex((item, index) => item !== earlier[index]);
  return firstNew < 0 ? items.length : firstNew;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
