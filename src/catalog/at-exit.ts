import { spawnSync } from "node:child_process";
import { constants } from "node:os";

// Clean-up is synchronous, so no other code runs meanwhile: nothing can take a sandbox that was
// stopped for an agent's failure, write that down, or pay for another call.

const cleanUps = new Set<() => void>();
const temporaries = new Set<string>();
const removalMs = 2000;

process.on("exit", () => {
  for (const cleanUp of cleanUps) cleanUp();
  if (temporaries.size === 0) return;
  // Last, since a sandbox may have been writing there. `rm`, unlike Node's, can be cut short.
  spawnSync("rm", ["-rf", "--", ...temporaries], { timeout: removalMs });
});

/** Runs `cleanUp` if the process exits before the result is called. */
export function atExit(cleanUp: () => void): () => void {
  cleanUps.add(cleanUp);
  return () => void cleanUps.delete(cleanUp);
}

/** Runs `work`, and removes `path` if the process exits before that has ended. */
export async function removedAtExit<T>(path: string, work: () => Promise<T>): Promise<T> {
  temporaries.add(path);
  try {
    return await work();
  } finally {
    temporaries.delete(path);
  }
}

/** Until the result is called, Ctrl-C and SIGTERM call `announce`, clean up and exit. */
export function exitOnSignals(announce: () => void): () => void {
  const signals = ["SIGINT", "SIGTERM"] as const;
  const exit = (signal: NodeJS.Signals) => {
    announce();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of signals) process.on(signal, exit);
  return () => {
    for (const signal of signals) process.off(signal, exit);
  };
}
