import { z } from "zod";
import { conclusionSchema } from "./experiment-output.js";
import { pilotModes } from "./experiment-plan.js";
import { effectSchema } from "./experiment-run.js";
import { signatureSchema } from "./signature.js";

/** How far an idea got, in the words that reports use. */
export const ideaStates = {
  finished: "ran in full",
  halved: "not promoted",
  dropped: "dropped",
  unfinished: "unfinished",
  unplanned: "has no plan",
  rejected: "rejected",
} as const;

const count = z.int().nonnegative();

/** An attempt, by the last run that it made. */
const attemptSchema = z.object({
  attempt: z.int(),
  mode: z.enum(pilotModes),
  folder: z.string().describe("The run's, from the discovery folder."),
  outcome: z.enum([...conclusionSchema.options, "failed", "error"]),
  effect: effectSchema.nullable(),
  signature: signatureSchema.nullable(),
  costUsd: z.number().describe("Over all its modes."),
});

const verdictSchema = z.object({
  name: z.string(),
  title: z.string(),
  hypothesis: z.string(),
  state: z.enum(Object.keys(ideaStates) as [keyof typeof ideaStates]),
  mode: z.enum(pilotModes).nullable().describe("The largest that it reached, which is counted."),
  counts: z.object({ support: count, refute: count, inconclusive: count, failed: count }),
  category: z.enum(["none", "limited", "mixed", "support", "refute"]),
  discovery: z.boolean().describe("Consistent support or refutation, in the full experiment."),
  attempts: z.array(attemptSchema),
  costUsd: z.number(),
});

/** `meta.json`: every idea in a discovery folder, computed from its runs' records. */
const metaAnalysisSchema = z.object({
  format: z.literal(1),
  ideas: z.array(verdictSchema),
  costUsd: z.number().describe("All stages."),
});

export type IdeaVerdict = z.infer<typeof verdictSchema>;
export type MetaAnalysis = z.infer<typeof metaAnalysisSchema>;
