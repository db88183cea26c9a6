import { z } from "zod";
import { environmentSchema, resourcesSchema } from "./environment.js";
import { innerPath } from "./fields.js";
import { sourceSchema } from "./source.js";

// Each wildcard multiplies the time that a near miss takes.
const glob = z
  .string()
  .min(1)
  .max(200)
  .refine((it) => it.split(/\*+/).length <= 6, "is over the limit of 5 wildcards. Split it up.");

/** The keys of `task.yml` that every kind has. */
export const taskFields = {
  title: z.string().trim().min(1),
  environment: environmentSchema.prefault({}),
  resources: resourcesSchema.prefault({}),
  private: z.boolean().default(false).describe("Publish only outcome, cost and signature class."),
};

/** The keys of a kind that starts from existing code. */
export const sourceFields = {
  source: sourceSchema,
  files: innerPath.optional().describe("A folder of files to lay over the source."),
  exclude: z.array(glob).max(100).default([]).describe("Globs to leave out of the source."),
};

export type SourceFields = z.infer<z.ZodObject<typeof sourceFields>>;
