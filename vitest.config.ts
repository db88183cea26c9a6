import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { browserScript } from "./scripts/bundle.mjs";

export default defineConfig({
  plugins: [
    {
      name: "wasm-as-bytes",
      enforce: "pre",
      load(id) {
        if (!id.endsWith(".wasm?bytes")) return null;
        const base64 = readFileSync(id.replace("?bytes", "")).toString("base64");
        return `export default Buffer.from("${base64}", "base64");`;
      },
    },
    {
      name: "browser-script",
      enforce: "pre",
      async load(id) {
        if (!id.endsWith("?browser")) return null;
        return `export default ${JSON.stringify(await browserScript(id.replace("?browser", "")))};`;
      },
    },
  ],
  test: {
    include: ["tests/**/*.test.ts"],
    server: { deps: { inline: [/\?bytes$/] } },
    css: { include: [/\?raw$/] },
    globalSetup: ["tests/support/global-set-up.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // A wait for something to happen must not depend on how fast the machine is.
    expect: { poll: { timeout: 100_000 } },
    maxWorkers: "100%",
  },
});
