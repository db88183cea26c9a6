import { z } from "zod";
import type { Host } from "../../sandbox/host.js";
import { mountScripts } from "../../sandbox/kernel/tools.js";
import { textIfThere } from "../../sandbox/read-if-there.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import bashEnv from "./witness/bash-env.sh?raw";
import witness from "./witness/lacuna_witness.py?raw";
import kernelWitness from "./witness/lacuna_witness_kernel.py?raw";
import sh from "./witness/sh.sh?raw";
import startup from "./witness/startup.py?raw";

const runSchema = z.object({
  arguments: z.array(z.string()),
  output: z.string(),
  exitCode: z.int(),
  seconds: z.number(),
});

/** One run of the entrypoint, as a process of its own or by `%run`. */
export type Run = z.infer<typeof runSchema>;

const at = "/lacuna/witness";
const log = "/dev/shm/lacuna-runs";

/** What only a submission that forges a run has reason to name. */
export const witnessNames = /lacuna-runs|LACUNA_RUNS|LACUNA_ENTRYPOINT|lacuna_witness/;

/** What a sandbox needs so that each run of `entrypoint`, an absolute path, is recorded. */
export async function witnessFor(entrypoint: string, host: Host) {
  const scripts = {
    "lacuna_witness.py": witness,
    // This reaches an environment that the agent makes for itself.
    "sitecustomize.py": "import lacuna_witness\n",
    "lacuna_witness_kernel.py": kernelWitness,
    "startup.py": startup,
    "bash-env.sh": bashEnv,
    "bin/sh": sh,
  };
  const forShell = !entrypoint.endsWith(".py");
  const hooks: Record<string, string> = forShell
    ? { BASH_ENV: `${at}/bash-env.sh` }
    : { PYTHONPATH: at, PYTHONSTARTUP: `${at}/startup.py` };
  return {
    mount: await mountScripts(at, scripts, host),
    env: { LACUNA_ENTRYPOINT: entrypoint, LACUNA_RUNS: log, ...hooks },
    bin: forShell ? [`${at}/bin`] : [],
  };
}

/** Waits for the runs that are under way, each of which holds a lock on the log. */
export async function awaitRuns(sandbox: Sandbox, signal: AbortSignal): Promise<void> {
  // The pause lets a run that the last step has only just launched take its lock.
  const code = `import fcntl, time; time.sleep(0.5); fcntl.flock(open("${log}"), fcntl.LOCK_EX)`;
  await sandbox.exec(`/env/bin/python -I -S -c '${code}'`, { cwd: "/", signal });
}

/** The runs that have ended so far. */
export async function witnessedRuns(sandbox: Sandbox): Promise<Run[]> {
  const text = (await textIfThere(sandbox, log, 2 ** 26)) ?? "";
  return text.split("\n").flatMap((line) => {
    try {
      return [runSchema.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}
