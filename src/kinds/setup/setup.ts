import { isAuto, type SetupSpec } from "../../catalog/setup-task.js";
import type { Kind } from "../kind.js";
import { problemsOf } from "./problems.js";

/** A repository has to be made to run. The rest is loaded on use, so that planning stays quick. */
export const setup: Kind<SetupSpec> = {
  graderVersion: 2,
  // The answer and the landmarks are in task.yml, which the task's hash covers.
  gradedAgainst: () => [],
  goldSeconds: ({ gold }) => gold?.seconds ?? null,
  isSeeded: ({ spec }) => isAuto(spec),
  problems: ({ spec }, n) => problemsOf(spec, n),
  prepare: async (...args) => (await import("./prepare.js")).prepare(...args),
  gate: async (...args) => (await import("./gate.js")).gate(...args),
};
