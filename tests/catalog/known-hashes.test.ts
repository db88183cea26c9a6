import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { cacheRoot } from "../../src/catalog/cache-folder.js";
import { hashEntries, listFolder } from "../../src/catalog/folder.js";
import { hashFolder } from "../../src/catalog/known-hashes.js";
import { tempFolder } from "../support/folders.js";

let folder: string;
const remembered = () => hashFolder(folder, listFolder(folder));
const read = () => hashEntries(listFolder(folder));
const listFile = () =>
  join(cacheRoot(), readdirSync(cacheRoot()).find((it) => it.endsWith(".json")) ?? "");
const later = () => vi.setSystemTime(Date.now() + 60_000);

beforeEach(() => {
  vi.stubEnv("LACUNA_CACHE", tempFolder());
  folder = tempFolder({ "big.bin": Buffer.alloc(2 ** 23), "a.py": "x = 1" });
  utimesSync(join(folder, "a.py"), 1, 1);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

it("does not read a large folder's untouched files again", async () => {
  later();
  expect(await remembered()).toBe(await read());
  writeFileSync(listFile(), readFileSync(listFile(), "utf8").replace(/[0-9a-f]{64}/, "other"));
  expect(await remembered()).not.toBe(await read());
});

it("notices an edit that keeps a file's size and time", async () => {
  later();
  const before = await remembered();
  await sleep(50);
  writeFileSync(join(folder, "a.py"), "x = 2");
  utimesSync(join(folder, "a.py"), 1, 1);
  expect(await remembered()).not.toBe(before);
  expect(await remembered()).toBe(await read());
});

it("remembers nothing of a file that may still change within the clock's tick", async () => {
  vi.setSystemTime(Date.now() - 60_000);
  await remembered();
  expect(readdirSync(process.env.LACUNA_CACHE ?? "")).toEqual([]);
});

it("gives the right hash when its list is damaged or cannot be written", async () => {
  later();
  await remembered();
  writeFileSync(listFile(), '[["1 2');
  expect(await remembered()).toBe(await read());
  vi.stubEnv("LACUNA_CACHE", join(folder, "a.py"));
  expect(await remembered()).toBe(await read());
});
