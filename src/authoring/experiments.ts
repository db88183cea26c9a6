import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metrics } from "../catalog/gold.js";
import { InputError } from "../catalog/input-error.js";
import { withBench } from "../kinds/masked/experiment.js";
import type { Workspace } from "../kinds/masked/workspace.js";
import { flatten, maxResultsBytes, parseResults } from "../kinds/metrics.js";
import { lastLines } from "../sandbox/build-sandbox.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { type Draft, openDraft } from "./draft.js";
import { findNumbers, type Numbers, type Observation } from "./find-numbers.js";
import { withImportRoots } from "./requirements.js";
import sitecustomize from "./templates/sitecustomize.py?raw";

const seedingFolder = "lacuna_seed";
const maxJsonFiles = 50;

/** Fills in how each experiment is run and read. Code that seeds nothing is seeded from outside. */
export async function settleExperiments(draft: Draft, importRoots: string[]): Promise<void> {
  const { spec, notes } = draft;
  const commands = spec.experiments.map(({ run }) => run);
  const tryWith = async (roots: string[]) => {
    for (const [index, experiment] of spec.experiments.entries()) {
      experiment.run = withImportRoots(commands[index] as string, roots);
    }
    const workspace = await openDraft(draft);
    return Promise.all(spec.experiments.map(({ run }) => numbersOf(workspace, run)));
  };
  let found = await tryWith(importRoots);
  if (found.some(({ unstable }) => unstable.length > 0)) {
    spec.files ??= "files";
    const folder = join(draft.folder, spec.files, seedingFolder);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, "sitecustomize.py"), sitecustomize);
    notes.push(
      `Reruns differed, so ${seedingFolder}/ now seeds random, NumPy and PyTorch from SEED.`,
    );
    found = await tryWith([seedingFolder, ...importRoots]);
  }
  for (const [index, experiment] of spec.experiments.entries()) {
    const { results, metrics, unstable, graded } = found[index] as Numbers;
    const names = unstable.slice(0, 10).join(", ");
    if (graded === 0) {
      throw new InputError(
        `${commands[index]}: gives other numbers on each run (${names}). Seed its generators from $SEED.`,
      );
    }
    if (names) notes.push(`These differ between reruns, and are not graded: ${names}.`);
    Object.assign(experiment, { results, metrics });
  }
  const ignore = [...new Set(found.flatMap((it) => it.ignore))];
  if (ignore.length > 0) spec.tolerance = { ...spec.tolerance, ignore };
}

async function numbersOf(workspace: Workspace, command: string): Promise<Numbers> {
  workspace.host.progress(`Running ${command}`);
  const run = (seed: number) =>
    withBench(workspace, (_, sandbox) => observe(workspace, sandbox, command, seed));
  const first = await run(0);
  const numbers = findNumbers([first, ...(await Promise.all([run(0), run(1)]))]);
  if (numbers) return numbers;
  throw new InputError(
    `${command}: reports no number. Have it write a JSON file, or print lines such as "loss: 0.25".`,
  );
}

async function observe(
  { task }: Workspace,
  sandbox: Sandbox,
  command: string,
  seed: number,
): Promise<Observation> {
  await sandbox.reset();
  await sandbox.mark();
  const { exitCode, output, stopped } = await sandbox.exec(command, {
    env: { SEED: `${seed}` },
    seconds: task.spec.resources.time,
    keepBytes: maxResultsBytes,
  });
  if (exitCode !== 0) {
    const how = stopped ? `passes the limit on ${stopped}` : `fails with SEED=${seed}`;
    throw new InputError(
      `${command}: ${how}. It runs in the source's root, with no network. If it needs older packages, name them with --pip. It said:\n${lastLines(output)}`,
    );
  }
  const files = new Map<string, Metrics>();
  const written = (await sandbox.changes()).changed.filter((path) => path.endsWith(".json"));
  for (const path of written.slice(0, maxJsonFiles)) {
    // A file that cannot be read as results is some other file.
    await sandbox
      .read(path, maxResultsBytes)
      .then((bytes) => files.set(path, flatten(parseResults(bytes.toString()))))
      .catch(() => {});
  }
  return { output, files };
}
