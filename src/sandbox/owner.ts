import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { digest } from "../catalog/digest.js";

const isLinux = process.platform === "linux";

/** Where process ids mean what they mean here: one boot of a machine, or one container on it. */
const scope = digest(
  isLinux
    ? [readFileSync("/proc/sys/kernel/random/boot_id", "utf8"), readlinkSync("/proc/self/ns/pid")]
    : hostname(),
).slice(0, 8);

/** Names this process on things that could outlive it. */
export const owner = `${scope}-${process.pid}`;

/** Whether an owner still runs. Undefined if it is on another machine or in another container. */
export function ownerLives(named: string): boolean | undefined {
  const [itsScope, pid] = named.split("-");
  return itsScope === scope ? isRunning(Number(pid)) : undefined;
}

/** A process that has ended is not running, even before its parent has noticed. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !isLinux || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    // Another user's.
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
