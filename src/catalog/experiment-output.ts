import { z } from "zod";

/** What one run of an experiment leaves. The harness writes the rows, and `analyze.py` the rest. */
export const outputFiles = {
  rows: "rows.jsonl",
  results: "results.json",
  claims: "claims.json",
  report: "report.md",
} as const;

export function isOutputFile(path: string): boolean {
  return Object.values<string>(outputFiles).includes(path);
}

/** One sample of one arm: the plan's metrics, and whatever else the arm returned. */
export const rowSchema = z.looseObject({ arm: z.string(), sample: z.int().nonnegative() });

/** `results.json`. Further keys hold any other number that the report states. */
export const resultsSchema = z.looseObject({
  means: z.record(z.string(), z.record(z.string(), z.number())).describe("By arm, then metric."),
});

export const conclusionSchema = z.enum(["support", "refute", "inconclusive"]);

/** `claims.json`: what the report asserts, in a form that can be checked. */
export const claimsSchema = z.object({
  conclusion: conclusionSchema,
  tests: z
    .array(
      z.object({
        metric: z.string(),
        treatment: z.string(),
        baseline: z.string(),
        p: z.number().min(0).max(1).describe("Two-sided, by the plan's method."),
      }),
    )
    .max(20)
    .default([]),
  calls: z
    .record(z.string(), z.record(z.string(), z.int().nonnegative()))
    .default({})
    .describe("Answered model calls, by arm and then model."),
});

export type Row = z.infer<typeof rowSchema>;
export type Conclusion = z.infer<typeof conclusionSchema>;
export type Claims = z.infer<typeof claimsSchema>;

/** The four files, read and checked. */
export interface ExperimentOutput {
  rows: Row[];
  results: z.infer<typeof resultsSchema>;
  claims: Claims;
  report: string;
}
