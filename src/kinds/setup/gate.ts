import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Cell } from "../../catalog/cells.js";
import { isAuto, type SetupSpec, solutionOf } from "../../catalog/setup-task.js";
import { scriptFaults } from "../../catalog/shell-scripts.js";
import type { GoldOf, Task } from "../../catalog/task.js";
import type { FunctionVerdict, Verdict } from "../../catalog/verdict.js";
import { sumOf } from "../../report/grouping.js";
import { guestPaths } from "../../sandbox/backend.js";
import { lastLines } from "../../sandbox/build-sandbox.js";
import type { Host } from "../../sandbox/host.js";
import { concludeGate, needsMoreGpus } from "../gate-verdict.js";
import { BrokenTask, type GateOptions } from "../kind.js";
import { type ScriptStep, stepsOf, stepText } from "../notebook/script.js";
import { staticFindings } from "./gate-static.js";
import { confirmedGrade } from "./prepare.js";
import { aspectsOf, goalCells, mayFail, problemsOf, splitCells, wholeProblem } from "./problems.js";
import { replay } from "./replay.js";
import { type Start, startOf } from "./stage.js";
import { openWorkbench, readSource, type Workbench } from "./workbench.js";

const reproductions = 3;
const listPackages = { bash: "pip list --format=freeze 2>/dev/null", cwd: guestPaths.workspace };

/** Decides whether a set-up task can be merged. */
export async function gate(
  task: Task<SetupSpec>,
  host: Host,
  options: GateOptions,
): Promise<Verdict<SetupSpec>> {
  const source = await readSource(task, host);
  const { reasons, notes } = staticFindings(source);
  const lacksGpu = await needsMoreGpus(task, host, options);
  const runs = !options.static && !lacksGpu && reasons.length === 0;
  const ran = runs ? await run(await openWorkbench(source, host), options.fresh ?? false) : null;
  const functions = problemsOf(task.spec, 1)
    .flat()
    .map((id) => problemVerdict(id, ran?.faults.get(id) ?? [], source.entrypoint));
  return concludeGate(task, options, { lacksGpu, ran, reasons, notes, functions, unit: "problem" });
}

/** Checks the whole solution and then, if that holds, each aspect. */
async function run(bench: Workbench, fresh: boolean) {
  const { spec } = bench.task;
  const trial = new Trial(bench, fresh);
  try {
    const ofWhole = await trial.check(wholeProblem(spec), reproductions);
    const isSound = ofWhole.length === 0;
    if (!isSound) {
      // Only after a failure, since mending such a script can be part of the task.
      const { given, omitted } = splitCells(spec, [wholeProblem(spec)]);
      ofWhole.push(...scriptFaults(bench.entries, stepsOf([...given, ...omitted]).map(stepText)));
    }
    const unchecked = ["Not checked, since the whole solution fails."];
    const ofAspects = aspectsOf(spec).map(
      async (id) => [id, isSound ? await trial.check(id, 1) : unchecked] as const,
    );
    const faults = new Map<string, string[]>(await Promise.all(ofAspects));
    return { faults: faults.set(wholeProblem(spec), ofWhole), gold: isSound ? trial.gold : null };
  } finally {
    await trial.close();
  }
}

function problemVerdict(id: string, reasons: string[], file: string): FunctionVerdict {
  const place = { file, line: 1, fileInTask: null, listedAt: 1 };
  return { id, accepted: reasons.length === 0, reasons, ...place, executedBy: [], mutants: null };
}

/** The runs that decide on one task. Each is graded as an attempt is. */
class Trial {
  gold: GoldOf<SetupSpec>;
  readonly #salt: string | undefined;
  readonly #starts: Start[] = [];

  constructor(
    private readonly bench: Workbench,
    fresh: boolean,
  ) {
    const { task, machine } = bench;
    this.gold = { format: 1, taskHash: task.hash, seconds: 0, machine, installed: [] };
    this.#salt = fresh ? randomUUID() : undefined;
  }

  /** What is wrong with a problem: its gold cells must pass `times` over, and must be needed. */
  async check(id: string, times: number): Promise<string[]> {
    const { host, task } = this.bench;
    host.progress(`${task.name}: checking the problem ${id}`);
    try {
      const start = await startOf(this.bench, [id], this.#salt);
      this.#starts.push(start);
      const { omitted } = splitCells(task.spec, [id]);
      const tries = solutionOf(task.spec).length > 0 ? times : 0;
      const found = await Promise.all([
        ...Array.from({ length: tries }, (_, index) =>
          this.#solves(start, omitted, id === wholeProblem(task.spec) && index === 0),
        ),
        this.#needsWork(start, id),
      ]);
      return [...new Set(found.flat())];
    } catch (error) {
      if (!(error instanceof BrokenTask)) throw error;
      return [`${error.message} If it depends on ${id}, give it that aspect too.`];
    }
  }

  /** No later run can use the snapshots that were made afresh for this one. */
  async close(): Promise<void> {
    for (const { mount } of this.#salt ? this.#starts : []) {
      await rm(dirname(mount.host), { recursive: true, force: true }).catch(() => {});
    }
  }

  async #attempt(start: Start, script: ScriptStep[]) {
    const replayed = await replay(this.bench, start, script);
    const evidence = { replay: replayed, answer: this.bench.task.spec.answer, history: [] };
    return { ...replayed, ...confirmedGrade(this.bench, evidence) };
  }

  async #solves(start: Start, cells: Cell[], measures: boolean): Promise<string[]> {
    const script = [...stepsOf(cells), ...(measures ? [listPackages] : [])];
    const { steps, runs, signature } = await this.#attempt(start, script);
    const own = steps.slice(0, cells.length);
    const failed = own.find(({ exitCode }, index) => exitCode !== 0 && !mayFail(cells[index]));
    if (failed) {
      const why = signature?.kind === "timeout" ? signature.evidence : lastLines(failed.output);
      return [`The gold cell "${failed.action.slice(0, 80)}" fails: ${why}`];
    }
    if (signature) {
      const end = runs.at(-1)?.output;
      const shown = end ? ` Its output ended:\n${lastLines(end)}` : "";
      return [`The gold cells do not pass. ${signature.evidence}.${shown}`];
    }
    if (measures) {
      this.gold.seconds = Number(sumOf(own, ({ seconds }) => seconds).toFixed(1));
      this.gold.installed = steps.at(-1)?.output.split("\n").filter(Boolean) ?? [];
    }
    return [];
  }

  /** The right answer is handed in each time, so only the run can make these fail. */
  async #needsWork(start: Start, id: string): Promise<string[]> {
    const { task, entrypoint } = this.bench;
    const goal = goalCells(task.spec, [id]);
    if (goal) {
      if ((await this.#attempt(start, stepsOf(goal))).signature) return [];
      return ["The goal passes without this aspect's cells. Take the aspect off them."];
    }
    if (id === "goal" || isAuto(task.spec)) return [];
    const bash = `${entrypoint.endsWith(".py") ? "python" : "bash"} "$LACUNA_ENTRYPOINT"`;
    if ((await this.#attempt(start, [{ bash, cwd: start.kernel.cwd }])).signature) return [];
    return ["The entrypoint gives the answer as it is, with no set-up. Ask for more."];
  }
}
