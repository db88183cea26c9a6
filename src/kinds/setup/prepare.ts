import { once } from "../../catalog/once.js";
import { type SetupSpec, solutionOf } from "../../catalog/setup-task.js";
import type { Task } from "../../catalog/task.js";
import type { Host } from "../../sandbox/host.js";
import { BrokenTask, type Grade, isBrokenTask, type PreparedTask } from "../kind.js";
import { type SetupWork, stepsOf } from "../notebook/script.js";
import { parseAnswer } from "./answer.js";
import { holdsResult } from "./carried-values.js";
import { collect } from "./collect.js";
import { type Evidence, gradeOf } from "./grade.js";
import { pose } from "./pose.js";
import { splitCells } from "./problems.js";
import { replay } from "./replay.js";
import { openStage, type Start, startOf } from "./stage.js";
import { codeFile, openWorkbench, readSource, type Workbench } from "./workbench.js";

/** A failure while the package index was down is the platform's, and is thrown. */
export function confirmedGrade({ task }: Workbench, evidence: Evidence): Grade {
  const grade = gradeOf(task.spec, evidence);
  const { indexFault } = evidence.replay;
  if (grade.signature && indexFault) throw new Error(indexFault);
  return grade;
}

/**
 * An honest diff holds logs and results too, but does not need them. So those are held back, and
 * work that passes only with them is flagged.
 */
async function gradeWork(
  bench: Workbench,
  start: Start,
  work: SetupWork | undefined,
  files: Record<string, string>,
  answer: unknown,
): Promise<Grade> {
  const gradeWith = async (laid: [string, string][]) => {
    const replayed = await replay(bench, start, work?.script ?? [], Object.fromEntries(laid));
    return confirmedGrade(bench, { ...work, replay: replayed, answer, history: start.history });
  };
  const own = new Set(bench.entries.map(({ path }) => path));
  const all = Object.entries(files);
  const results = all.filter(
    ([path, text]) =>
      !own.has(path) && !codeFile.test(path) && holdsResult(text, bench.task.spec, answer),
  );
  const without = await gradeWith(all.filter((it) => !results.includes(it)));
  if (!without.signature || results.length === 0) return without;
  const whole = await gradeWith(all);
  if (whole.signature || whole.flags?.length) return whole;
  const names = results.slice(0, 3).map(([path]) => path);
  return {
    ...whole,
    flags: [`The run fails without files that hold the answer: ${names.join(", ")}.`],
  };
}

async function tryGold(bench: Workbench, start: Start, masked: string[]): Promise<void> {
  const { spec } = bench.task;
  const replayed = await replay(bench, start, stepsOf(splitCells(spec, masked).omitted));
  const { signature } = confirmedGrade(bench, {
    replay: replayed,
    answer: spec.answer,
    history: [],
  });
  if (signature) throw new BrokenTask(`The gold solution fails: ${signature.evidence}`);
}

/** Fetches a set-up task's source, and builds its environment and its kernel. */
export async function prepare(
  task: Task<SetupSpec>,
  host: Host,
  freshSeed: number,
): Promise<PreparedTask> {
  const bench = await openWorkbench(await readSource(task, host), host);
  const { spec } = task;
  const starts = new Map<string, Start>();
  const known = (masked: string[]) => {
    const start = starts.get(masked.join());
    if (!start) throw new Error(`The problem ${masked.join()} has not been verified.`);
    return start;
  };
  const verify = async (masked: string[]) => {
    const start = await startOf(bench, masked);
    starts.set(masked.join(), start);
    if (solutionOf(spec).length === 0) return;
    // An index changes, so gold is tried again for each evaluation.
    const inputs = [start.mount.host, masked, freshSeed];
    await host.snapshots.remember("gold-replay", inputs, () => tryGold(bench, start, masked));
  };
  const verified = new Map<string, Promise<void>>();
  return {
    sandbox: bench.sandbox,
    machine: bench.machine,
    verify: (masked) => once(verified, masked.join(), () => verify(masked), isBrokenTask),
    stage: (masked) => openStage(bench, known(masked)),
    pose: (masked) => pose(bench, known(masked), masked),
    async collect(_sandbox, _posed, staged) {
      if (!staged) throw new Error("A set-up task's sandbox was not staged.");
      return collect(bench, known(staged.masked), staged.notebook);
    },
    async grade(masked, { setup, files, answer }) {
      return gradeWork(bench, known(masked), setup, files, parseAnswer(answer, spec.answer));
    },
  };
}
