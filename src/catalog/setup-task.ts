import { join } from "node:path";
import { z } from "zod";
import { type Cell, cellsSchema, readCells } from "./cells.js";
import { dataSchema, overlaps } from "./data-files.js";
import { duration, hostPattern, innerPath } from "./fields.js";
import { messageOf } from "./input-error.js";
import { compileLandmark } from "./landmark.js";
import { machineSchema } from "./record.js";
import { sourceFields, taskFields } from "./task-fields.js";

const landmark = z
  .string()
  .min(1)
  .max(1000)
  .superRefine((pattern, context) => {
    try {
      if (compileLandmark(pattern)("")) context.addIssue("It matches any output. Ask for more.");
    } catch (error) {
      context.addIssue(`${messageOf(error)}. Use no lookarounds or backreferences.`);
    }
  });

const tolerance = z.strictObject({
  absolute: z.number().nonnegative().default(0).describe("A difference below this is accepted."),
  relative: z.number().nonnegative().lt(1).default(0).describe("The same, as a share of gold."),
});

/** SUPER's own. */
export const publishedTolerance = { absolute: 0.01, relative: 0 };

/** `task.yml` for a task whose repository has to be made to run. */
export const setupTaskSchema = z
  .strictObject({
    kind: z.literal("setup"),
    ...taskFields,
    ...sourceFields,
    data: dataSchema,
    query: z.string().trim().min(1).describe("What the agent is asked."),
    entrypoint: innerPath
      .refine((path) => /\.(py|sh|bash)$/.test(path), "Give a .py, .sh or .bash file.")
      .describe("The source's script whose output is graded."),
    solution: z
      .union([innerPath, cellsSchema])
      .optional()
      .describe("The gold cells, or a YAML or .ipynb file of them."),
    prelude: cellsSchema.optional().describe("Cells that have been run before every problem."),
    aspect: z
      .string()
      .regex(/^[a-z][a-z,]{0,59}$/, "Write it in small letters, such as data.")
      .optional()
      .describe("What the prelude leaves undone, if the task is itself a sub-problem."),
    answer: z.unknown().optional().describe("The gold answer. Without one, it is an Auto task."),
    tolerance: tolerance.default(publishedTolerance).describe("For each number of the answer."),
    landmarks: z.array(landmark).max(50).default([]).describe("Python patterns for its output."),
    minTime: duration.prefault("10s").describe("How long an Auto task's entrypoint must run."),
    needs: z
      .strictObject({
        packageIndex: z.boolean().default(false).describe("Whether it installs packages."),
        hosts: z.array(hostPattern).default([]).describe("Where it downloads from."),
      })
      .prefault({})
      .describe("What `agentEgress` in `lacuna.yml` must allow. This opens nothing."),
  })
  .superRefine(({ answer, source, files, solution }, context) => {
    if (answer !== undefined && (answer === null || !z.json().safeParse(answer).success)) {
      const message = "Give finite numbers, text, lists or keys, or leave it out for an Auto task.";
      context.addIssue({ code: "custom", path: ["answer"], message });
    }
    const shown = ["path" in source ? source.path : undefined, files].filter((it) => it);
    const secret = typeof solution === "string" ? solution : "task.yml";
    if (shown.some((folder = "") => folder === "." || overlaps(folder, secret))) {
      const message = `Agents would see ${secret}. Keep the code in a folder of its own.`;
      context.addIssue({ code: "custom", path: ["source"], message });
    }
  });

/** `gold.json`: how the gold solution ran when the gate last accepted it. */
export const setupGoldSchema = z.object({
  format: z.literal(1),
  taskHash: z.string(),
  seconds: z.number(),
  machine: machineSchema,
  installed: z.array(z.string()).describe("All that the environment held afterwards."),
});

export type SetupSpec = z.infer<typeof setupTaskSchema>;

/** The spec with the cells of its solution's file in place of that file's name. */
export async function withSolution(spec: SetupSpec, folder: string): Promise<SetupSpec> {
  if (typeof spec.solution !== "string") return spec;
  return { ...spec, solution: await readCells(join(folder, spec.solution)) };
}

/** A loaded task's gold cells. Empty if it has none. */
export function solutionOf({ solution }: SetupSpec): Cell[] {
  return Array.isArray(solution) ? solution : [];
}

/** An Auto task has no answer. It asks only that the entrypoint runs. */
export function isAuto({ answer }: SetupSpec): boolean {
  return answer === undefined;
}
