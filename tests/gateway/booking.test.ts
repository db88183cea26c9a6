import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { booking, spentUsd } from "../../src/discovery/ledger.js";
import type { Project } from "../../src/discovery/project.js";
import type { Booking } from "../../src/gateway/session.js";
import { Ledger } from "../../src/run/ledger.js";
import { tempFolder } from "../support/folders.js";
import { gate, rig } from "./rig.js";

const usage = { input: 0, output: 100 };

function ledgerIn(folder = tempFolder()) {
  const ledger = new Ledger(folder);
  const book = (booked: Booking) => ledger.book("attempt", booked);
  return { book, file: join(folder, "spend.jsonl"), onDisk: () => new Ledger(folder).totalUsd() };
}

test("a call is on the books at its reservation before the provider sees it, then at its charge", async () => {
  const { book, onDisk } = ledgerIn();
  let whenSent = 0;
  const script = () => {
    whenSent = onDisk();
    return { text: "Hi", usage };
  };
  await (await rig(script, { book })).call({ max_tokens: 500 });
  expect(whenSent).toBeCloseTo(0.5, 2);
  expect(onDisk()).toBeCloseTo(0.1, 2);
});

test("a reply that breaks off stays on the books at its reservation", async () => {
  const { book, onDisk } = ledgerIn();
  const { call } = await rig(() => ({ text: "Hi", usage, breakAfter: 2 }), { book });
  await call({ max_tokens: 500, stream: true });
  expect(onDisk()).toBeCloseTo(0.5, 2);
});

test("a call that the provider refuses costs nothing", async () => {
  const { book, onDisk } = ledgerIn();
  await (await rig(() => ({ status: 400 }), { book })).call({ max_tokens: 500 });
  expect(onDisk()).toBe(0);
});

test("the books come out the same in any order, and past a line that was cut short", async () => {
  const { book, file, onDisk } = ledgerIn();
  const { call } = await rig(() => ({ text: "Hi", usage }), { book });
  await call({ max_tokens: 500 });
  appendFileSync(file, '\n{"key":"att');
  await call({ max_tokens: 500 });
  expect(onDisk()).toBeCloseTo(0.2, 2);
  writeFileSync(file, readFileSync(file, "utf8").split("\n").reverse().join("\n"));
  expect(onDisk()).toBeCloseTo(0.2, 2);
});

test.for(["book", "onCall"])("when %s cannot write, the fault is the platform's", async (hook) => {
  const fail = () => {
    throw new Error("ENOSPC");
  };
  const { call, session, gateway, provider } = await rig(() => "Hi", { [hook]: fail });
  expect((await call()).status).toBe(503);
  expect([session.fault()?.kind, gateway.halted()?.kind]).toEqual(Array(2).fill("infrastructure"));
  expect(provider.requests).toHaveLength(hook === "book" ? 0 : 1);
});

test("a call is not sent unless its booking has reached the disk", async () => {
  const flushBooks = () => Promise.reject(new Error("EIO"));
  const { call, gateway, provider } = await rig(() => "Hi", { flushBooks });
  expect((await call()).status).toBe(503);
  expect(gateway.halted()?.evidence).toBe("Cannot record a model call: EIO");
  expect(provider.requests).toEqual([]);
});

test("a discovery folder counts a call that is under way, and counts it once afterwards", async () => {
  const { open, opened } = gate();
  const { gateway, provider } = await rig(() => opened.then(() => ({ text: "Hi", usage })));
  const project = { paths: { ledger: tempFolder() } } as Project;
  const session = booking(gateway, project, "book", "ideas").open({ models: ["m"], usd: 1 });
  const reply = fetch(`http://127.0.0.1:${session.port}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${session.token}` },
    body: JSON.stringify({ model: "m", max_tokens: 500, messages: [] }),
  });
  await vi.waitUntil(() => provider.requests.length > 0, { timeout: 60_000 });
  expect(await spentUsd(project)).toBeCloseTo(0.5, 2);
  open();
  await reply;
  expect(await spentUsd(project)).toBeCloseTo(0.1, 2);
});
