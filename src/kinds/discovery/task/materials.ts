import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { DiscoverySpec } from "../../../catalog/discovery-task.js";
import { outputFiles } from "../../../catalog/experiment-output.js";
import { armFunction, type ExperimentPlan, moduleName } from "../../../catalog/experiment-plan.js";
import { type Entry, isInside } from "../../../catalog/folder.js";
import { InputError } from "../../../catalog/input-error.js";
import { packageRoot } from "../../../catalog/locate.js";
import { didYouMean } from "../../../catalog/suggest.js";
import type { Task } from "../../../catalog/task.js";
import { listFunctions, type PythonFunction } from "../../../python/functions.js";
import { loadPython, syntaxError } from "../../../python/parser.js";
import { readPython } from "../../../python/read-python.js";
import type { Host } from "../../../sandbox/host.js";
import { ownEntries } from "../../../sandbox/source-tree.js";
import { Spare } from "../../../sandbox/spare.js";
import { type TaskSandbox, taskSandbox } from "../../task-sandbox.js";
import { analysisFile, type Code, harnessFiles, mainFile } from "../contract.js";
import { requiredFunctions } from "../laboratory.js";

/** Tasks are graded at the plan's largest size. */
export const mode = "FULL_EXPERIMENT";

/** A discovery task's files, checked against its plan. Nothing has been run. */
export interface Materials {
  task: Task<DiscoverySpec>;
  /** The task's `files`. */
  entries: Entry[];
  codeblocks: Code;
  /** The code that carries the plan out. No agent's sandbox holds it. */
  reference: Code;
}

/** All that is needed to run a discovery task's experiment. */
export interface Bench extends Materials, TaskSandbox {
  host: Host;
  spare: Spare;
}

export async function readMaterials(task: Task<DiscoverySpec>): Promise<Materials> {
  await loadPython();
  const { files, reference: folder } = task.spec;
  if (files && (isInside(files, folder) || isInside(folder, files))) {
    throw new InputError(`${task.file}: files: would show agents the reference. Keep them apart.`);
  }
  const entries = files ? ownEntries(task, files) : [];
  const materials = { task, entries, codeblocks: readCodeblocks(task), reference: read(task) };
  const reserved = [mainFile, analysisFile, ...Object.values(outputFiles)];
  const given = givenPaths(materials);
  const clash = [...materials.reference.keys(), ...reserved].find((path) => given.has(path));
  if (clash) {
    throw new InputError(
      `${task.file}: ${clash} is both given to agents and theirs to write. Rename it.`,
    );
  }
  return materials;
}

export async function openBench(materials: Materials, host: Host): Promise<Bench> {
  const { task, entries } = materials;
  const env = { SEED: `${task.spec.seed}`, PILOT_MODE: mode };
  const place = await taskSandbox(task, { entries, shared: entries }, host, env);
  return { ...materials, ...place, host, spare: new Spare(await host.backend(), place.sandbox) };
}

/** The files that agents get, and whose changes are dropped. */
export function givenPaths({ task, entries, codeblocks }: Materials): Set<string> {
  const harness = harnessFiles(task.spec.plan).keys();
  return new Set([...harness, ...codeblocks.keys(), ...entries.map(({ path }) => path)]);
}

/** The plan's treatments as some code defines them, by id. None if it does not parse. */
export function treatmentsIn(code: Code, { arms }: ExperimentPlan): Map<string, PythonFunction> {
  const text = code.get(mainFile) ?? "";
  const treatments = (syntaxError(text) ? [] : listFunctions(text)).filter(({ name }) =>
    arms.some(({ treatment }) => treatment?.function === name),
  );
  return new Map(treatments.map((it) => [`${mainFile}::${it.name}`, it]));
}

export function treatmentBodies(code: Code, plan: ExperimentPlan): Map<string, string> {
  return new Map([...treatmentsIn(code, plan)].map(([id, { body }]) => [id, body]));
}

function readCodeblocks({ spec, file }: Task<DiscoverySpec>): Code {
  const folder = join(packageRoot, "codeblocks");
  const known = readdirSync(folder).flatMap((name) => /^(\w+)\.py$/.exec(name)?.[1] ?? []);
  const blocks = spec.plan.codeblocks.map((listed, index) => {
    const name = moduleName(listed);
    if (known.includes(name)) {
      return [`${name}.py`, readFileSync(join(folder, `${name}.py`), "utf8")] as const;
    }
    const remedy = didYouMean(name, known) || " Put a block of your own under files.";
    throw new InputError(`${file}: plan.codeblocks[${index}]: Lacuna has no ${name}.${remedy}`);
  });
  return new Map(blocks);
}

function read(task: Task<DiscoverySpec>): Code {
  const { reference, plan } = task.spec;
  const refuse = (problem: string) => new InputError(`${task.file}: reference: ${problem}`);
  const code = new Map<string, string>();
  for (const entry of ownEntries(task, reference).filter(({ path }) => path.endsWith(".py"))) {
    const python = readPython(entry);
    if ("problem" in python) throw refuse(python.problem);
    code.set(entry.path, python.text);
  }
  const missing = [mainFile, analysisFile].find((path) => !code.has(path));
  if (missing) throw refuse(`there is no ${reference}/${missing} beside task.yml. Add it.`);
  const defined = listFunctions(code.get(mainFile) ?? "").map(({ name }) => name);
  const absent = plan.arms
    .flatMap((arm) => [armFunction(arm), ...requiredFunctions(plan, arm)])
    .find((name) => !defined.includes(name));
  if (!absent) return code;
  const remedy = didYouMean(absent, defined) || " Define it.";
  throw refuse(
    `${reference}/${mainFile} has no function ${absent}, which the plan names.${remedy}`,
  );
}
