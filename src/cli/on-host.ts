import { exitOnSignals } from "../catalog/at-exit.js";
import type { Settings } from "../catalog/settings.js";
import { type Progress, startProgress } from "../run/progress.js";
import { type Host, withHost } from "../sandbox/host.js";
import type { OutputOptions } from "./output.js";

export interface SandboxOptions extends OutputOptions {
  sandbox?: string;
}

/** Runs a command's long work on this machine, showing its progress. */
export async function onHost<T>(
  settings: Settings,
  { sandbox }: SandboxOptions,
  work: (host: Host, progress: Progress) => Promise<T>,
): Promise<T> {
  const progress = startProgress();
  const options = { settings, sandbox, root: process.cwd(), progress: progress.note };
  const restoreSignals = exitOnSignals(() => {
    progress.stop();
    console.error("Interrupted. Finished work is kept: run the same command again to go on.");
  });
  try {
    return await withHost(options, (host) => work(host, progress));
  } finally {
    restoreSignals();
    progress.stop();
  }
}
