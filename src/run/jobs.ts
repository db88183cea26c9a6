import type { Task } from "../catalog/task.js";
import type { Capacity } from "../sandbox/capacity.js";
import type { Host } from "../sandbox/host.js";

type Needs = Pick<Task["spec"]["resources"], "cpus" | "memory">;

/**
 * This many keep a GPU busy while their models think for seven eighths of the time. More would
 * only queue for it, half done and paid for, while the provider's prompt cache expires.
 */
const attemptsPerGpu = 8;

/** How many attempts to run at once. */
export async function defaultJobs(tasks: Task[], host: Host): Promise<number> {
  // If there is no back end, each attempt says so.
  const engine = (await host.backend().catch(() => undefined))?.capacity ?? host.capacity;
  const needs = tasks.map(({ spec }) => spec.resources);
  const grants = await Promise.all(tasks.map((task) => host.gpus.grant(task)));
  // A task that runs on the CPU is not held back for the others' sake.
  const byGpus = grants.map(({ claim }) =>
    claim ? attemptsPerGpu * Math.floor(claim.pool.gpus.length / claim.count) : Infinity,
  );
  const byMachine = [host.capacity, engine].map((capacity) => jobsWithin(capacity, needs));
  return Math.min(...byMachine, Math.max(...byGpus));
}

/** Two for each core, since an agent mostly waits, as far as their memory limits fit together. */
export function jobsWithin({ cores, memory }: Capacity, needs: Needs[]): number {
  const byCores = (2 * cores) / Math.max(...needs.map(({ cpus }) => cpus));
  const byMemory = memory / Math.max(...needs.map((it) => it.memory));
  return Math.max(1, Math.floor(Math.min(byCores, byMemory)));
}
