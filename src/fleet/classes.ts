import type { Resources } from "../catalog/environment.js";
import { InputError } from "../catalog/input-error.js";
import {
  type RunnerClass,
  type RunnerClassName,
  runnerClassNames,
} from "../catalog/runner-settings.js";
import type { Settings } from "../catalog/settings.js";
import { providerOf } from "./providers.js";
import { type RunIdentity, runLabel } from "./runner-name.js";

/** The class that a task runs on. One that can do without its GPUs does where the lab has none. */
export function runnerClassFor(
  { gpus, cpuFallback }: Pick<Resources, "gpus" | "cpuFallback">,
  settings: Settings,
): RunnerClassName {
  return gpus === 0 || (cpuFallback && !settings.runners.gpu) ? "cpu" : "gpu";
}

/** A class's settings. Its `maxRunners` is the most shards that a plan may have in it. */
export function runnerClass(name: RunnerClassName, settings: Settings): RunnerClass {
  const spec = settings.runners[name];
  if (spec) return spec;
  throw new InputError(
    `lacuna.yml: runners.${name}: a task needs a GPU, but no GPU runners are set up. ` +
      "Add them as docs/hosting.md#runners shows.",
  );
}

/** A shard's `runs-on`. It asks nobody, so it can be used in planning. */
export function runnerLabels(
  name: RunnerClassName,
  run: RunIdentity,
  settings: Settings,
): string[] {
  const spec = runnerClass(name, settings);
  return providerOf(spec).labels(spec, runLabel(run, name));
}

/** Whether Lacuna starts machines for any of these classes. If not, no token is ever used. */
export function launchesMachines(
  settings: Settings,
  names: readonly RunnerClassName[] = runnerClassNames,
): boolean {
  return names.some((name) => {
    const spec = settings.runners[name];
    return spec !== undefined && providerOf(spec).machines !== undefined;
  });
}
