import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

/** Top first. A folder may import itself, and any folder in a later row. Biome forbids cycles. */
const layers = [
  ["cli", "action", "index.ts"],
  ["github"],
  ["discovery"],
  ["authoring", "site", "fleet"],
  ["run"],
  ["agents"],
  ["kinds"],
  ["sandbox"],
  ["gateway"],
  ["python", "report"],
  ["catalog"],
];

const folderOf = (path: string) => path.split("/")[0] ?? "";
const rowOf = (path: string) => layers.findIndex((row) => row.includes(folderOf(path)));
const kindOf = (path: string) => /^kinds\/(masked|setup|discovery)\//.exec(path)?.[1];

const imports = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .flatMap((from) => {
    const found = readFileSync(join("src", from), "utf8").matchAll(
      /(?:from |import\()"(\.[^"]+)"/g,
    );
    return [...found].map(([, path = ""]) => ({ from, to: join(dirname(from), path) }));
  })
  .filter(({ to }) => !to.startsWith("../"));

it("imports only from lower layers", () => {
  const across = imports.filter(({ from, to }) => folderOf(from) !== folderOf(to));
  expect(across.length).toBeGreaterThan(0);
  expect(across.filter(({ from, to }) => rowOf(from) < 0 || rowOf(from) >= rowOf(to))).toEqual([]);
});

it("keeps each kind of task from the other kinds, the code they share, agents and the runner", () => {
  const intrusions = imports
    .filter(({ from }) => /^(kinds|agents|run)\//.test(from) && from !== "kinds/kinds.ts")
    .filter(({ from, to }) => kindOf(to) && kindOf(to) !== kindOf(from));
  expect(intrusions).toEqual([]);
});
