import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { referenceNames } from "../catalog/agent-spec.js";
import { removedAtExit } from "../catalog/at-exit.js";
import { packageRoot } from "../catalog/locate.js";
import { settingsSchema } from "../catalog/settings.js";
import type { SandboxOptions } from "./on-host.js";
import { run } from "./run.js";

/** Its task needs only Python's standard library, so the demo downloads no package. */
export async function demo(options: SandboxOptions & { out?: string }): Promise<void> {
  const out = options.out ?? (await mkdtemp(join(tmpdir(), "lacuna-demo-")));
  const task = [join(packageRoot, "tasks", "hidden-markov")];
  const request = { agent: [...referenceNames], task, n: [1], attempts: 3, out, brief: true };
  try {
    const start = () => run({ ...options, ...request }, settingsSchema.parse({}));
    await (options.out ? start() : removedAtExit(out, start));
    console.error("\nNext, write an agent of your own: lacuna init agent mine");
  } finally {
    if (!options.out) await rm(out, { recursive: true });
  }
}
