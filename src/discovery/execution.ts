import { existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import PQueue from "p-queue";
import { digest } from "../catalog/digest.js";
import {
  modelsOfPlan,
  moduleName,
  type PilotMode,
  pilotModes,
} from "../catalog/experiment-plan.js";
import type { BuildLimits } from "../catalog/experiment-run.js";
import { sumOf } from "../report/grouping.js";
import { buildExperiment } from "./build/build-experiment.js";
import { type Library, loadLibrary } from "./corpus/codeblocks.js";
import { standings } from "./halving.js";
import { Halt, type Lab } from "./lab.js";
import { writeReviewForm } from "./publish/reviews.js";
import { reportName, writeRunReport } from "./publish/run-report.js";
import { costOf, loadRuns, type PlacedRun } from "./runs.js";
import { loadStudies, type Study } from "./studies.js";

interface Job {
  study: Study;
  attempt: number;
  mode: PilotMode;
}

/** Makes every run that is due. Each one that ends may make others due, and they start at once. */
export async function runStudies(lab: Lab): Promise<void> {
  const { project } = lab;
  const studies = await loadStudies(project, await loadRuns(project));
  const library = await loadLibrary(project);
  // A command may have been killed between a run's record and its report.
  for (const result of studies.flatMap(({ results }) => results)) {
    if (!existsSync(join(result.folder, reportName))) await report(lab, result);
  }
  const queue = new PQueue({ concurrency: lab.jobs });
  const queued = new Set<string>();
  const failures: unknown[] = [];

  const queueDue = () => {
    const table = standings(studies, project.settings);
    for (const study of studies) {
      for (const { attempt, mode } of table.get(study.name)?.due ?? []) {
        const folder = project.paths.run(study.name, attempt, mode);
        if (queued.has(folder)) continue;
        queued.add(folder);
        const work = async () => {
          if (failures.length > 0) return;
          await build(lab, library, { study, attempt, mode });
          queueDue();
        };
        // Every idea gets an attempt before any gets another, in case the money runs out.
        void queue.add(() => work().catch((error) => failures.push(error)), { priority: -attempt });
      }
    }
  };
  queue.pause();
  queueDue();
  await queue.start().onIdle();
  if (failures.length > 0) throw failures.find((it) => !(it instanceof Halt)) ?? failures[0];
  const errors = studies
    .flatMap(({ results }) => results)
    .filter((it) => it.run.status === "error");
  if (errors[0]) throw new Halt(errors[0].run.signature?.evidence);
}

async function build(lab: Lab, library: Library, { study, attempt, mode }: Job): Promise<void> {
  const { project, host } = lab;
  const { name, plan } = study;
  const folder = project.paths.run(name, attempt, mode);
  const label = relative(project.folder, folder);
  const smaller = pilotModes.slice(0, pilotModes.indexOf(mode));
  const pilots = study.results.filter((it) => it.attempt === attempt && smaller.includes(it.mode));
  const gateway = lab.gateway(label, modelsOfPlan(plan));
  const listed = plan.codeblocks.map(moduleName);
  // A machine without a sandbox must stop the command, and not count against the idea.
  await host.backend();
  host.progress(`Building ${label}`);
  // The report of an earlier error must not pass for this run's.
  rmSync(join(folder, reportName), { force: true });
  // A result that earned its promotion by luck has to come back on new samples.
  const key = digest(project.settings.search.seed, name, attempt, mode);
  const seed = Number.parseInt(key.slice(0, 7), 16);
  const run = await buildExperiment({
    plan,
    mode,
    seed,
    folder,
    model: project.settings.model,
    calling: project.settings,
    codeblocks: new Map(listed.map((it) => [`${it}.py`, library.get(it) as string])),
    limits: limitsLeft(lab, pilots),
    from: (pilots.at(-1) ?? study.parent)?.folder,
    host,
    gateway,
  });
  const others = study.results.filter((it) => it.folder !== folder);
  const result = { idea: name, attempt, mode, folder, run };
  study.results = [...others, result];
  await report(lab, result);
  const halted = gateway.halted();
  if (halted) throw new Halt(halted.evidence);
}

async function report({ project }: Lab, { idea, folder, run }: PlacedRun): Promise<void> {
  if (run.status === "completed") writeReviewForm(project, idea);
  await writeRunReport(folder);
}

/** An attempt's limits cover all its modes, and are no higher than the maintainers' ceilings. */
function limitsLeft({ project, host }: Lab, pilots: PlacedRun[]): BuildLimits {
  const { iterations, usd, time } = project.settings.limits;
  const { ceilings } = host.settings;
  return {
    iterations: Math.max(0, iterations - sumOf(pilots, ({ run }) => run.iterations.length)),
    usd: Math.max(0, Math.min(usd, ceilings.attemptUsd) - costOf(pilots)),
    time: Math.max(0, Math.min(time, ceilings.time) - sumOf(pilots, ({ run }) => run.seconds)),
  };
}
