import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, freemem, totalmem } from "node:os";
import { join } from "node:path";

/** What this process and its sandboxes can use. */
export interface Capacity {
  cores: number;
  /** In bytes. */
  memory: number;
}

/** The machine's free share, within the limits of a container or a batch job around this process. */
export function capacity(): Capacity {
  // Only Linux counts memory that it can reclaim as free.
  if (process.platform !== "linux") return { cores: availableParallelism(), memory: totalmem() };
  const limits = groupLimits("/sys/fs/cgroup", readFileSync("/proc/self/cgroup", "utf8"));
  return {
    cores: Math.max(1, Math.floor(Math.min(availableParallelism(), limits.cores))),
    memory: Math.min(freemem(), limits.memory),
  };
}

/** The tightest limits of the control groups in `membership` and their parents, in either version. */
export function groupLimits(root: string, membership: string): Capacity {
  const [cores, memory] = [[Infinity], [Infinity]];
  for (const [, controllers = "", path = ""] of membership.matchAll(/^\d+:([^:]*):(.*)$/gm)) {
    const parts = path.split("/");
    for (const depth of parts.keys()) {
      const folder = join(root, controllers, ...parts.slice(0, depth + 1));
      const read = (...names: string[]) => names.flatMap((name) => numbersIn(join(folder, name)));
      const [quota = 0, period = 1] = read("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us");
      cores.push(quota / period);
      memory.push(...read("memory.max", "memory.limit_in_bytes"));
    }
  }
  // No limit is written "max" or -1.
  const least = (values: number[]) => Math.min(...values.filter((value) => value > 0));
  return { cores: least(cores), memory: least(memory) };
}

function numbersIn(file: string): number[] {
  return existsSync(file) ? readFileSync(file, "utf8").trim().split(" ").map(Number) : [];
}
