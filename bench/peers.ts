// Whole-process time beside Inspect AI and Harbor, on one engine, image, work and scripted model:
//   npm run bench -- peers [RUNS] [CONTENDERS]
// CONTENDERS is a list of ids or their beginnings, such as `lacuna,inspect`. The peers are installed
// in a cache folder, with the Python that PEERS_PYTHON names or else one on PATH. INSPECT_PYTHON and
// HARBOR_PYTHON name a Python that has the peer already. Only the result goes to standard output.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../src/catalog/input-error.js";
import { type Contender, type Harness, image } from "./peers/contender.js";
import { harbors } from "./peers/harbor.js";
import { inspect } from "./peers/inspect.js";
import { lacunas, lacunasWithExperiment } from "./peers/lacuna.js";
import { describeWork, type Timings, timingsTable } from "./peers/table.js";
import { timeRun } from "./peers/time-run.js";
import type { Work } from "./peers/work.js";

const contenders = [...lacunas, ...lacunasWithExperiment, inspect, ...harbors];
const small: Work = { attempts: 1, commands: 1 };
const works: Work[] = [{ attempts: 20, commands: 20 }, small];

interface Entry extends Timings {
  contender: Contender;
  folder: string;
  harness?: Harness;
}

function refuse(problem: string): never {
  const ids = contenders.map(({ id }) => id).join(",");
  console.error(`${problem}\nUsage: npm run bench -- peers [RUNS] [${ids}]`);
  process.exit(2);
}

function readArguments([count = "3", ...filters]: string[]) {
  if (!/^[1-9]\d*$/.test(count)) refuse(`RUNS must be a whole number from 1, not ${count}.`);
  const starts = filters.flatMap((filter) => filter.split(",")).filter(Boolean);
  for (const start of starts) {
    if (!contenders.some(({ id }) => id.startsWith(start))) refuse(`No contender is ${start}.`);
  }
  const wanted = ({ id }: Contender) => starts.some((start) => id.startsWith(start));
  return { runs: Number(count), chosen: starts.length ? contenders.filter(wanted) : contenders };
}

/** A contender that fails drops out, and the others go on. */
async function unlessFailed(entry: Entry, step: () => Promise<void>): Promise<void> {
  if (entry.failure) return;
  try {
    await step();
  } catch (error) {
    entry.failure = messageOf(error);
    console.error(`${entry.name} drops out: ${entry.failure}`);
  }
}

async function prepare(entry: Entry): Promise<void> {
  mkdirSync(entry.folder);
  entry.harness = await entry.contender.prepare(entry.folder);
  entry.version = entry.harness.version;
}

/** Each turn begins with a warm-up, since the others' turns push its files out of memory. */
async function takeTurn({ name, harness, folder, seconds }: Entry): Promise<void> {
  if (!harness) return;
  await timeRun(harness, folder, small);
  for (const work of works) {
    const taken = await timeRun(harness, folder, work);
    seconds.set(work, [...(seconds.get(work) ?? []), taken]);
    console.error(`${describeWork(work)}: ${name}: ${taken.toFixed(2)} s`);
  }
}

const { runs, chosen } = readArguments(process.argv.slice(2));
const root = mkdtempSync(join(tmpdir(), "lacuna-bench-"));
const entries: Entry[] = chosen.map((contender) => ({
  contender,
  name: contender.name,
  folder: join(root, contender.id),
  seconds: new Map(),
}));

for (const entry of entries) await unlessFailed(entry, () => prepare(entry));
// They take turns, each round starting one further on, so that drift in the machine hits all alike.
for (let round = 0; round < runs; round++) {
  const first = round % entries.length;
  for (const entry of [...entries.slice(first), ...entries.slice(0, first)]) {
    await unlessFailed(entry, () => takeTurn(entry));
  }
}

const baselines = entries.filter(({ contender }) => lacunas.includes(contender));
const machine = `${availableParallelism()} CPUs (${cpus()[0]?.model}), Node ${process.versions.node}`;
console.log(`${timingsTable(works, entries, baselines)}\n`);
console.log(`Runs, each after a warm-up: ${runs}. Image: ${image}. Machine: ${machine}.`);
const failed = entries.filter(({ failure }) => failure);
for (const { name, failure } of failed) {
  console.log(`\n${name} was not measured: ${failure?.split("\n")[0]}`);
}
if (failed.length > 0) {
  console.error(`The contenders' files are kept in ${root}.`);
  process.exitCode = 1;
} else {
  rmSync(root, { recursive: true });
}
