import { z } from "zod";
import { pinnedRequirement } from "./fields.js";

/** The scales at which an experiment runs, smallest first. */
export const pilotModes = ["MINI_PILOT", "PILOT", "FULL_EXPERIMENT"] as const;

export type PilotMode = (typeof pilotModes)[number];

const prose = z.string().trim().min(1).max(20_000);
const identifier = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,63}$/, "Use a Python name, such as with_memory.");
const samples = z.int().min(2).max(100_000);

const treatmentSchema = z.strictObject({
  function: identifier.describe("The function whose return value carries the treatment."),
  off: z.json().describe('What it would return without the treatment, such as [], "" or 0.'),
});

const armSchema = z.strictObject({
  name: identifier.describe("`run_<name>(sample, seed)` measures one sample of this arm."),
  description: prose,
  uses: z.array(identifier).max(20).default([]).describe("Other functions that it must execute."),
  models: z.array(z.string().trim().min(1)).max(8).default([]).describe("It must call each one."),
  treatment: treatmentSchema.optional().describe("What the audit switches off."),
});

const testSchema = z.strictObject({
  metric: identifier,
  treatment: identifier.describe("An arm that has a treatment."),
  baseline: identifier.describe("Another arm."),
  expect: z.enum(["higher", "lower"]).describe("Where the hypothesis puts the treatment's mean."),
  method: z.enum(["paired_t", "paired_bootstrap"]).default("paired_t"),
  alpha: z.number().gt(0).max(0.1).default(0.05),
});

const planFields = z.strictObject({
  title: z.string().trim().min(1).max(200),
  hypothesis: prose,
  design: prose.describe("The method, in enough detail to write the code."),
  arms: z.array(armSchema).min(2).max(8),
  action: identifier
    .optional()
    .describe("The function that returns each decision. Needed if a treated arm calls no model."),
  metrics: z
    .array(z.strictObject({ name: identifier, description: prose }))
    .min(1)
    .max(20)
    .describe("The numbers that each sample gives."),
  test: testSchema.describe("The comparison that decides the hypothesis."),
  samples: z
    .strictObject({ MINI_PILOT: samples, PILOT: samples, FULL_EXPERIMENT: samples })
    .describe("Samples for each arm, in each mode."),
  codeblocks: z.array(z.string().trim().min(1)).max(30).default([]),
  pip: z.array(pinnedRequirement).max(100).default([]),
});

export type ExperimentPlan = z.infer<typeof planFields>;
export type Arm = ExperimentPlan["arms"][number];

/** What an experiment must do, fixed before any code is written. */
export const experimentPlanSchema = planFields.superRefine((plan, context) => {
  for (const [path, message] of contradictions(plan)) {
    context.addIssue({ code: "custom", path, message });
  }
});

function* contradictions(plan: ExperimentPlan): Generator<[(string | number)[], string]> {
  const { arms, test, action } = plan;
  for (const key of ["arms", "metrics"] as const) {
    const names = plan[key].map(({ name }) => name);
    if (new Set(names).size < names.length) yield [[key], "Give each a name of its own."];
  }
  for (const [index, { name }] of plan.metrics.entries()) {
    if (["arm", "sample"].includes(name)) {
      yield [["metrics", index, "name"], `Every row already has "${name}". Use another name.`];
    }
  }
  const choices = [
    ["metric", "a metric", plan.metrics],
    ["treatment", "an arm with a treatment", arms.filter(({ treatment }) => treatment)],
    ["baseline", "another arm", arms.filter(({ name }) => name !== test.treatment)],
  ] as const;
  for (const [key, what, items] of choices) {
    const names = items.map(({ name }) => name);
    if (names.includes(test[key])) continue;
    yield [
      ["test", key],
      `${test[key]} is not ${what}. The plan has ${names.join(", ") || "none"}.`,
    ];
  }
  if (!action && arms.some(({ treatment, models }) => treatment && models.length === 0)) {
    yield [["action"], "Name the function that returns each decision, for the audit to watch."];
  }
  for (const [index, { treatment }] of arms.entries()) {
    const watched = [action, ...arms.map(armFunction)];
    if (treatment && watched.includes(treatment.function)) {
      const message = "Name a function that feeds the decisions, not the action or an arm itself.";
      yield [["arms", index, "treatment", "function"], message];
    }
  }
  const { MINI_PILOT, PILOT, FULL_EXPERIMENT } = plan.samples;
  if (MINI_PILOT > PILOT || PILOT > FULL_EXPERIMENT) {
    yield [["samples"], "Give each mode at least as many samples as the one before."];
  }
}

/** The function of `experiment.py` that measures one sample of an arm. */
export function armFunction({ name }: { name: string }): string {
  return `run_${name}`;
}

/** Every model that the experiment itself may call. */
export function modelsOfPlan({ arms }: ExperimentPlan): string[] {
  return [...new Set(arms.flatMap(({ models }) => models))];
}

/** The name that imports a codeblock, which may be listed with or without `.py`. */
export function moduleName(listed: string): string {
  return listed.replace(/\.py$/, "");
}
