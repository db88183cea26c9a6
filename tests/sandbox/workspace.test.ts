import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { backends } from "../../src/sandbox/backends.js";
import { type Sandbox, withSandbox } from "../../src/sandbox/sandbox.js";
import { tempFolder, writeFiles } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const limits = { memory: 2 ** 28, disk: 2 ** 25, processes: 32 };
const large = 2 ** 22;
const options = { hidden: [], progress: () => {} };

function tree() {
  const folder = join(tempFolder(), "a, b: é");
  writeFiles(folder, { a: "a", b: "b", "d/a": "da", "d/b": "db", "d/e/a": "dea", "e/a": "ea" });
  mkdirSync(join(folder, "empty"));
  symlinkSync("d", join(folder, "link"));
  return folder;
}

const path = fc.constantFrom("a", "d", "d/a", "d/e", "d/e/a", "e", "empty", "link", "new", "d/new");
const edit = fc.oneof(
  path.map((it) => `rm -rf ${it}`),
  path.map((it) => `rm -rf ${it}; mkdir ${it}`),
  path.map((it) => `rm -rf ${it}; echo $SRANDOM > ${it}`),
  path.map((it) => `echo $SRANDOM >> ${it}`),
  path.map((it) => `echo $SRANDOM > ${it}/a`),
  path.map((it) => `rm -rf ${it}; ln -s /tmp/$SRANDOM ${it}`),
  path.map((it) => `mv -T ${it} moved$SRANDOM`),
);
const edits = fc.array(edit, { minLength: 1, maxLength: 5 }).map((lines) => lines.join("\n"));

/** Every entry and its content, as a command sees them. */
async function contents(sandbox: Sandbox): Promise<Record<string, string>> {
  const list =
    "find . -mindepth 1 -printf '%P\\t%y %l' \\( -type f -exec cat {} \\; , -printf '\\0' \\)";
  const { output } = await sandbox.exec(list);
  return Object.fromEntries(
    output
      .split("\0")
      .filter(Boolean)
      .map((it) => it.split("\t")),
  );
}

describe.each([
  ["bubblewrap", 0],
  ["bubblewrap", large],
  ["docker", large],
] as const)("on %s, with a tree of %i bytes", (name, bytes) => {
  it.skipIf(lacks(name))(
    "lists what any edits changed, and a reset undoes them",
    async () => {
      const backend = await backends[name](options);
      const folder = tree();
      const property = (sandbox: Sandbox, pristine: object) =>
        fc.asyncProperty(edits, edits, async (early, late) => {
          await sandbox.exec(early);
          await sandbox.mark();
          const before = await contents(sandbox);
          await sandbox.exec(late);
          const after = await contents(sandbox);
          const { changed, deleted } = await sandbox.changes();
          await sandbox.reset();
          const files = (all: typeof after) =>
            Object.keys(all).filter((it) => all[it]?.[0] !== "d");
          const edited = files(after).filter((it) => after[it] !== before[it]);
          expect(changed.sort()).toEqual(edited.sort());
          const gone = files(before).filter((it) => !files(after).includes(it));
          expect(deleted.sort()).toEqual(gone.sort());
          expect(await contents(sandbox)).toEqual(pristine);
        });
      // A reset leaves restored files in the upper layer, so new sandboxes are tried as well.
      for (let seed = 0; seed < (name === "docker" ? 3 : 10); seed++) {
        await withSandbox(backend, { limits, mounts: [], tree: { folder, bytes } }, async (it) => {
          await it.reset();
          const pristine = await contents(it);
          expect(Object.keys(pristine)).toHaveLength(11);
          await fc.assert(property(it, pristine), { seed, numRuns: 4, endOnFailure: true });
        });
      }
      expect(readFileSync(join(folder, "d/e/a"), "utf8")).toBe("dea");
    },
    120_000,
  );

  it.skipIf(lacks(name))("a mark leaves an edited file newer than its build", async () => {
    const spec = { limits, mounts: [], tree: { folder: tree(), bytes } };
    await withSandbox(await backends[name](options), spec, async (sandbox) => {
      await sandbox.reset();
      await sandbox.exec("sleep 0.05; echo edited > a");
      await sandbox.mark();
      expect((await sandbox.exec("[ a -nt b ]")).exitCode).toBe(0);
    });
  });

  it.skipIf(lacks(name))("opening a file to write, as SQLite does, is no change", async () => {
    const spec = { limits, mounts: [], tree: { folder: tree(), bytes } };
    await withSandbox(await backends[name](options), spec, async (sandbox) => {
      await sandbox.reset();
      await sandbox.mark();
      await sandbox.exec(": <> a; printf x > b; touch -r /lacuna/tree/b b");
      expect(await sandbox.changes()).toEqual({ changed: ["b"], deleted: [] });
    });
  });

  it.skipIf(lacks(name))("a mount of a folder around the tree shows it untouched", async () => {
    const folder = tree();
    const mounts = [{ host: dirname(folder), at: "/lacuna/start" }];
    const spec = { limits, mounts, tree: { folder, bytes } };
    await withSandbox(await backends[name](options), spec, async (sandbox) => {
      await sandbox.reset(new Map([["d/a", "edited"]]));
      const original = await sandbox.read(`/lacuna/start/${basename(folder)}/d/a`);
      expect(original.toString()).toBe("da");
    });
  });
});

it.skipIf(lacks("bubblewrap"))("copies a large tree where it cannot be mounted", async () => {
  const real = await backends.bubblewrap(options);
  const launch: typeof real.launch = (confinement, args) =>
    confinement.under ? { command: "false", args: [], env: {} } : real.launch(confinement, args);
  const spec = { limits, mounts: [], tree: { folder: tree(), bytes: large } };
  const seen = await withSandbox({ ...real, launch }, spec, (it) =>
    it.reset().then(() => contents(it)),
  );
  expect(seen["d/e/a"]).toBe("f dea");
});

it.skipIf(lacks("docker"))("leaves no layer of Docker's overlay on the host", async () => {
  const name = `lacuna-test-${process.pid}`;
  const spec = { name, limits, mounts: [], tree: { folder: tree(), bytes: large } };
  await withSandbox(await backends.docker(options), spec, async (sandbox) => {
    await sandbox.exec("rm -r d; mkdir -p x/y; chmod 0 x/y x");
    expect(existsSync(`/dev/shm/${name}/upper/x`)).toBe(true);
  });
  expect(existsSync(`/dev/shm/${name}`)).toBe(false);
});

it.skipIf(lacks("docker"))("follows a moved folder, whatever the kernel's defaults", async () => {
  const real = await backends.docker(options);
  // Some kernels are built with this on. An option that comes later overrides it.
  const launch: typeof real.launch = (...given) => {
    const line = real.launch(...given);
    const args = line.args.map((it) => it.replace(/o=(?!.*userxattr)/, "o=redirect_dir=on,"));
    return { ...line, args };
  };
  const spec = { limits, mounts: [], tree: { folder: tree(), bytes: large } };
  await withSandbox({ ...real, launch }, spec, async (sandbox) => {
    await sandbox.mark();
    expect((await sandbox.exec("mv e moved && ls /lacuna/upper")).exitCode).toBe(0);
    expect(await sandbox.changes()).toEqual({ changed: ["moved/a"], deleted: ["e/a"] });
    await sandbox.reset();
  });
});
