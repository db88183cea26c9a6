// Bundles src/ into a folder: `node scripts/bundle.mjs [folder]`. The default, dist/, also gets types.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/** One script for a page, from the TypeScript in `file` and all that it imports. */
export async function browserScript(file) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [file],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
  });
  return outputFiles[0].text;
}

/** A module that reads a copy of `path`. Inlined, it would be parsed and decoded at each start. */
const readBeside = (path) => `
  import { readFileSync } from "node:fs";
  import copy from ${JSON.stringify(`${path}?file`)};
  export default readFileSync(new URL(copy, import.meta.url));`;

/** zod's sixty languages are most of its size, and Lacuna's messages are in English. */
const englishOnly = {
  name: "english-only",
  setup({ onLoad }) {
    const contents = 'export { default as en } from "./en.js";';
    onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({ contents }));
  },
};

/** `?raw` imports a file as text, `?bytes` as bytes, and `?browser` as the text of its bundle. */
const assets = {
  name: "assets",
  setup({ onLoad }) {
    onLoad({ filter: /./ }, async ({ path, suffix }) => {
      if (suffix === "?browser") return { contents: await browserScript(path), loader: "text" };
      if (suffix === "?bytes") return { contents: readBeside(path), resolveDir: root };
      const loader = { "?raw": "text", "?file": "file" }[suffix];
      return loader && { contents: readFileSync(path), loader };
    });
  },
};

export async function bundle(entryPoints, outdir, alias = {}) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    chunkNames: "chunks/[name]-[hash]",
    assetNames: "chunks/[name]-[hash]",
    legalComments: "linked",
    // The CommonJS libraries in the bundle still require Node's own modules.
    banner: {
      js: 'import{createRequire as __r}from"node:module";const require=__r(import.meta.url);',
    },
    // Only the ES build lets the hundreds of unused EC2 operations be left out.
    alias: { "@aws-sdk/client-ec2": "@aws-sdk/client-ec2/dist-es/index.js", ...alias },
    plugins: [englishOnly, assets],
    logLevel: "warning",
  });
}

export const doors = {
  cli: "src/cli/main.ts",
  action: "src/action/main.ts",
  index: "src/index.ts",
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const outdir = resolve(process.argv[2] ?? resolve(root, "dist"));
  await bundle(doors, outdir);
  if (!process.argv[2]) {
    execFileSync("npx", ["tsc", "-p", "tsconfig.types.json"], { cwd: root, stdio: "inherit" });
  }
}
