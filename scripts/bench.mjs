// Runs one benchmark from bench/: `npm run bench -- NAME [arguments]`. The default is `peers`.
import { spawnSync } from "node:child_process";
import { bundle, doors } from "./bundle.mjs";

const [name = "peers", ...args] = process.argv.slice(2);
await bundle(doors, ".build/timed-cli");
await bundle({ bench: `bench/${name}.ts` }, ".build/timed", {
  vitest: "./bench/outside-vitest.ts",
});
const env = { ...process.env, LACUNA_CLI: `${process.cwd()}/.build/timed-cli/cli.js` };
const options = { stdio: "inherit", env };
process.exitCode =
  spawnSync(process.execPath, [".build/timed/bench.js", ...args], options).status ?? 1;
