import { z } from "zod";
import { anyGoldSchema, type GoldOf, type TaskSpec } from "./task.js";

const texts = z.array(z.string());

/** The wrong versions of a function that were run. */
const mutantCountsSchema = z.object({
  /** Ran to the end. The share caught is `caught / finished`. */
  finished: z.int(),
  /** Finished with a number out of tolerance. */
  caught: z.int(),
  /** Crashed or ran out of time, which is no evidence either way. */
  crashed: z.int(),
  /** Left out, because the answer was already clear. */
  notRun: z.int(),
});

export type MutantCounts = z.infer<typeof mutantCountsSchema>;

/** The gate's word on one function. */
const functionVerdictSchema = z.object({
  id: z.string(),
  accepted: z.boolean(),
  /** Each gives the evidence and the fix. They may quote the task's code and numbers. */
  reasons: texts,
  /** Its file, from the source's root, and the line of its `def`. */
  file: z.string(),
  line: z.int(),
  /** The same file from the task's folder. Null if it is fetched, and so in no pull request. */
  fileInTask: z.string().nullable(),
  /** The line of `task.yml` that lists it. */
  listedAt: z.int(),
  /** The experiments that execute it. Empty if nothing was run. */
  executedBy: texts,
  /** Null if the checks stopped before the mutants. */
  mutants: mutantCountsSchema.nullable(),
});

export type FunctionVerdict = z.infer<typeof functionVerdictSchema>;

/** The gate's word on a task. */
export const verdictSchema = z.object({
  task: z.string(),
  /** If so, nothing but outcomes may be published: no reason, note, function or gold. */
  private: z.boolean(),
  accepted: z.boolean(),
  /** Only the checks that execute nothing were made, so `accepted` is no leave to merge. */
  staticOnly: z.boolean(),
  /** Set where `functions` lists problems. */
  unit: z.literal("problem").optional(),
  /** What is wrong with the task as a whole. */
  reasons: texts,
  /** What a maintainer should know, such as a defence that the task lacks. */
  notes: texts,
  functions: z.array(functionVerdictSchema),
  /** What `gold.json` should hold, if it is missing or out of date, or `record` was asked for. */
  gold: anyGoldSchema.nullable(),
});

export type Verdict<Spec extends TaskSpec = TaskSpec> = Omit<
  z.infer<typeof verdictSchema>,
  "gold"
> & {
  gold: GoldOf<Spec> | null;
};
