import { z } from "zod";
import { plannedAttemptSchema } from "./plan.js";
import { signatureSchema } from "./signature.js";

/** One number beside the original code's. Null stands for a missing or non-finite number. */
const comparisonSchema = z.object({
  experiment: z.string(),
  seed: z.enum(["public", "fresh"]),
  metric: z.string(),
  expected: z.number().nullable(),
  actual: z.number().nullable(),
  within: z.boolean(),
});

/** Where a measurement was made. */
export const machineSchema = z.object({
  sandbox: z.string(),
  python: z.string(),
  hardware: z.string().describe("The class of hardware: CPU architecture, and GPU model if used."),
  gpu: z.object({ model: z.string(), count: z.int(), driver: z.string() }).optional(),
});

const measures = z.object({
  accuracy: z.number().nullable(),
  landmarks: z.number().nullable(),
  scriptExecuted: z.number(),
});

/** The partial scores of an attempt at a set-up task, from 0 to 1. Null where it has none. */
const setupScoresSchema = z.object({
  published: measures.describe("As SUPER defines them."),
  strict: measures.describe("From the entrypoint's own process, in the replay."),
  requests: z.array(z.string()).describe("What the replay asked of the network."),
});

/** One finished attempt: `attempts/<key>/record.json`. */
export const recordSchema = z.object({
  format: z.literal(1),
  ...plannedAttemptSchema.shape,
  agentHash: z.string(),
  taskHash: z.string(),
  outcome: z.enum(["pass", "fail", "error"]),
  signature: signatureSchema.nullable().describe("Null for a pass."),
  costUsd: z.number().nonnegative().describe("The model calls of the try that was graded."),
  lostUsd: z
    .number()
    .positive()
    .optional()
    .describe("Beyond that, the most that earlier tries and broken replies can have cost."),
  tokens: z.object({ input: z.int(), output: z.int() }),
  seconds: z.object({ agent: z.number(), grading: z.number() }),
  answerMatched: z
    .boolean()
    .nullable()
    .describe("Whether the numbers that the agent reported match; null if it reported none."),
  firstRun: z
    .enum(["crashed", "ran"])
    .nullable()
    .describe("How the agent's first run of its code went; null if no run was seen."),
  flags: z.array(z.string()).describe("Signs of copying. They leave the agent unranked."),
  dropped: z.array(z.string()).describe("Edits that the grader left out."),
  comparisons: z.array(comparisonSchema),
  setup: setupScoresSchema.optional(),
  grader: z.string().describe("Covers the grader's version, gold and the seeds."),
  machine: machineSchema.nullable(),
  finishedAt: z.iso.datetime(),
});

/** A verifier's choice among one agent's attempts at one problem: `selections/<key>.json`. */
export const selectionSchema = z.object({
  format: z.literal(1),
  verifier: z.enum(["judge", "agreement"]),
  candidates: z.array(z.string()).min(1).describe("The keys of the k attempts, in order."),
  chosen: z
    .string()
    .nullable()
    .describe("Null if the verifier chose none, which scores as a fail."),
  reason: z.string(),
  costUsd: z.number().nonnegative(),
});

export type Selection = z.infer<typeof selectionSchema>;
export type AttemptRecord = z.infer<typeof recordSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type SetupScores = z.infer<typeof setupScoresSchema>;
export type Machine = z.infer<typeof machineSchema>;
