import { RE2JS } from "re2js";
import { z } from "zod";
import { dataSchema } from "./data-files.js";
import { innerPath, shellCommand } from "./fields.js";
import { messageOf } from "./input-error.js";
import { sourceFields, taskFields } from "./task-fields.js";

const functionId = z
  .string()
  .trim()
  .max(1000, { abort: true })
  .regex(/^[^:]+\.py::[^\s:]+$/, "Write file::Qualified.name, such as model.py::Ridge.gradient.")
  .transform((id) => id.replace(/^\.\//, ""));

const target = z.strictObject({
  id: functionId,
  description: z.string().trim().min(1).optional().describe("The docstring that the agent sees."),
  twins: z.array(functionId).optional().describe("Near-copies that are always masked with it."),
});

const metricPattern = z.string().superRefine((pattern, context) => {
  try {
    if (RE2JS.compile(pattern).groupCount() === 1) return;
    context.addIssue("Put one group around the number, such as 'loss: (\\S+)'.");
  } catch (error) {
    context.addIssue(`${messageOf(error)}. Use RE2 syntax, which has no lookarounds.`);
  }
});

const experiment = z
  .strictObject({
    id: z.coerce
      .string()
      .regex(/^(?!undefined$|null$)\w[\w.-]*$/, "Give it a name of letters, digits, _, . and -."),
    description: z.string().trim().default("").describe("Shown to the agent."),
    run: shellCommand.describe("Run by bash in the source root, with SEED set."),
    results: innerPath
      .refine(
        (path) => !/\.[ct]sv$/i.test(path),
        "Give a JSON file. To grade a table, print it and read its numbers with metrics.",
      )
      .optional()
      .describe("The JSON file that the command writes."),
    metrics: z
      .record(z.string(), metricPattern)
      .optional()
      .describe("Numbers to read from the output: a name, and a pattern whose last match counts."),
    published: z
      .record(z.string(), z.number())
      .optional()
      .describe("The paper's own numbers, by metric. Gold must match them on the public seed."),
  })
  .refine(
    (it) => it.results !== undefined || Object.keys(it.metrics ?? {}).length > 0,
    "Say where its numbers are: add results (a JSON file) or metrics (patterns).",
  );

const relativeTolerance = z.number().nonnegative().lt(1, "Give a fraction, such as 0.05 for 5%.");

const tolerance = z.strictObject({
  relative: relativeTolerance.default(0.05).describe("For every number, each on its own."),
  metrics: z
    .record(
      z.string(),
      z.strictObject({
        relative: relativeTolerance.optional(),
        absolute: z.number().nonnegative().optional(),
      }),
    )
    .default({})
    .describe("Exceptions, for a metric and all below it, such as `test.loss` or `curve`."),
  ignore: z.array(z.string()).default([]).describe("Metrics that are not graded, such as timings."),
});

function eachIdOnce(items: { id: string }[], context: z.RefinementCtx) {
  const seen = new Set<string>();
  for (const [index, { id }] of items.entries()) {
    const message = `${id} is listed twice. Remove or rename one.`;
    if (seen.has(id)) context.addIssue({ code: "custom", path: [index], message });
    seen.add(id);
  }
}

/** `task.yml` for a task whose functions are cut out. */
export const maskedTaskSchema = z.strictObject({
  kind: z.literal("masked"),
  ...taskFields,
  ...sourceFields,
  paper: innerPath.describe("The text that the agent works from."),
  docstrings: z
    .enum(["original", "none"])
    .default("original")
    .describe("What a masked function without a description keeps."),
  functions: z
    .array(z.union([functionId.transform((id): z.infer<typeof target> => ({ id })), target]))
    .min(1)
    .max(1000)
    .superRefine(eachIdOnce),
  experiments: z.array(experiment).min(1).max(100).superRefine(eachIdOnce),
  data: dataSchema,
  tolerance: tolerance.prefault({}),
  seed: z.int().nonnegative().default(0).describe("The public seed."),
  unseeded: z.string().min(1).optional().describe("Why SEED cannot vary the inputs, if it cannot."),
});

export type MaskedSpec = z.infer<typeof maskedTaskSchema>;
export type Experiment = z.infer<typeof experiment>;
export type Tolerance = z.infer<typeof tolerance>;
