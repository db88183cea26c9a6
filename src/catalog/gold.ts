import { z } from "zod";
import { machineSchema } from "./record.js";

/**
 * An experiment's results, flattened: `{"test": {"f1": [0.5]}}` is `{"test.f1[0]": 0.5}`.
 * Numbers that are not finite are the texts NaN, Infinity and -Infinity.
 */
const metricsSchema = z.record(
  z.string(),
  z.union([z.number(), z.string(), z.boolean(), z.null()]),
);

/** `gold.json`: the original code's results on the public seed. Only the gate writes it. */
export const goldSchema = z.object({
  format: z.literal(1),
  taskHash: z.string().optional().describe("The content of the task when it was gated."),
  seed: z.int(),
  experiments: z.record(
    z.string(),
    z.object({
      metrics: metricsSchema,
      floors: z.record(z.string(), z.number().nonnegative()).describe("Absolute, for each metric."),
      seconds: z.number(),
    }),
  ),
  executedBy: z
    .record(z.string(), z.array(z.string()).min(1))
    .default({})
    .describe("For each function, the experiments that execute it, and so grade it."),
  machine: machineSchema,
  packages: z.array(z.string()).describe("All that the environment held."),
});

export type Gold = z.infer<typeof goldSchema>;
export type Metrics = z.infer<typeof metricsSchema>;
