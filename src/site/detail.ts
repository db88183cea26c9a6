import { z } from "zod";
import { readEachStored } from "../catalog/stored-files.js";
import { clip } from "../report/clip.js";
import type { Store } from "../run/store.js";

const maxPartLength = 20_000;
const maxTrajectoryLength = 400_000;
const maxSteps = 1000;
const maxPartsPerStep = 100;

interface Part {
  kind: "message" | "reasoning" | "call" | "result";
  /** The tool, for a call. */
  name?: string;
  text: string;
}

/** What the site shows of an attempt besides its record, cut to a size that a page can hold. */
export interface Detail {
  format: 1;
  /** Null if no work was saved. */
  diff: string | null;
  steps: { source: string; costUsd?: number | undefined; parts: Part[] }[];
  stepsLeftOut: number;
}

const stepSchema = z.object({
  source: z.string(),
  message: z.string(),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(z.object({ function_name: z.string(), arguments: z.unknown() })).optional(),
  observation: z.object({ results: z.array(z.object({ content: z.string() })) }).optional(),
  metrics: z.object({ cost_usd: z.number().optional() }).optional(),
});
const trajectorySchema = z.object({ steps: z.array(stepSchema) });

const workSchema = z.object({
  format: z.literal(1),
  submission: z.object({ diff: z.string().optional() }).nullable(),
});

/** Each attempt's diff and trajectory, from a results folder. Never give it a private task's. */
export async function* readDetails(store: Store, keys: string[]): AsyncGenerator<[string, Detail]> {
  const each = <T>(name: string, schema: z.ZodType<T>) =>
    readEachStored(keys, (key) => store.file(key, name), schema);
  const works = each("submission.json", workSchema);
  const trajectories = each("trajectory.json", trajectorySchema);
  try {
    for (const key of keys) {
      const diff = (await works.next()).value?.submission?.diff ?? null;
      yield [key, detailOf(diff, (await trajectories.next()).value?.steps ?? [])];
    }
  } finally {
    await Promise.all([works.return(null), trajectories.return(null)]);
  }
}

function detailOf(diff: string | null, all: z.infer<typeof stepSchema>[]): Detail {
  const steps = all.slice(0, maxSteps).map((step) => ({
    source: step.source,
    costUsd: step.metrics?.cost_usd,
    parts: partsOf(step),
  }));
  const parts = steps.flatMap((step) => step.parts);
  const room = fairShare(parts.map(({ text }) => text.length));
  for (const part of parts) part.text = clip(part.text, room);
  return { format: 1, diff, steps, stepsLeftOut: all.length - steps.length };
}

function partsOf(step: z.infer<typeof stepSchema>): Part[] {
  const calls = (step.tool_calls ?? []).map(
    (call): Part => ({
      kind: "call",
      name: call.function_name.slice(0, 100),
      text: argumentsText(call.arguments),
    }),
  );
  const results = (step.observation?.results ?? []).map(
    ({ content }): Part => ({ kind: "result", text: content }),
  );
  const said: Part[] = [
    { kind: "reasoning", text: step.reasoning_content ?? "" },
    { kind: "message", text: step.message },
  ];
  const parts = [...said.filter(({ text }) => text !== ""), ...calls, ...results];
  if (parts.length <= maxPartsPerStep) return parts;
  const note = `[${parts.length - maxPartsPerStep} calls and results left out]`;
  return [...parts.slice(0, maxPartsPerStep), { kind: "result", text: note }];
}

/** Code in an argument keeps its line breaks, which JSON would escape. */
function argumentsText(values: unknown): string {
  return Object.entries(values ?? {})
    .map(([name, value]) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return `${name}:${text.includes("\n") ? "\n" : " "}${text}`;
    })
    .join("\n");
}

/** The length to cut long parts to so that all fit. Early steps cannot crowd out the last. */
function fairShare(lengths: number[]): number {
  let room = maxTrajectoryLength;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(room / (lengths.length - index));
    if (length > share) return Math.min(share, maxPartLength);
    room -= length;
  }
  return maxPartLength;
}
