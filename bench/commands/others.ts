import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { digest } from "../../src/catalog/digest.js";
import { fileLab } from "../../tests/fleet/lab.js";
import { discoveryProject, threePapers } from "../../tests/support/discovery.js";
import { tempFolder, writeFiles } from "../../tests/support/folders.js";
import { door, timeLacuna, timeNode } from "../whole-process.js";
import type { Group, Size } from "./group.js";
import { times, together } from "./inputs.js";

export const machine: Group = async (scale, note) => {
  const lacuna = (...args: string[]) => timeLacuna(args, { cwd: tempFolder() });
  if (scale === 1) {
    await note("`--help`", null, lacuna("--help"));
    await note("`demo`, with an empty cache", null, lacuna("demo"));
  }
  const entries: Size = [500 * scale, "cache entries"];
  const entry = (index: number) => ({ [`trial-${digest(index)}/bytes`]: "16384" });
  writeFiles(join(process.env.LACUNA_CACHE ?? "", "v1"), together(times(entries[0], entry)));
  await note("`doctor`", entries, lacuna("doctor"));
  await note("`prune --all`", entries, lacuna("prune", "--all"));
};

export const discover: Group = async (scale, note) => {
  const search = { generations: 3, population: 12 * scale, keep: 6 * scale };
  const wide = await discoveryProject({ search }, threePapers);
  const planning = timeLacuna(["discover", "--until", "plan"], { cwd: wide.root });
  await note("`discover --until plan`", [36 * scale, "ideas"], planning);

  const one = { generations: 1, population: 2, keep: 1 };
  const deep = await discoveryProject({ search: one, attempts: scale }, threePapers);
  const building = timeLacuna(["discover", "--until", "meta"], { cwd: deep.root });
  await note("`discover --until meta`", [3 * scale, "builds"], building);
};

export const runners: Group = async (scale, note) => {
  const { api, gpu } = await fileLab({ maxRunners: 100 });
  const cwd = tempFolder({ "lacuna.yml": JSON.stringify({ runners: { gpu } }) });
  const env = { GITHUB_API_URL: api.url, GH_TOKEN: api.token, GITHUB_REPOSITORY: "lab/bench" };
  const lacuna = (...args: string[]) => timeLacuna(["runners", ...args], { cwd, env });
  const size: Size = [4 * scale, "runners"];
  api.runs.push({ id: 1, run_attempt: 1, status: "in_progress" });
  await note("`runners up`", size, lacuna("up", "--run", "1", "--gpu", `${size[0]}`));
  await note("`runners list`", size, lacuna("list"));
  await note("`runners reap`", size, lacuna("reap"));
  await note("`runners down`", size, lacuna("down", "--run", "1"));
};

/** Each export, the usual size of its input, and a call with `n` of that. */
const calls: [name: string, size: NonNullable<Size>, call: string][] = [
  ["passAtK", [10_000, "attempts"], "passAtK(n, n / 100, n / 2)"],
  [
    "classifyFailure",
    [20_000, "lines"],
    "classifyFailure('epoch 1 loss 0.3 error 0.1\\n'.repeat(n))",
  ],
  [
    "scoreAnswer",
    [10_000, "keys"],
    "scoreAnswer({ ...Array(n).fill(1) }, { ...Array(n).fill(2) })",
  ],
  [
    "categorizeRuns",
    [1000, "runs"],
    "categorizeRuns({ support: n, refute: 0, inconclusive: 0, failed: 0 })",
  ],
];

export const library: Group = async (scale, note) => {
  for (const [name, [usual, unit], call] of calls) {
    const from = JSON.stringify(pathToFileURL(door("index.js")));
    const script = `import { ${name} } from ${from}; const n = ${usual * scale}; ${call};`;
    const cost = timeNode(["--input-type=module", "--eval", script], { cwd: tempFolder() });
    await note(`\`${name}()\``, [usual * scale, unit], cost);
  }
};
