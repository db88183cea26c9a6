import { resolve } from "node:path";
import { InputError } from "../catalog/input-error.js";
import { packageRoot } from "../catalog/locate.js";
import type { Plan } from "../catalog/plan.js";
import { loadSettings, type Settings } from "../catalog/settings.js";
import { reportAsTerminal } from "../report/terminal.js";
import { counted } from "../report/wording.js";
import { readDone } from "../run/done.js";
import { estimate } from "../run/estimate.js";
import { estimateReport } from "../run/estimate-report.js";
import { evaluate } from "../run/evaluate.js";
import { loadLineup } from "../run/lineup.js";
import { type Lineup, makePlan } from "../run/plan.js";
import { openRecording } from "../run/replay.js";
import { plannedSelections } from "../run/selections.js";
import { Store } from "../run/store.js";
import { onHost, type SandboxOptions } from "./on-host.js";
import { print } from "./output.js";
import { printResults } from "./report.js";

export interface RunOptions extends SandboxOptions {
  agent: string[];
  task?: string[];
  suite?: string;
  n?: number[];
  attempts?: number;
  out: string;
  jobs?: number;
  dryRun?: boolean;
  replay?: string;
  /** Leave the report's detail out. */
  brief?: boolean;
}

export async function run(options: RunOptions, given?: Settings): Promise<void> {
  const root = process.cwd();
  const settings = given ?? (await loadSettings(root));
  const request = { ...options, agents: options.agent, tasks: options.task };
  const lineup = await loadLineup(request, root, await withShippedSuites(settings, options));
  const plan = makePlan(lineup);
  const store = new Store(resolve(options.out));
  if (options.dryRun) return dryRun(plan, lineup, store, settings, options);

  const { jobs } = options;
  const replay =
    options.replay === undefined
      ? undefined
      : openRecording(options.replay, store, plan, lineup.agents);
  const records = await onHost(settings, options, (host, progress) =>
    evaluate({ ...lineup, plan, host, store, jobs, replay, onProgress: progress.count }),
  );
  const selections = await store.selections(plan);
  printResults({ plan, records, selections }, options);
  const unmade = plannedSelections(plan).length - selections.length;
  if (unmade > 0) console.error(`Verifiers left ${counted(unmade, "choice")} unmade. Run again.`);
  if (unmade > 0 || records.some(({ outcome }) => outcome === "error")) process.exitCode = 1;
}

/** Like a task or an agent, a suite that the project lacks may be one of Lacuna's own. */
async function withShippedSuites(settings: Settings, { suite }: RunOptions): Promise<Settings> {
  if (suite === undefined || suite in settings.suites) return settings;
  const shipped = await loadSettings(packageRoot);
  return { ...settings, suites: { ...shipped.suites, ...settings.suites } };
}

async function dryRun(
  plan: Plan,
  lineup: Lineup,
  store: Store,
  settings: Settings,
  options: RunOptions,
) {
  const done = await readDone(plan, lineup.tasks, store);
  const left = estimate(plan, lineup.agents, settings, done);
  const { modelProblems } = await import("../gateway/models.js");
  const models = left.agents.flatMap((agent) => agent.models);
  const problems = modelProblems(models, settings, process.env, { keys: false });
  if (problems.length > 0) throw new InputError(problems);
  print(options, { plan, estimate: left }, () => reportAsTerminal(estimateReport(left)));
}
