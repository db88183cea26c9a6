import { mkdirSync, renameSync, rmdirSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { ModelCall } from "../../src/gateway/session.js";
import { logCalls, readCalls } from "../../src/run/call-log.js";
import { rig } from "../gateway/rig.js";
import { tempFolder } from "../support/folders.js";

const newLog = () => join(tempFolder(), "calls.jsonl");
const callOf = (request: object) => ({ request, response: "" }) as ModelCall;

test("any requests come back from the log as they were", () => {
  const item = fc.constantFrom<unknown>("a", 1, null, { role: "user" }, ["a"]);
  const value = fc.oneof(item, fc.array(item, { maxLength: 4 }));
  const field = fc.constantFrom("messages", "tools", "__proto__", "constructor");
  const request = fc.array(fc.tuple(field, value)).map((fields) => Object.fromEntries(fields));
  const property = fc.property(fc.array(request.map(callOf), { minLength: 1 }), (calls) => {
    const file = newLog();
    calls.forEach(logCalls(file));
    expect(JSON.stringify(readCalls(file))).toBe(JSON.stringify(calls));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a conversation's log holds each turn once", async () => {
  const file = newLog();
  const { call, session } = await rig(() => "Hi", { onCall: logCalls(file) });
  const messages: object[] = [];
  for (let turn = 0; turn < 30; turn++) {
    messages.push({ role: "user", content: `${turn} `.padEnd(20_000, "x") });
    await call({ model: "free", messages });
  }
  expect(statSync(file).size).toBeLessThan(30 * 22_000);
  expect(readCalls(file)).toEqual(session.calls);
  expect(readCalls(file).at(-1)?.request.messages).toEqual(messages);
});

test("a line that could not be written is not referred to", () => {
  const file = newLog();
  const log = logCalls(file);
  log(callOf({ messages: ["a"] }));
  renameSync(file, `${file}.aside`);
  mkdirSync(file);
  expect(() => log(callOf({ messages: ["a", "b"] }))).toThrow("EISDIR");
  rmdirSync(file);
  renameSync(`${file}.aside`, file);
  log(callOf({ messages: ["a", "b", "c"] }));
  expect(readCalls(file).map(({ request }) => request.messages)).toEqual([["a"], ["a", "b", "c"]]);
});
