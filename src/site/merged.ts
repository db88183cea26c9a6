import { type Agent, findAgents, loadAgents } from "../catalog/agent.js";
import { referenceNames } from "../catalog/agent-spec.js";
import { allInputs, InputError } from "../catalog/input-error.js";
import { listNames, locate } from "../catalog/locate.js";
import { seemsPrivate, withheld } from "../catalog/private-task.js";
import type { Settings } from "../catalog/settings.js";
import { loadTask, type Task } from "../catalog/task.js";
import { findSuite, loadLineup } from "../run/lineup.js";
import type { Lineup } from "../run/plan.js";

/** The reference agent that every suite is also run with. */
export const BASELINE = "noop";

/** A merged folder that no longer loads, such as after a ceiling was lowered. */
export interface Unloadable {
  shelf: "agent" | "task";
  name: string;
  isPrivate: boolean;
  problems: string[];
}

/** What a checkout of the default branch holds. */
export interface Merged {
  /** Those under `agents/`, and the reference agents. */
  agents: Agent[];
  /** Those under `tasks/`, and the shipped ones that the suite names. */
  tasks: Task[];
  unloadable: Unloadable[];
  /** At each problem of the suite, even one that does not load. */
  attempts: number;
  /** The suite that `lacuna.yml` asks for, with the merged agents and the baseline. */
  suite: { name: string; lineup: Lineup } | { name: null; problems: string[] };
  clearedFlags: Settings["clearedFlags"];
}

/** Whether a suite has to be run with this agent. */
export function isEntrant({ name, reference }: { name: string; reference: boolean }): boolean {
  return !reference || name === BASELINE;
}

/**
 * Reads a checkout. What no longer loads is left out, and stops no publishing. Nor does a suite
 * whose pins are stale, or that lacks a task: the last one stands.
 */
export async function loadMerged(root: string, settings: Settings): Promise<Merged> {
  const unloadable: Unloadable[] = [];
  const publicWording = new Map<string, string>();
  async function loadAll<T>(shelf: Unloadable["shelf"], load: (folder: string) => Promise<T>) {
    const loading = listNames(shelf, root).map(async (name) => {
      const folder = locate(shelf, name, root);
      try {
        return [await load(folder)];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const isPrivate = shelf === "task" && seemsPrivate(folder);
        const discreet = `tasks/${name}/task.yml: cannot be loaded. ${withheld}`;
        for (const problem of isPrivate ? error.problems : []) publicWording.set(problem, discreet);
        unloadable.push({
          shelf,
          name,
          isPrivate,
          problems: isPrivate ? [discreet] : error.problems,
        });
        return [];
      }
    });
    return (await Promise.all(loading)).flat();
  }
  const own = (await loadAll("agent", (folder) => loadAgents(folder, settings))).flat();
  const tasks = await loadAll("task", (folder) => loadTask(folder, settings));
  const references = await allInputs(referenceNames.map((it) => findAgents(it, root, settings)));
  unloadable.sort((a, b) => (folderOf(a) < folderOf(b) ? -1 : 1));
  const agents = [...own, ...references.flat()];
  const known = { agents, tasks, unloadable, clearedFlags: settings.clearedFlags };
  let attempts = 0;
  try {
    const { name, suite } = findSuite(settings);
    attempts = suite.attempts;
    const lineup = await loadLineup({ agents: [BASELINE] }, root, settings);
    lineup.agents.unshift(...own);
    const shipped = lineup.tasks.filter((task) => !tasks.some((it) => it.name === task.name));
    return { ...known, tasks: [...tasks, ...shipped], attempts, suite: { name, lineup } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problems = [...new Set(error.problems.map((it) => publicWording.get(it) ?? it))];
    return { ...known, attempts, suite: { name: null, problems } };
  }
}

export function folderOf({ shelf, name }: Unloadable): string {
  return `${shelf}s/${name}`;
}

/** All that is wrong with a checkout, in words that may be published. */
export function problemsOf({ unloadable, suite }: Merged): string[] {
  const ofSuite = suite.name === null ? suite.problems : [];
  return [...new Set([...unloadable.flatMap(({ problems }) => problems), ...ofSuite])];
}
