import { posix } from "node:path";
import type { Entry } from "../../catalog/folder.js";
import { InputError, inFile } from "../../catalog/input-error.js";
import type { SetupSpec } from "../../catalog/setup-task.js";
import { didYouMean } from "../../catalog/suggest.js";
import type { Task } from "../../catalog/task.js";
import { isCovered } from "../../gateway/allowlist.js";
import { guestPaths } from "../../sandbox/backend.js";
import type { Host } from "../../sandbox/host.js";
import { mountKernel } from "../../sandbox/kernel/tools.js";
import { sourceEntries } from "../../sandbox/source-tree.js";
import { taskFiles } from "../kind.js";
import { type TaskSandbox, taskSandbox } from "../task-sandbox.js";
import { witnessFor } from "./witness.js";

/** A set-up task's source, checked against `task.yml`. Nothing has been run. */
export interface Source {
  task: Task<SetupSpec>;
  entries: Entry[];
  /** From the source's root. */
  entrypoint: string;
}

/** All that a set-up task's sandboxes share. */
export interface Workbench extends Source, TaskSandbox {
  host: Host;
}

export const codeFile = /\.(?:py|pth|sh|bash|ipynb)$/;

/** The environment that agents install into. It lies on the task's own, which is read-only. */
export const venv = "/tmp/.venv";

export async function readSource(task: Task<SetupSpec>, host: Host): Promise<Source> {
  const entries = await sourceEntries(task, host);
  const named = task.spec.entrypoint;
  const paths = entries.filter(({ link }) => link === undefined).map(({ path }) => path);
  // SUPER often gives only the file's name.
  const [found, other] = paths.includes(named)
    ? [named]
    : paths.filter((path) => path.endsWith(`/${named}`));
  if (found && !other) return { task, entries, entrypoint: found };
  const problem = found
    ? `both ${found} and ${other} fit. Give the whole path.`
    : `the source has no file ${named}.${didYouMean(named, paths) || " Give its path from the root."}`;
  throw new InputError(`${task.file}: entrypoint: ${problem}`);
}

/** Refuses a task that needs more of the network than the maintainers allow. */
function checkNeeds({ file, spec: { needs } }: Task<SetupSpec>, { settings }: Host): void {
  const { packageIndex, hosts } = settings.agentEgress;
  const problems = needs.hosts
    .filter((it) => !isCovered(hosts, it))
    .map((it) => `needs.hosts: agents may not reach ${it}. Add it to agentEgress.hosts`);
  if (needs.packageIndex && !packageIndex) {
    problems.push(
      "needs.packageIndex: agents may not install packages. Set agentEgress: { packageIndex: true }",
    );
  }
  if (problems.length > 0)
    throw new InputError(problems.map((it) => `${file}: ${it} in lacuna.yml.`));
}

export async function openWorkbench(source: Source, host: Host): Promise<Workbench> {
  const { task, entries, entrypoint } = source;
  checkNeeds(task, host);
  const witness = await witnessFor(posix.join(guestPaths.workspace, entrypoint), host);
  const { sandbox, ...built } = await taskSandbox(task, { entries, shared: entries }, host, {
    ...witness.env,
    VIRTUAL_ENV: venv,
    // A command agent's script may use this, and must work in the replay too.
    LACUNA_ANSWER: taskFiles.answer,
    // Each attempt installs afresh, so bytecode and a cache would only cost time and disk.
    PIP_COMPILE: "false",
    PIP_NO_CACHE_DIR: "1",
    PIP_DISABLE_PIP_VERSION_CHECK: "1",
    PIP_NO_INPUT: "1",
    PIP_PROGRESS_BAR: "off",
  });
  const kernel = await inFile(task.file, mountKernel(built.environment, host));
  return {
    ...source,
    ...built,
    host,
    sandbox: {
      ...sandbox,
      mounts: [...sandbox.mounts, ...kernel, witness.mount],
      path: [...witness.bin, `${venv}/bin`, sandbox.path].join(":"),
    },
  };
}
