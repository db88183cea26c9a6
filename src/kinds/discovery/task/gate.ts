import { join } from "node:path";
import type { DiscoverySpec } from "../../../catalog/discovery-task.js";
import type { Gold } from "../../../catalog/gold.js";
import type { Task } from "../../../catalog/task.js";
import type { FunctionVerdict, Verdict } from "../../../catalog/verdict.js";
import type { Host } from "../../../sandbox/host.js";
import { worstOf } from "../../compare.js";
import { CopyScan } from "../../copies/copy-scan.js";
import { concludeGate, needsMoreGpus } from "../../gate-verdict.js";
import { BrokenTask, type GateOptions } from "../../kind.js";
import { mainFile } from "../contract.js";
import {
  type Bench,
  type Materials,
  mode,
  openBench,
  readMaterials,
  treatmentBodies,
  treatmentsIn,
} from "./materials.js";
import { compareRows, type Expected, measureReference, rotOf, summaryOf } from "./measure.js";
import { checkMutants, guessableArms } from "./wrong-code.js";

/** What running the reference showed. */
interface Findings {
  reasons: string[];
  gold: Gold | null;
  goldDiffers: boolean;
  functions: FunctionVerdict[];
}

/** Decides whether a discovery task can be merged. Its functions are the plan's treatments. */
export async function gate(
  given: Task<DiscoverySpec>,
  host: Host,
  options: GateOptions,
): Promise<Verdict<DiscoverySpec>> {
  const task = options.record ? { ...given, gold: null } : given;
  const materials = await readMaterials(task);
  const read = await staticVerdicts(materials);
  const lacksGpu = await needsMoreGpus(task, host, options);
  const ran = options.static || lacksGpu ? null : await run(await openBench(materials, host), read);
  const { reasons = [], functions = read } = ran ?? {};
  return concludeGate(task, options, { lacksGpu, ran, reasons, functions });
}

/** Each treatment, rejected if its code is among what agents can read. */
async function staticVerdicts(materials: Materials): Promise<FunctionVerdict[]> {
  const { task, reference, entries, codeblocks } = materials;
  const { plan } = task.spec;
  const scan = new CopyScan(treatmentBodies(reference, plan));
  const prose = [plan.design, ...[...plan.arms, ...plan.metrics].map((it) => it.description)];
  const texts = new Map(codeblocks).set("the plan", prose.join("\n"));
  const copies = [
    ...(await scan.inFiles(entries)),
    ...[...texts].flatMap(([path, text]) => scan.inText(path, text)),
  ];
  const fileInTask = join(task.spec.reference, mainFile);
  return [...treatmentsIn(reference, plan)].map(([id, { line }]) => {
    const reasons = copies
      .filter((copy) => copy.id === id)
      .map(({ path }) => `Agents can read its code in ${path}. Say in words what it does.`);
    const place = { id, file: mainFile, line, fileInTask, listedAt: 1 };
    return { ...place, accepted: reasons.length === 0, reasons, executedBy: [], mutants: null };
  });
}

async function run(bench: Bench, read: FunctionVerdict[]): Promise<Findings> {
  const { spec, gold } = bench.task;
  const failed = (reason: string) => ({
    reasons: [reason],
    gold: null,
    goldDiffers: false,
    functions: read.map((it) => ({ ...it, accepted: false })),
  });
  const measure = (seed: number) => measureReference(bench, seed);
  const runs = await Promise.all([
    measure(spec.seed),
    measure(spec.seed),
    measure(spec.seed + 1),
  ]).catch((error) => {
    if (error instanceof BrokenTask) return error;
    throw error;
  });
  if (runs instanceof BrokenTask) return failed(runs.message);
  const [first, again, other] = runs;
  const unstable = worstOf(compareRows(spec, first.rows, again.rows));
  if (unstable) {
    return failed(`${unstable.metric} differs between reruns. Take all randomness from the seed.`);
  }
  const rot = rotOf(spec, gold, first);
  const remedy = "Mend the reference, or run lacuna gate --record.";
  return {
    reasons: [...(rot ? [`${rot}. ${remedy}`] : []), ...guessableArms(bench, first, other)],
    gold: goldOf(bench, first),
    goldDiffers: rot !== null,
    functions: await Promise.all(read.map((it) => withMutants(bench, it, first))),
  };
}

async function withMutants(bench: Bench, verdict: FunctionVerdict, expected: Expected) {
  const name = verdict.id.slice(`${mainFile}::`.length);
  const arms = bench.task.spec.plan.arms.filter(({ treatment }) => treatment?.function === name);
  const [arm] = arms;
  if (!arm) return verdict;
  const found = await checkMutants(bench, { name, arm }, expected);
  const reasons = [...verdict.reasons, ...found.reasons];
  const executedBy = arms.map((it) => it.name);
  return { ...verdict, ...found, accepted: reasons.length === 0, reasons, executedBy };
}

function goldOf({ task, machine, environment }: Bench, run: Expected): Gold {
  const seconds = Number(run.seconds.toFixed(2));
  return {
    format: 1,
    taskHash: task.hash,
    seed: run.seed,
    experiments: { [mode]: { metrics: summaryOf(task.spec, run), floors: {}, seconds } },
    executedBy: {},
    machine,
    packages: environment.packages,
  };
}
