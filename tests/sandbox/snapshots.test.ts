import { chownSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hashEntries, listFolder, readEntry } from "../../src/catalog/folder.js";
import { Snapshots } from "../../src/sandbox/snapshots.js";
import { tempFolder, writeFiles } from "../support/folders.js";

it("never caches an edited file under the hash that it had before", async () => {
  const folder = tempFolder({ "a.py": "old" });
  const entries = listFolder(folder);
  const hash = await hashEntries(entries);
  const snapshots = new Snapshots(tempFolder());
  writeFiles(folder, { "a.py": "new" });
  await expect(snapshots.tree(hash, entries)).rejects.toThrow(/changed while Lacuna was running/);
  expect(() => entries.map(readEntry)).toThrow(/changed while/);
  writeFiles(folder, { "a.py": "old" });
  expect(readFileSync(join(await snapshots.tree(hash, entries), "a.py"), "utf8")).toBe("old");
});

it("gives two runs that build one snapshot at once the same whole result", async () => {
  const cache = tempFolder();
  const build = (text: string) =>
    new Snapshots(cache).get("test", 1, async (folder) => writeFiles(folder, { text }) && text);
  const [first, second] = await Promise.all([build("one"), build("two")]);
  expect(second).toEqual(first);
  expect(readFileSync(join(first.folder, "text"), "utf8")).toBe(first.facts);
});

it.runIf(process.getuid?.() === 0)(
  "makes a tree this user's, whoever owns its source",
  async () => {
    const folder = tempFolder({ "a.py": "old" });
    chownSync(join(folder, "a.py"), 1234, 1234);
    const tree = await new Snapshots(tempFolder()).tree(1, listFolder(folder));
    expect(statSync(join(tree, "a.py"))).toMatchObject({ uid: 0, gid: process.getgid?.() });
  },
);
