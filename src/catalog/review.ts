import { z } from "zod";

const soundnessLevels = ["clearly sound", "likely sound", "minor concerns", "unsound"] as const;

const noveltyLevels = [
  "highly novel",
  "significant variation",
  "minor variation",
  "not novel",
] as const;

/** One of some levels, in any case, or nothing yet. */
function level<const Levels extends readonly [string, ...string[]]>(levels: Levels) {
  const asTyped = (value: unknown) =>
    typeof value === "string" ? value.trim().toLowerCase().replace(/\s+/g, " ") || null : value;
  return z.preprocess(asTyped, z.enum(levels).nullable()).default(null);
}

/** `reviews/<idea>.yml`: a researcher's judgement of what an idea's runs found. */
export const reviewSchema = z.strictObject({
  format: z.literal(1).default(1),
  soundness: level(soundnessLevels),
  novelty: level(noveltyLevels),
  notes: z.string().max(20_000).nullable().default(null),
});

export type Review = z.infer<typeof reviewSchema>;
