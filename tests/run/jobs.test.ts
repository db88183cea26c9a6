import { expect, test, vi } from "vitest";
import { defaultJobs, jobsWithin } from "../../src/run/jobs.js";
import { MachineGpus } from "../../src/sandbox/gpu-grant.js";
import { tempFolder } from "../support/folders.js";
import { simulateGpus } from "../support/simulated-gpus.js";

test("as many attempts run at once as cores and memory both allow, and at least one", () => {
  const needs = [
    { cpus: 1, memory: 4 },
    { cpus: 2, memory: 1 },
  ];
  const jobs = (cores: number, memory: number) => jobsWithin({ cores, memory }, needs);
  expect([jobs(8, 100), jobs(8, 13), jobs(1, 1)]).toEqual([8, 3, 1]);
});

test.for([
  ["one GPU each", [1], 24],
  ["two GPUs each", [2], 8],
  ["one GPU or two", [1, 2], 24],
  ["a GPU or none", [1, 0], 128],
  ["more GPUs than there are, and so the CPU", [4], 128],
] as const)("on 64 cores and 3 GPUs, tasks that take %s", async ([, counts, jobs], t) => {
  const { env } = simulateGpus(tempFolder(), [{ minor: 0 }, { minor: 1 }, { minor: 2 }]);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  t.onTestFinished(() => void vi.unstubAllEnvs());
  const capacity = { cores: 64, memory: 1000 };
  const host = { capacity, gpus: new MachineGpus(), backend: async () => ({}) };
  const tasks = counts.map((gpus) => ({
    spec: { resources: { cpus: 1, memory: 1, gpus, cpuFallback: true } },
  }));
  expect(await defaultJobs(tasks as never, host as never)).toBe(jobs);
});
