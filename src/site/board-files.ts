import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { sha256 } from "../catalog/digest.js";
import { InputError } from "../catalog/input-error.js";
import { planSchema } from "../catalog/plan.js";
import { recordSchema, selectionSchema } from "../catalog/record.js";
import { readStored } from "../catalog/stored-file.js";
import { shownPath } from "../catalog/text-file.js";

// Files are only ever added, and each is named by a digest of what it holds. So two publishers
// never write different bytes to one path, and git has nothing to merge.

/** Where some records came from. */
const provenanceSchema = z.object({
  commit: z.string().describe("The commit of the default branch that they were published for."),
  run: z.string().nullable().describe("The address of the workflow run that measured them."),
});

/** One agent's records from one evaluation: `runs/<id>/run.json`. Each names its machine. */
export const runSchema = z.object({
  format: z.literal(1),
  ...provenanceSchema.shape,
  agent: planSchema.shape.agents.element,
  records: z.array(recordSchema),
  details: z
    .array(z.object({ id: z.string().regex(/^[0-9a-f]{32}$/), keys: z.array(z.string()) }))
    .describe("Packs of diffs and trajectories, which the site takes over unopened."),
});

/** A suite with its tasks pinned and its problems listed: `suites/<id>.json`. */
const pinnedSuiteSchema = z.object({
  format: z.literal(1),
  name: z.string(),
  attempts: z.int().positive(),
  tasks: planSchema.shape.tasks,
  problems: z.array(z.object({ task: z.string(), masked: z.array(z.string()) })),
});

/** What the default branch held at one commit: `merges/<id>.json`. */
export const mergeSchema = z.object({
  format: z.literal(1),
  commit: z.string(),
  committedAt: z.iso.datetime({ offset: true }),
  recordedAt: z.iso.datetime().describe("Orders the commits of one second."),
  agents: planSchema.shape.agents,
  suite: z.string().nullable().describe("The id of the suite that lacuna.yml asks for."),
  clearedFlags: z.record(z.string(), z.string()),
  unloadable: z.array(z.string()).default([]).describe("Agents' and tasks' folders."),
});

const choiceSchema = z.object({
  key: z.string().describe("Covers the verifier's settings and the candidates."),
  finishedAt: z.array(z.string()).describe("Of each candidate's record."),
  selection: selectionSchema,
});

/** What an agent's verifiers chose on one task in one evaluation: `choices/<id>.json`. */
export const choicesSchema = z.object({ format: z.literal(1), choices: z.array(choiceSchema) });

export type Choice = z.infer<typeof choiceSchema>;
export type Provenance = z.infer<typeof provenanceSchema>;
export type Run = z.infer<typeof runSchema> & { id: string };
export type PinnedSuite = z.infer<typeof pinnedSuiteSchema> & { id: string };
export type Merge = z.infer<typeof mergeSchema> & { id: string };

/** The place of each kind of file in a board folder. */
export const boardPaths = {
  runs: (id: string) => join("runs", id, "run.json"),
  suites: (id: string) => join("suites", `${id}.json`),
  merges: (id: string) => join("merges", `${id}.json`),
  choices: (id: string) => join("choices", `${id}.json`),
  details: (run: string, id: string) => join("runs", run, "attempts", `${id}.json.gz`),
};

type Shelf = "runs" | "suites" | "merges" | "choices";

/** The ids of every file of one kind. */
export function idsOn(folder: string, shelf: Shelf): string[] {
  const names = existsSync(join(folder, shelf)) ? readdirSync(join(folder, shelf)).sort() : [];
  return names.flatMap((name) => /^([0-9a-f]{32})(\.json)?$/.exec(name)?.[1] ?? []);
}

/** Every file of one kind. A run whose `run.json` is missing was cut short, and does not count. */
export async function readShelf<T>(
  folder: string,
  shelf: Shelf,
  schema: z.ZodType<T>,
): Promise<(T & { id: string })[]> {
  const items: (T & { id: string })[] = [];
  for (const id of idsOn(folder, shelf)) {
    const item = await readStored(join(folder, boardPaths[shelf](id)), schema);
    if (item) items.push({ ...item, id });
  }
  return items;
}

/** The merges, oldest first, and each suite that was asked for, in the order in which it last was. */
export async function readHistory(folder: string) {
  const merges = (await readShelf(folder, "merges", mergeSchema)).sort(
    (a, b) =>
      Date.parse(a.committedAt) - Date.parse(b.committedAt) ||
      Date.parse(a.recordedAt) - Date.parse(b.recordedAt),
  );
  const lastAsked = ({ id }: PinnedSuite) => merges.findLastIndex(({ suite }) => suite === id);
  const suites = (await readShelf(folder, "suites", pinnedSuiteSchema))
    .filter((suite) => lastAsked(suite) >= 0)
    .sort((a, b) => lastAsked(a) - lastAsked(b));
  return { merges, suites };
}

/** The name of a pack of details. */
export function packId(pack: Buffer): string {
  return sha256(pack).slice(0, 32);
}

/** A pack of details, checked against its name. */
export function readPack(file: string, id: string): Buffer {
  const pack = existsSync(file) ? readFileSync(file) : null;
  if (pack && packId(pack) === id) return pack;
  throw new InputError(`${shownPath(file)}: is missing or damaged. Restore it from git's history.`);
}
