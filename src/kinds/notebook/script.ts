import { z } from "zod";
import { type Cell, editSchema } from "../../catalog/cells.js";

const stopAfter = z.number().nonnegative().optional().describe("When it was stopped, in seconds.");

const stepSchema = z.union([
  z.object({ run: z.string(), stopAfter }),
  z.object({ bash: z.string(), cwd: z.string(), stopAfter }),
  z.object({ edit: editSchema }),
  z.object({ write: z.string(), content: z.string(), append: z.boolean().optional() }),
]);

/** What is done again in a fresh sandbox, in order: cells, commands and changes to files. */
export const scriptSchema = z.array(stepSchema);

export type ScriptStep = z.infer<typeof stepSchema>;

/** The part of a submission that only set-up tasks have. */
export const setupWorkSchema = z.object({
  script: scriptSchema,
  seen: z
    .object({ landmarks: z.number().nullable(), scriptExecuted: z.number() })
    .nullable()
    .describe("SUPER's scores of the agent's own steps. Null if Lacuna did not run them."),
  failedEdit: z.string().nullable().describe("An edit that was refused, and never made good."),
});

export type SetupWork = z.infer<typeof setupWorkSchema>;

export function stepsOf(cells: Cell[]): ScriptStep[] {
  return cells.map((cell) => ("run" in cell ? { run: cell.run } : { edit: cell.edit }));
}

/** A step as people and models read it. */
export function stepText(step: ScriptStep): string {
  if ("run" in step) return step.run.trimEnd();
  if ("bash" in step) return step.bash.trimEnd();
  if ("write" in step) return `# ${step.append ? "Added to" : "Wrote"} ${step.write}`;
  const { file, before, after } = step.edit;
  return `# In ${file}, replace:\n${before.trimEnd()}\n# with:\n${after.trimEnd()}`;
}
