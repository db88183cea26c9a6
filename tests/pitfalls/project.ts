import { expect } from "vitest";
import { InputError } from "../../src/catalog/input-error.js";
import { loadSettings } from "../../src/catalog/settings.js";
import { isOfKind } from "../../src/catalog/task.js";
import { readSource } from "../../src/kinds/masked/workspace.js";
import { loadLineup } from "../../src/run/lineup.js";
import { withHost } from "../../src/sandbox/host.js";
import { ridgeProject } from "../support/folders.js";

export const taskFile = "tasks/ridge/task.yml";
export const agentFile = "agents/a/agent.yml";
export const commandAgent = "kind: command\nrun: bash /agent/solve.sh\n";

type Files = Parameters<typeof ridgeProject>[0];

/** Reads all that `lacuna run --agent a` reads of a project before it starts a sandbox. */
export async function load(files: Files) {
  const root = ridgeProject({ [agentFile]: commandAgent, ...files });
  const settings = await loadSettings(root);
  const { agents, tasks } = await loadLineup({ agents: ["a"] }, root, settings);
  const [task] = tasks;
  if (isOfKind(task, "masked")) await withHost({ settings, root }, (it) => readSource(task, it));
  return { agent: agents[0].spec, task: task.spec };
}

/** The message that such a project is refused with. Any other end fails the test. */
export async function refusalOf(files: Files): Promise<string> {
  const error = await load(files).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}
