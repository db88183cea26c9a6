import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { atExit } from "../catalog/at-exit.js";
import type { Launch } from "./backend.js";
import { removeContainersNow } from "./containers.js";
import { isRunning } from "./owner.js";

const live = new Map<ChildProcessWithoutNullStreams, Launch>();
// GitHub Actions allows 7.5 s. This, the removal of containers and that of drafts must fit in it.
const patienceMs = 2500;

/** Starts the process that runs a guest. The guest is ended when this process exits. */
export function startLauncher(launch: Launch): ChildProcessWithoutNullStreams {
  // In a process group of its own, or Ctrl-C would look like an agent killing its guest.
  const launcher = spawn(launch.command, launch.args, { env: launch.env, detached: true });
  live.set(launcher, launch);
  launcher.on("close", () => live.delete(launcher));
  return launcher;
}

// A guest exits at the end of its input, and its launcher once the engine has tidied up.
atExit(() => {
  for (const { stdin } of live.keys()) stdin.destroy();
  const running = () => [...live].filter(([{ pid }]) => pid !== undefined && isRunning(pid));
  const deadline = performance.now() + patienceMs;
  while (running().length > 0 && performance.now() < deadline) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  removeContainersNow(...running().flatMap(([, { container }]) => container ?? []));
});
