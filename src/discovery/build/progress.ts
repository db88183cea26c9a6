import { z } from "zod";
import { experimentRunSchema } from "../../catalog/experiment-run.js";
import { type Code, codeHash } from "../../kinds/discovery/contract.js";

const { iterations, findings } = experimentRunSchema.shape;

const trialSchema = iterations.element.extend({
  /** False for a parent's code that was run as it is, which uses up no iteration. */
  asked: z.boolean(),
  log: z.string(),
  findings,
});

/** An unfinished build, from which the next command goes on: `progress.json`. */
export const progressSchema = z.object({
  format: z.literal(1),
  /** Covers what was ordered, but not the model: another one goes on within the same limits. */
  key: z.string(),
  parent: z.string().nullable(),
  /** Every version of the code, by hash. */
  versions: z.record(z.string(), z.record(z.string(), z.string())),
  first: z.string(),
  current: z.string(),
  /** Set while the current code waits to be run. */
  pending: trialSchema.pick({ summary: true, asked: true }).nullable(),
  trials: z.array(trialSchema),
  /** Those whose edits were applied. */
  models: z.array(z.string()),
  seconds: z.number(),
});

export type Progress = z.infer<typeof progressSchema>;
export type Trial = z.infer<typeof trialSchema>;

export function codeAt({ versions }: Progress, hash: string): Code {
  return new Map(Object.entries(versions[hash] ?? {}));
}

export function currentCode(progress: Progress): Code {
  return codeAt(progress, progress.current);
}

export function moveTo(progress: Progress, code: Code): void {
  progress.current = codeHash(code);
  progress.versions[progress.current] = Object.fromEntries(code);
}

/** The trials in which code was judged. */
export function judged(trials: readonly Trial[]): Trial[] {
  return trials.filter(({ signature }) => signature?.kind !== "unusable_reply");
}

/** What came of a version, if it has been tried. */
export function trialOf({ trials }: Progress, hash: string): Trial | undefined {
  return judged(trials).findLast(({ code }) => code === hash);
}
