import { chmodSync, chownSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeFiles } from "../support/folders.js";
import { releaseFolder } from "../support/release.js";
import { lacks } from "../support/sandboxes.js";

/** This Node and those in LACUNA_TEST_NODES, a list like PATH, where CI names the other majors. */
const nodes = [process.execPath, ...(process.env.LACUNA_TEST_NODES ?? "").split(delimiter)].filter(
  Boolean,
);

const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
const tsc = resolve("node_modules/.bin/tsc");

// Not a scratch folder, which only its maker may enter.
const place = mkdtempSync(join(tmpdir(), "lacuna-install-"));
afterAll(() => rmSync(place, { recursive: true, force: true }));

/** A user who is not root, with an empty home, no registry, and one Node first on PATH. */
function newUser(node: string) {
  const home = mkdtempSync(join(place, "home-"));
  if (nobody) chownSync(home, nobody.uid, nobody.gid);
  const env = {
    HOME: home,
    PATH: [join(home, "bin"), dirname(node), process.env.PATH].join(delimiter),
    npm_config_prefix: home,
    npm_config_offline: "true",
  };
  return { home, shell: execa({ cwd: home, env, extendEnv: false, ...nobody }) };
}

const sources = {
  "a packed file": join(place, "lacuna.tgz"),
  "a git URL": `git+${pathToFileURL(join(place, "lacuna.git"))}`,
};

beforeAll(async () => {
  const release = execa({ cwd: releaseFolder() });
  const { cwd } = await release`git init --quiet`;
  await execa`${tsc} -p tsconfig.types.json --outDir ${cwd}/dist/types`;
  await release`git add --all`;
  await release`git -c user.name=Test -c user.email=test@example.com commit --quiet -m Release`;
  await release`git clone --quiet --bare . ${place}/lacuna.git`;
  const { stdout: packed } = await release`npm pack --silent`;
  await release`mv ${packed} ${sources["a packed file"]}`;
  chmodSync(place, 0o755);
  // git serves only a repository of one's own.
  if (nobody) await execa`chown -R ${nobody.uid} ${place}`;
});

test.runIf(process.env.LACUNA_REQUIRE_ALL)(
  "CI installs on the oldest and newest Node",
  async () => {
    const versions = await Promise.all(nodes.map(async (it) => (await execa`${it} -v`).stdout));
    expect(versions.map((it) => it.split(".")[0])).toEqual(expect.arrayContaining(["v20", "v24"]));
  },
);

describe.each(nodes)("with %s", (node) => {
  test.skipIf(lacks("bubblewrap")).each(Object.entries(sources))(
    "an ordinary user installs %s, and runs the demo",
    async (_, source) => {
      const { shell } = newUser(node);
      const reached = await shell`node -p process.execPath`;
      expect(reached.stdout, "Every user must be able to run this Node").toBe(realpathSync(node));
      await shell`npm install --global ${source}`;
      const { stdout } = await shell`lacuna demo --sandbox bubblewrap`;
      expect(stdout).toMatch(/gold \(reference\) +100%/);
      expect(stdout).toMatch(/noop \(reference\) +0%/);
    },
  );

  test("a TypeScript program needs no other package to type-check and run", async () => {
    const { home, shell } = newUser(node);
    writeFiles(home, {
      "package.json": '{ "type": "module" }',
      "tsconfig.json": '{ "compilerOptions": { "strict": true, "module": "nodenext" } }',
      "main.ts": `
        import { categorizeRuns, classifyFailure, passAtK, scoreAnswer } from "lacuna-eval";
        import type { SignatureKind } from "lacuna-eval";
        const kind: SignatureKind | undefined = classifyFailure("MemoryError")?.kind;
        // @ts-expect-error A type that had decayed to any would allow this.
        const wrong: number | undefined = classifyFailure("")?.evidence;
        const category = categorizeRuns({ support: 5, refute: 0, inconclusive: 0, failed: 0 });
        const score = scoreAnswer({ a: 1, b: 2 }, { a: 1.4 }, { absolute: 0.5 });
        console.log(kind, category, score, passAtK(4, 1, 2));`,
    });
    await shell`npm install --no-save ${sources["a packed file"]}`;
    const installed = readdirSync(join(home, "node_modules")).filter((it) => it[0] !== ".");
    expect(installed).toEqual(["lacuna-eval"]);
    await execa`${tsc} -p ${home}`;
    expect((await shell`node main.js`).stdout).toBe("out_of_memory support 0.5 0.5");
  });
});
