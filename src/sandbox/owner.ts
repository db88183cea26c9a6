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

/** Names a process on things that could outlive it. Ids are used again, so it has its start too. */
export function ownerName(pid: number): string {
  return `${scope}-${pid}-${startOf(pid) ?? ""}`;
}

export const owner = ownerName(process.pid);

/** Whether an owner still runs. Undefined if it is on another machine or in another container. */
export function ownerLives(named: string): boolean | undefined {
  const [itsScope, pid, start] = named.split("-");
  if (itsScope !== scope) return undefined;
  return isRunning(Number(pid)) && (startOf(Number(pid)) ?? start) === start;
}

/** A process that has ended is not running, even before its parent has noticed. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return statusOf(pid)?.[0] !== "Z";
  } catch (error) {
    // Another user's.
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function startOf(pid: number): string | undefined {
  return statusOf(pid)?.[19];
}

/** The fields that follow a process's name, where Linux shows them. */
function statusOf(pid: number): string[] | undefined {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
  } catch {
    return undefined;
  }
}
