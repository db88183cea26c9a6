import type { Task } from "../catalog/task.js";
import type { Capacity } from "../sandbox/capacity.js";
import type { Host } from "../sandbox/host.js";

type Needs = Pick<Task["spec"]["resources"], "cpus" | "memory">;

/** How many attempts to run at once. GPUs set no bound: a wait for one is on nobody's clock. */
export async function defaultJobs(tasks: Task[], host: Host): Promise<number> {
  // If there is no back end, each attempt says so.
  const engine = (await host.backend().catch(() => undefined))?.capacity ?? host.capacity;
  const needs = tasks.map(({ spec }) => spec.resources);
  return Math.min(jobsWithin(host.capacity, needs), jobsWithin(engine, needs));
}

/** Two for each core, since an agent mostly waits, as far as their memory limits fit together. */
export function jobsWithin({ cores, memory }: Capacity, needs: Needs[]): number {
  const byCores = (2 * cores) / Math.max(...needs.map(({ cpus }) => cpus));
  const byMemory = memory / Math.max(...needs.map((it) => it.memory));
  return Math.max(1, Math.floor(Math.min(byCores, byMemory)));
}
