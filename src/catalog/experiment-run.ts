import { z } from "zod";
import { conclusionSchema } from "./experiment-output.js";
import { experimentPlanSchema, pilotModes } from "./experiment-plan.js";
import { duration } from "./fields.js";
import { signatureSchema } from "./signature.js";

/** The audit's checks, with what each one establishes. */
export const auditChecks = {
  executed: "Every arm's code was executed",
  ledger: "Models and call counts match the gateway's ledger",
  numbers: "Every number traces to a results file",
  significance: "Claimed significance is recomputed from raw rows",
  ablation: "Switching the treatment off changes what is done",
} as const;

/** One way in which an experiment is not what its plan or its report says. */
const findingSchema = z.object({
  check: z.enum(Object.keys(auditChecks) as [keyof typeof auditChecks]),
  message: z.string(),
});

/** The plan's test, as the platform computes it from the raw rows. */
export const effectSchema = z.object({
  samples: z.int(),
  difference: z.number().describe("The treatment's mean less the baseline's."),
  interval: z.tuple([z.number(), z.number()]).describe("95%, by Student's t."),
  p: z.number(),
  conclusion: conclusionSchema,
});

/** Hard limits on building one run. */
export const buildLimitsSchema = z.strictObject({
  iterations: z.int().min(1).max(1000).default(25).describe("Versions of the code."),
  usd: z.number().nonnegative().default(10).describe("The experiment's own calls included."),
  time: duration.prefault("6h").describe("For building, running and auditing together."),
});

const iterationSchema = z.object({
  code: z.string().describe("The hash of the code after this iteration's edits."),
  summary: z.string().describe("What the model said that it changed."),
  signature: signatureSchema.nullable().describe("Null if it completed with a clean audit."),
  rolledBack: z.boolean().describe("A loop was found here, and earlier code was restored."),
});

/** One attempt at a plan in one mode: `run.json`, beside `code/` and `output/`. */
export const experimentRunSchema = z.object({
  format: z.literal(1),
  plan: experimentPlanSchema,
  mode: z.enum(pilotModes),
  seed: z.int(),
  model: z.string().describe("The model that wrote the code, or several with commas between."),
  parent: z.string().nullable().describe("The hash of the finished code that it started from."),
  status: z
    .enum(["completed", "failed", "error"])
    .describe("Completed means valid results and a clean audit. An error is the platform's."),
  signature: signatureSchema.nullable().describe("Null if completed."),
  code: z.string().describe("The hash of `code/`, which is what gave `output/`."),
  findings: z.array(findingSchema).nullable().describe("Null if the code gave nothing to audit."),
  effect: effectSchema.nullable().describe("Null unless completed."),
  calls: z.record(z.string(), z.record(z.string(), z.int())).describe("The ledger, by arm."),
  iterations: z.array(iterationSchema),
  costUsd: z.number().nonnegative().describe("Building and the experiment's own calls."),
  experimentUsd: z.number().nonnegative().describe("The part that the experiment's code spent."),
  seconds: z.number().nonnegative(),
  finishedAt: z.iso.datetime(),
});

export type Finding = z.infer<typeof findingSchema>;
export type Effect = z.infer<typeof effectSchema>;
export type BuildLimits = z.infer<typeof buildLimitsSchema>;
export type Iteration = z.infer<typeof iterationSchema>;
export type ExperimentRun = z.infer<typeof experimentRunSchema>;
