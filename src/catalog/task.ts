import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { discoveryTaskSchema } from "./discovery-task.js";
import { readRecipe } from "./environment-files.js";
import { innerPath } from "./fields.js";
import { type Entry, listFolder } from "./folder.js";
import { goldSchema } from "./gold.js";
import { allInputs, InputError, inFile } from "./input-error.js";
import { hashFolder } from "./known-hashes.js";
import { maskedTaskSchema } from "./masked-task.js";
import { checkAgainst } from "./schema-problems.js";
import type { Settings } from "./settings.js";
import { isAuto, setupGoldSchema, setupTaskSchema, withSolution } from "./setup-task.js";
import { readStored } from "./stored-file.js";
import { didYouMean } from "./suggest.js";
import { shownPath } from "./text-file.js";
import { readYaml } from "./yaml-file.js";

export const taskSchema = z.discriminatedUnion("kind", [
  maskedTaskSchema,
  setupTaskSchema,
  discoveryTaskSchema,
]);

export type TaskSpec = z.infer<typeof taskSchema>;

/** What `gold.json` holds for each kind. A kind without gold has `z.never()`. */
const goldSchemas = {
  masked: goldSchema,
  setup: setupGoldSchema,
  discovery: goldSchema,
} satisfies Record<TaskSpec["kind"], z.ZodType>;

// Unlike other stored files, gold comes with a stranger's pull request.
const goldLimits = { bytes: 2 ** 25, values: 500_000 };

export const anyGoldSchema = z.union(Object.values(goldSchemas));

export type GoldOf<Spec extends TaskSpec = TaskSpec> = z.infer<(typeof goldSchemas)[Spec["kind"]]>;

/** A task's folder, read and checked. Nothing has been fetched or run. */
export interface Task<Spec extends TaskSpec = TaskSpec> {
  name: string;
  folder: string;
  /** `task.yml` as messages name it. */
  file: string;
  spec: Spec;
  /** Covers every file but `gold.json`, so that recording gold again keeps submissions. */
  hash: string;
  entries: Entry[];
  gold: GoldOf<Spec> | null;
}

/** A set-up task without an answer. It is scored apart from all others. */
export function isAutoTask({ spec }: Task): boolean {
  return spec.kind === "setup" && isAuto(spec);
}

export function isOfKind<Name extends TaskSpec["kind"]>(
  task: Task,
  kind: Name,
): task is Task<Extract<TaskSpec, { kind: Name }>> {
  return task.spec.kind === kind;
}

// What `task.yml` refers to, read apart from the schema so that both kinds of problem show at once.
const references = z
  .object({
    paper: innerPath.optional().catch(undefined),
    solution: innerPath.optional().catch(undefined),
    files: innerPath.optional().catch(undefined),
    source: z.object({ path: innerPath }).optional().catch(undefined),
  })
  .catch({});

/** Loads the task in `folder`. Pass `gold: "ignore"` when about to record it again. */
export async function loadTask(
  folder: string,
  settings: Settings,
  options: { gold?: "ignore" } = {},
): Promise<Task> {
  // Listing comes first: it refuses links that would lead the reads below out of the folder.
  const entries = listFolder(folder).filter(({ path }) => path !== "gold.json");
  const file = shownPath(join(folder, "task.yml"));
  const raw = await readYaml(join(folder, "task.yml"));
  const [typed] = await allInputs([
    (async () => withinCeilings(checkAgainst(taskSchema, raw, file), settings, file))(),
    checkReferences(raw, folder, entries, file),
  ]);
  const spec = typed.kind === "setup" ? await withSolution(typed, folder) : typed;
  await inFile(file, readRecipe(spec.environment, entries));
  const gold = options.gold
    ? null
    : await readStored<GoldOf>(join(folder, "gold.json"), goldSchemas[spec.kind], goldLimits);
  return {
    name: basename(folder),
    folder,
    file,
    spec,
    hash: await hashFolder(folder, entries),
    entries,
    gold,
  };
}

async function checkReferences(
  raw: unknown,
  folder: string,
  entries: Entry[],
  file: string,
): Promise<void> {
  const { paper, solution, files, source } = references.parse(raw);
  const wanted = [
    ["paper", paper, "file"],
    ["solution", solution, "file"],
    ["files", files, "folder"],
    ["source.path", source?.path, "folder"],
  ] as const;
  const problems = wanted.flatMap(([key, path, type]) => {
    if (path === undefined) return [];
    const location = join(folder, path);
    if (existsSync(location) && statSync(location).isDirectory() === (type === "folder")) return [];
    const levels = path.split("/").length;
    const known = new Set(entries.map((it) => it.path.split("/", levels).join("/")));
    known.delete(path);
    known.delete("task.yml");
    const remedy = didYouMean(path, [...known]) || " Add it, or fix the name.";
    return [`${file}: ${key}: there is no ${type} ${path} beside task.yml.${remedy}`];
  });
  if (problems.length > 0) throw new InputError(problems);
}

function withinCeilings(spec: TaskSpec, { ceilings }: Settings, file: string): TaskSpec {
  const problems = (["time", "memory", "disk"] as const)
    .filter((key) => spec.resources[key] > ceilings[key])
    .map(
      (key) => `${file}: resources.${key}: is above ceilings.${key} in lacuna.yml. Ask for less.`,
    );
  if (problems.length > 0) throw new InputError(problems);
  return spec;
}
