import { z } from "zod";
import { duration, imageName, innerPath, pinnedRequirement, size } from "./fields.js";

/** The packages of a task or an agent. Empty means Python 3 and its standard library. */
export const packagesSchema = z.strictObject({
  pip: z
    .union([z.array(pinnedRequirement).max(1000), innerPath])
    .default([])
    .describe("Pinned pip requirements, or a file of them. They are installed last."),
  conda: innerPath.optional().describe("A conda environment file."),
});

/** A task's packages, and the system that they stand on. */
export const environmentSchema = packagesSchema
  .extend({
    image: imageName.optional().describe("An image that `images` in `lacuna.yml` allows."),
    dockerfile: innerPath.optional().describe("A Dockerfile. Its folder is the build's context."),
  })
  .refine((it) => !(it.image && it.dockerfile), "Give image or dockerfile, not both.");

/** What one sandbox may use. */
export const resourcesSchema = z.strictObject({
  cpus: z.int().min(1).max(256).default(1).describe("Threads for numerical libraries."),
  gpus: z.int().min(0).max(16).default(0).describe("GPUs for one sandbox."),
  cpuFallback: z.boolean().default(false).describe("Run without those GPUs where there are none."),
  memory: size.prefault("4G").describe("For all processes together."),
  disk: size.prefault("2G").describe("For what is written beside the source."),
  processes: z.int().min(8).max(4096).default(256).describe("At any one time."),
  time: duration.prefault("10m").describe("For one run of one experiment."),
});

export type EnvironmentSpec = z.infer<typeof environmentSchema>;
export type Resources = z.infer<typeof resourcesSchema>;
