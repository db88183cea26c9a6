import { resolve } from "node:path";
import { modelName } from "../catalog/agent-fields.js";
import { referenceNames } from "../catalog/agent-spec.js";
import { InputError } from "../catalog/input-error.js";
import { checkAgainst } from "../catalog/schema-problems.js";
import { freeFolder, schemaLine, writeFolder } from "./new-folder.js";
import agentless from "./templates/agentless.yml?raw";
import command from "./templates/command.yml?raw";
import loop from "./templates/loop.yml?raw";
import solve from "./templates/solve.py?raw";

const scaffolds = new Map<string, { yaml: string; files: Record<string, string> }>([
  ["command", { yaml: command, files: { "solve.py": solve } }],
  ["loop", { yaml: loop, files: {} }],
  ["agentless", { yaml: agentless, files: {} }],
]);

export interface NewAgent {
  name: string;
  kind: string;
  model?: string;
  /** The folder that gets the agent's own. */
  out: string;
  root: string;
}

/** Writes an agent that runs as it is, and returns its folder. */
export async function initAgent({ name, kind, model, out, root }: NewAgent): Promise<string> {
  const scaffold = scaffolds.get(kind);
  if (!scaffold) throw new InputError(`--kind: must be ${[...scaffolds.keys()].join(" or ")}.`);
  if (referenceNames.some((reserved) => reserved === name)) {
    throw new InputError(`${name} is a built-in agent's name. Choose another.`);
  }
  const folder = freeFolder(resolve(root, out), name);
  const named = model === undefined ? null : checkAgainst(modelName, model, "--model");
  const yaml = scaffold.yaml.replace(/^(# )?model: .*/m, (line) =>
    named ? `model: ${JSON.stringify(named)}` : line,
  );
  const files = {
    ...scaffold.files,
    "agent.yml": (await schemaLine("agent", folder, root)) + yaml,
  };
  await writeFolder(folder, files);
  return folder;
}
