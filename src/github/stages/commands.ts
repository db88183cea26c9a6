import type { Job } from "../job.js";

/** What the action's input `command` can be. Each module is loaded only when it runs. */
export const commands = {
  evaluate: async (job: Job) => (await import("./evaluate.js")).evaluate(job),
  validate: async (job: Job) => (await import("./validate.js")).validate(job),
  plan: async (job: Job) => (await import("./plan.js")).plan(job),
  provision: async (job: Job) => (await import("./runners.js")).provision(job),
  run: async (job: Job) => (await import("./run.js")).run(job),
  watch: async (job: Job) => (await import("./watch.js")).watch(job),
  report: async (job: Job) => (await import("./report.js")).report(job),
  teardown: async (job: Job) => (await import("./runners.js")).teardown(job),
  reap: async (job: Job) => (await import("./runners.js")).reap(job),
  publish: async (job: Job) => (await import("./publish.js")).publish(job),
  site: async (job: Job) => (await import("./publish.js")).site(job),
  prepare: async (job: Job) => (await import("./discover.js")).prepare(job),
  discover: async (job: Job) => (await import("./discover.js")).discover(job),
  propose: async (job: Job) => (await import("./propose.js")).propose(job),
};

export type Command = keyof typeof commands;
