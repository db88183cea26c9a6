import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../src/catalog/digest.js";
import type { Plan, PlannedAttempt } from "../../src/catalog/plan.js";
import type { AttemptRecord } from "../../src/catalog/record.js";
import type { Step } from "../../src/catalog/trajectory.js";
import { plannedSelections } from "../../src/run/selections.js";
import { Store } from "../../src/run/store.js";

export type MadeUp = Partial<AttemptRecord> & { diff?: string; steps?: Step[] };

interface Shape {
  agents: string[];
  tasks: string[];
  problems?: string[][];
  attempts?: number;
  privateTasks?: string[];
  model?: string;
}

/** A plan for agents and tasks that exist only by name. */
export function madeUpPlan(shape: Shape): Plan {
  const { problems = [["a.py::f"], ["a.py::g"]], attempts = 2, privateTasks = [] } = shape;
  const numbers = Array.from({ length: attempts }, (_, index) => index + 1);
  return {
    format: 1,
    agents: shape.agents.map((name) => {
      const reference = ["gold", "noop"].includes(name);
      const model = reference ? undefined : shape.model;
      return {
        name,
        hash: digest(name),
        kind: reference ? "reference" : "command",
        model,
        reference,
      };
    }),
    tasks: shape.tasks.map((name) => {
      return {
        name,
        hash: digest(name),
        kind: "masked",
        private: privateTasks.includes(name),
        seeded: true,
      };
    }),
    attempts: shape.agents.flatMap((agent) =>
      shape.tasks.flatMap((task) =>
        problems.flatMap((masked) =>
          numbers.map((attempt) => {
            return { key: digest(agent, task, masked, attempt), agent, task, masked, attempt };
          }),
        ),
      ),
    ),
  };
}

/** Has every verifier of a results folder choose the attempt numbered `attempt`, for a dollar. */
export async function chooseAttempt(folder: string, attempt: number): Promise<string> {
  const store = new Store(folder);
  for (const { key, verifier, candidates } of plannedSelections((await store.plan()) as Plan)) {
    const choice = {
      chosen: candidates[attempt - 1] ?? null,
      reason: "It quotes code.",
      costUsd: 1,
    };
    await store.saveSelection(key, { format: 1, verifier, candidates, ...choice });
  }
  return folder;
}

/** Writes a results folder without running anything. Where `decide` gives null, nothing has run. */
export function writeResults(
  folder: string,
  plan: Plan,
  decide: (attempt: PlannedAttempt) => MadeUp | null,
): string {
  const write = (path: string, value: unknown) =>
    writeFileSync(join(folder, path), JSON.stringify(value, null, 2));
  mkdirSync(folder, { recursive: true });
  write("plan.json", plan);
  for (const planned of plan.attempts) {
    const decided = decide(planned);
    if (!decided) continue;
    const { diff = "", steps = [], outcome = "pass", ...rest } = decided;
    const kind = outcome === "error" ? "infrastructure" : "crash";
    const place = join("attempts", planned.key);
    mkdirSync(join(folder, place), { recursive: true });
    write(join(place, "record.json"), {
      format: 1,
      ...planned,
      agentHash: plan.agents.find(({ name }) => name === planned.agent)?.hash,
      taskHash: plan.tasks.find(({ name }) => name === planned.task)?.hash,
      outcome,
      signature: outcome === "pass" ? null : { kind, fingerprint: "Oops", evidence: "Oops" },
      costUsd: 0,
      tokens: { input: 0, output: 0 },
      seconds: { agent: 1, grading: 1 },
      answerMatched: null,
      firstRun: null,
      flags: [],
      dropped: [],
      comparisons: [],
      grader: "made-up",
      machine: { sandbox: "bubblewrap", python: "3.11.2", hardware: "x64" },
      finishedAt: "2026-01-01T00:00:00.000Z",
      ...rest,
    });
    const submission = { files: {}, otherChanges: [], deleted: [], answer: null, diff };
    const work = { format: 1, submission, stop: null, firstRun: null, flags: [], seconds: 1 };
    write(join(place, "submission.json"), work);
    write(join(place, "trajectory.json"), { steps });
  }
  return folder;
}
