import type { MaskedSpec } from "../../catalog/masked-task.js";
import type { Kind } from "../kind.js";
import { subsets } from "../subsets.js";

/** Functions are cut out of working code. The rest is loaded on use, so that planning stays quick. */
export const masked: Kind<MaskedSpec> = {
  graderVersion: 1,
  gradedAgainst: ({ gold }) => [
    Object.entries(gold?.experiments ?? {}).map(([id, it]) => [id, it.metrics, it.floors]),
    gold?.executedBy,
  ],
  goldSeconds: ({ gold }) =>
    gold && Object.values(gold.experiments).reduce((sum, { seconds }) => sum + seconds, 0),
  isSeeded: ({ spec }) => !spec.unseeded,
  problems: ({ spec }, n) =>
    subsets(
      spec.functions.map(({ id }) => id),
      n,
    ),
  prepare: async (...args) => (await import("./prepare.js")).prepare(...args),
  async gate(...args) {
    const { examine } = await import("./gate/gate.js");
    return (await examine(...args)).verdict;
  },
};
