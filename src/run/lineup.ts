import { findAgents } from "../catalog/agent.js";
import { allInputs, InputError } from "../catalog/input-error.js";
import { listNames, locate } from "../catalog/locate.js";
import type { Settings, Suite } from "../catalog/settings.js";
import { didYouMean } from "../catalog/suggest.js";
import { isAutoTask, loadTask, type Task } from "../catalog/task.js";
import type { Lineup } from "./plan.js";

/** What a user asks for, by name or path. Whatever is left out comes from the suite. */
export interface Request {
  agents: string[];
  tasks?: string[];
  suite?: string;
  n?: number[];
  attempts?: number;
}

/** Loads all that a request names, and reports every file's problems at once. */
export async function loadLineup(
  request: Request,
  root: string,
  settings: Settings,
): Promise<Lineup> {
  const { name, suite } = findSuite(settings, request.suite);
  const named = [...new Set(request.tasks)].map(async (it) =>
    loadTask(locate("task", it, root), settings),
  );
  const [agents, tasks] = await allInputs([
    allInputs([...new Set(request.agents)].map((it) => findAgents(it, root, settings))),
    named.length > 0 ? allInputs(named) : loadSuiteTasks(name, suite, root, settings),
  ]);
  return {
    agents: withDistinctNames(agents.flat()),
    tasks: withDistinctNames(tasks),
    n: request.n ?? suite.n,
    attempts: request.attempts ?? suite.attempts,
  };
}

/** The suite of this name, or the current one. */
export function findSuite(settings: Settings, asked?: string): { name: string; suite: Suite } {
  const names = Object.keys(settings.suites);
  const name = asked ?? settings.suite ?? names[0] ?? "default";
  const suite = names.includes(name) ? settings.suites[name] : undefined;
  if (suite) return { name, suite };
  throw new InputError(
    `lacuna.yml: suites: there is no suite ${name}.${didYouMean(name, names) || " Add it."}`,
  );
}

async function loadSuiteTasks(
  name: string,
  suite: Suite,
  root: string,
  settings: Settings,
): Promise<Task[]> {
  const pins = suite.tasks
    ? Object.entries(suite.tasks)
    : listNames("task", root).map((it) => [it, null] as const);
  if (pins.length === 0)
    throw new InputError(
      "There is no task under tasks/. Add one, or list a shipped one such as bm25 under a suite's " +
        "tasks in lacuna.yml. On the command line, --task bm25 or --suite masked-1 will do.",
    );
  const tasks = await allInputs(
    pins.map(async ([taskName, pin]) => {
      const task = await loadTask(locate("task", taskName, root), settings);
      if (pin === null || pin === task.hash) return task;
      throw new InputError(
        `lacuna.yml: suites.${name}.tasks.${taskName}: the task has changed since it was pinned. ` +
          `Restore it, or pin ${task.hash} in a new suite.`,
      );
    }),
  );
  return suite.tasks ? withoutMixing(tasks, name) : tasksOfKind(tasks, suite, name);
}

/** A task of another kind is added without changing what the suite means. */
function tasksOfKind(tasks: Task[], { kind }: Suite, name: string): Task[] {
  const chosen = tasks.filter((it) => (isAutoTask(it) ? "auto" : it.spec.kind) === kind);
  if (chosen.length > 0) return chosen;
  throw new InputError(
    `There is no ${kind} task under tasks/. Name one with --task, or set suites.${name}.kind in lacuna.yml.`,
  );
}

function withoutMixing(tasks: Task[], name: string): Task[] {
  const auto = tasks.find(isAutoTask);
  if (!auto || tasks.every(isAutoTask)) return tasks;
  throw new InputError(
    `lacuna.yml: suites.${name}.tasks.${auto.name}: an Auto task is not ranked with others. Move it to a suite of its own.`,
  );
}

function withDistinctNames<T extends { name: string; file: string }>(items: T[]): T[] {
  const seen = new Map<string, T>();
  for (const item of items) {
    const twin = seen.get(item.name);
    if (twin && twin.file !== item.file) {
      throw new InputError(
        `${twin.file} and ${item.file} are both named ${item.name}. Rename one folder.`,
      );
    }
    seen.set(item.name, item);
  }
  return [...seen.values()];
}
