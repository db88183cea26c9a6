import type { DataFile } from "../catalog/data-files.js";
import { type Entry, treeBytes } from "../catalog/folder.js";
import { InputError, inFile } from "../catalog/input-error.js";
import type { Machine } from "../catalog/record.js";
import type { Task } from "../catalog/task.js";
import { mountData } from "../sandbox/data.js";
import { buildEnvironment, type Environment } from "../sandbox/environment.js";
import type { Host } from "../sandbox/host.js";
import type { SandboxSpec } from "../sandbox/sandbox.js";

/** Where a task's code runs. */
export interface TaskSandbox {
  environment: Environment;
  machine: Machine;
  sandbox: SandboxSpec;
}

/** Builds a task's environment, and a tree that holds `shared`, a part of the source's `entries`. */
export async function taskSandbox(
  task: Task & { spec: { data: DataFile[] } },
  { entries, shared }: { entries: Entry[]; shared: Entry[] },
  host: Host,
  env: Record<string, string> = {},
): Promise<TaskSandbox> {
  const { cpus, ...limits } = task.spec.resources;
  const gpus = await host.gpus.grant(task);
  const bytes = treeBytes(entries);
  if (bytes > host.settings.ceilings.disk) {
    throw new InputError(
      `${task.file}: source: takes ${Math.ceil(bytes / 2 ** 20)}M, which is above ceilings.disk ` +
        "in lacuna.yml. Leave some of it out with exclude.",
    );
  }
  const data = await inFile(task.file, mountData(task.spec.data, entries, host));
  const options = { entries: task.entries, cuda: limits.gpus > 0 };
  const [environment, tree, backend] = await Promise.all([
    inFile(task.file, buildEnvironment(task.spec.environment, "/env", host, options)),
    host.snapshots.tree(task.hash, [...shared, ...data.links], [...entries, ...data.links]),
    host.backend(),
  ]);
  const threads = ["OMP", "OPENBLAS", "MKL"].map((library) => [
    `${library}_NUM_THREADS`,
    `${cpus}`,
  ]);
  return {
    environment,
    machine: { sandbox: backend.name, python: environment.python, ...gpus.machine },
    sandbox: {
      tree: { folder: tree, bytes },
      limits,
      cpus,
      gpus: gpus.claim,
      image: environment.image,
      mounts: [environment.mount, ...data.mounts],
      path: `${environment.bin}:$PATH`,
      env: { ...Object.fromEntries(threads), ...env },
    },
  };
}
