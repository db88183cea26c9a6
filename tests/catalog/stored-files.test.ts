import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import { manyFiles, readEachStored } from "../../src/catalog/stored-files.js";
import { tempFolder, writeFiles } from "../support/folders.js";

const schema = z.object({ name: z.string() });

/** Reads the files in turn, again and again, `count` in all. */
async function read(folder: string, names: string[], count: number) {
  const asked = Array.from({ length: count }, (_, index) => names[index % names.length] ?? "");
  const found = [];
  for await (const it of readEachStored(asked, (name) => join(folder, name), schema)) {
    found.push(it?.name ?? null);
  }
  return found;
}

it.each([7, manyFiles + 7])("reads %i files in order, and names a bad one", async (count) => {
  const folder = tempFolder({ a: '{"name": "é"}', b: '\uFEFF{"name": "b"}' });
  const names = ["a", "missing", "b"];
  const expected = Array.from({ length: count }, (_, index) => ["é", null, "b"][index % 3]);
  expect(await read(folder, names, count)).toEqual(expected);

  writeFiles(folder, { b: '{"name": 1}' });
  await expect(read(folder, names, count)).rejects.toThrow(/b: name: must be text/);
  writeFiles(folder, { b: "" });
  await expect(read(folder, names, count)).rejects.toThrow(/b: cannot be read/);
  rmSync(join(folder, "b"));
  writeFiles(folder, { "b/inner": "" });
  await expect(read(folder, names, count)).rejects.toThrow(/b: cannot be read: EISDIR/);
});
