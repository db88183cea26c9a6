import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { digest } from "../../../src/catalog/digest.js";
import { listFolder } from "../../../src/catalog/folder.js";
import { hashFolder } from "../../../src/catalog/known-hashes.js";
import { prune } from "../../../src/sandbox/cache/prune.js";
import { bytesOf, survey } from "../../../src/sandbox/cache/survey.js";
import { readTally } from "../../../src/sandbox/cache/tally.js";
import { CacheUser } from "../../../src/sandbox/cache/user.js";
import { Snapshots } from "../../../src/sandbox/snapshots.js";
import { lacuna, startLacuna } from "../../support/cli.js";
import { ridgeProject, tempFolder, writeFiles } from "../../support/folders.js";
import { processesWith } from "../../support/leftovers.js";

const mebibyte = 2 ** 20;
const newRoot = () => join(tempFolder(), "v1");
const kindsIn = async (root: string) => (await survey(root)).map((it) => it.kind);

/** Gets a snapshot of a little over 1M. */
function get(snapshots: Snapshots, kind: string) {
  return snapshots.get(kind, 1, async (folder) => {
    writeFiles(folder, { big: kind.padEnd(mebibyte, ".") });
    return kind;
  });
}

/** Leaves one snapshot of each kind, last used a day apart, the first longest ago. */
async function fill(root: string, kinds: string[]) {
  const snapshots = new Snapshots(root);
  for (const [day, kind] of kinds.entries()) {
    const { folder } = await get(snapshots, kind);
    utimesSync(dirname(folder), 86_400 * day, 86_400 * day);
  }
  await snapshots.close();
}

afterEach(() => void vi.unstubAllEnvs());

describe("the cap", () => {
  it("removes the least recently used when a run ends, and keeps the tally true", async () => {
    const root = newRoot();
    await fill(root, ["a", "b", "c"]);
    expect(readTally(root)).toBe(bytesOf(await survey(root)));
    vi.stubEnv("LACUNA_CACHE_MAX", "3.5M");
    const snapshots = new Snapshots(root);
    await get(snapshots, "a");
    await get(snapshots, "d");
    await snapshots.close();
    expect((await kindsIn(root)).sort()).toEqual(["a", "c", "d"]);
    expect(readTally(root)).toBe(bytesOf(await survey(root)));
  });

  it("prunes during a run, but nothing that the run has been given", async () => {
    const root = newRoot();
    await fill(root, ["old"]);
    vi.stubEnv("LACUNA_CACHE_MAX", "1K");
    const snapshots = new Snapshots(root);
    await get(snapshots, "new");
    await expect.poll(() => kindsIn(root)).toEqual(["new"]);
    await snapshots.close();
    expect(await kindsIn(root)).toEqual([]);
  });

  it("looks at no entry while the tally is within it", async () => {
    const root = newRoot();
    await fill(root, ["a"]);
    const before = readTally(root) ?? 0;
    writeFiles(root, { [`uncounted-${digest(1)}`]: "x" });
    await fill(root, ["a"]);
    expect(readTally(root)).toBe(before);
    rmSync(join(root, ".tally"));
    await fill(root, ["a"]);
    expect(readTally(root)).toBeGreaterThan(before);
  });

  it("counts the hashes that are kept of a large task", async () => {
    const root = newRoot();
    vi.stubEnv("LACUNA_CACHE", dirname(root));
    await fill(root, ["a"]);
    const before = readTally(root) ?? 0;
    const folder = tempFolder({ data: "x".repeat(9 * mebibyte) });
    await hashFolder(
      folder,
      listFolder(folder).map((it) => ({ ...it, stamp: "settled" })),
    );
    expect(readTally(root)).toBeGreaterThan(before);
    expect(await kindsIn(root)).toEqual(["a", "hashes"]);
  });

  it("names a size that it cannot read", () => {
    vi.stubEnv("LACUNA_CACHE_MAX", "20");
    expect(() => new Snapshots(newRoot())).toThrow(/^LACUNA_CACHE_MAX: Cannot read "20".*4G/);
  });
});

describe("pruning", () => {
  it("removes files and folders of any kind, and nothing that Lacuna did not name", async () => {
    const root = writeFiles(newRoot(), {
      [`hashes-${digest(1)}.json`]: "{}",
      [`layer-${digest(2)}/deep/file`]: "x".repeat(mebibyte),
      "thesis/chapter.tex": "mine",
    });
    const { removed } = await prune(root, 0);
    expect(removed.map((it) => it.kind).sort()).toEqual(["hashes", "layer"]);
    expect(bytesOf(removed)).toBeGreaterThan(mebibyte);
    expect(readdirSync(root).filter((it) => !it.startsWith("."))).toEqual(["thesis"]);
  });

  it("makes a run wait for an entry that is being removed, and then build it again", async () => {
    const root = newRoot();
    await fill(root, ["a"]);
    const [remover, snapshots] = [await CacheUser.enter(root), new Snapshots(root)];
    const { getting } = await remover.withUnheld(await survey(root), async ([entry]) => {
      const getting = get(snapshots, "a");
      const holds = () => readdirSync(join(root, ".users")).join();
      await expect.poll(holds).toContain(".held");
      await get(snapshots, "b");
      rmSync(join(root, entry?.key ?? ""), { recursive: true });
      return { getting };
    });
    expect(readdirSync((await getting).folder)).toEqual(["big"]);
    remover.leave();
    await snapshots.close();
  });

  it("never takes an entry from a run, however the two interleave", async () => {
    const root = newRoot();
    const use = async () => {
      for (let round = 0; round < 4; round++) {
        const snapshots = new Snapshots(root);
        const { folder } = await get(snapshots, "a");
        await get(snapshots, "b");
        expect(readFileSync(join(folder, "big"))).toHaveLength(mebibyte);
        await snapshots.close();
      }
    };
    vi.stubEnv("LACUNA_CACHE_MAX", "1K");
    await Promise.all([use(), use(), use()]);
  });

  it("builds an entry again that was half deleted by hand", async () => {
    const root = newRoot();
    await fill(root, ["a"]);
    rmSync(join(root, `a-${digest(1)}`, "files"), { recursive: true });
    expect(readdirSync((await get(new Snapshots(root), "a")).folder)).toEqual(["big"]);
  });

  it("honours another machine's hold until it falls silent, and then clears its drafts", async () => {
    const root = newRoot();
    await fill(root, ["a"]);
    const users = writeFiles(join(root, ".users"), {
      "far-1": "",
      "far-1.held": `a-${digest(1)}\n`,
      "far-1.1/files/half": "x",
    });
    expect((await prune(root, 0)).removed).toEqual([]);
    utimesSync(join(users, "far-1"), 0, Date.now() / 1000 - 3600);
    expect((await prune(root, 0)).removed.map((it) => it.kind)).toEqual(["abandoned", "a"]);
    expect(readdirSync(users)).toEqual([]);
  });

  it("does not publish a draft that was cleared under its builder", async () => {
    const root = newRoot();
    const building = new Snapshots(root).get("a", 1, async (folder) => {
      rmSync(root, { recursive: true });
      writeFiles(folder, { "second-half": "x" });
    });
    await expect(building).rejects.toThrow("The cache was cleared during a build");
    expect(await kindsIn(root)).toEqual([]);
  });
});

describe("lacuna prune", () => {
  it("says what a dry run would remove, and then keeps to a size", async () => {
    const root = newRoot();
    await fill(root, ["a", "b", "c"]);
    const env = { LACUNA_CACHE: dirname(root) };
    const dry = await lacuna(".", ["prune", "--max-size", "2.5M", "--dry-run"], env);
    expect(dry.json.removed.kinds).toMatchObject([{ kind: "a", entries: 1 }]);
    expect(await kindsIn(root)).toEqual(["a", "b", "c"]);
    const { stdout } = await startLacuna(".", ["prune", "--max-size", "2.5M"], env);
    expect(stdout).toMatch(/^Removed 1M from .*\n {2}a +1 +1M\nKept 2M\n/);
    expect(await kindsIn(root)).toEqual(["b", "c"]);
  });

  it("spares what another process uses, until that is killed", async () => {
    const root = newRoot();
    await fill(root, ["idle"]);
    const env = { LACUNA_CACHE: dirname(root) };
    const seconds = `600.${process.pid}`;
    const project = ridgeProject({
      "agents/slow/agent.yml": `kind: command\nrun: sleep ${seconds}`,
    });
    const args = ["run", "--agent", "slow", "--task", "ridge", "--attempts", "1"];
    const running = startLacuna(project, args, env);
    onTestFinished(() => void running.kill("SIGKILL"));
    // Only once its agent works has the run made every entry that it needs.
    await expect.poll(() => processesWith(seconds).join("\n")).toMatch(/^\d+ sleep /m);

    const during = (await lacuna(".", ["prune", "--all"], env)).json;
    expect(during.removed.kinds).toMatchObject([{ kind: "idle" }]);
    expect(during.inUse).toEqual(during.kept);
    expect(await kindsIn(root)).toEqual(expect.arrayContaining(["environment", "tree"]));

    running.kill("SIGKILL");
    await running;
    await lacuna(".", ["prune", "--all"], env);
    const left = readdirSync(root, { recursive: true });
    expect(left.sort()).toEqual([".removing", ".tally", ".users"]);
  });
});
