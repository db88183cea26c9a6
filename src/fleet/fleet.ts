// All that the action and the command line use of the fleet.

export type { RunnerClassName } from "../catalog/runner-settings.js";
export type { FleetAccess } from "./access.js";
export { launchesMachines, runnerClass, runnerClassFor, runnerLabels } from "./classes.js";
export { takeInventory } from "./inventory.js";
export { provision } from "./provision.js";
export { type Retired, reap, teardown } from "./retire.js";
export type { RunIdentity } from "./runner-name.js";
