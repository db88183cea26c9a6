import { posix } from "node:path";
import { z } from "zod";
import type { Cell } from "../../catalog/cells.js";
import { InputError, messageOf } from "../../catalog/input-error.js";
import { parseJson } from "../../catalog/parse-json.js";
import { checkAgainst } from "../../catalog/schema-problems.js";
import { setupTaskSchema } from "../../catalog/setup-task.js";
import { readTextFile, shownPath } from "../../catalog/text-file.js";

type Typed = z.input<typeof setupTaskSchema>;
type TypedCell =
  Omit<Extract<Cell, { run: string }>, "aspect"> | Omit<Extract<Cell, { edit: object }>, "aspect">;

/** One row of SUPER in Lacuna's terms. `spec` is null if it cannot be a task. */
export interface SuperTask {
  name: string;
  set: "expert" | "masked" | "auto";
  spec: Typed | null;
  /** What is not in the task, and why. */
  unresolved: string[];
}

/** The data set keeps some values as JSON inside a string. */
const unwrapped = <T extends z.ZodType>(schema: T) =>
  z.preprocess((value) => {
    try {
      return typeof value === "string" ? parseJson(value, rowLimits) : value;
    } catch {
      return value;
    }
  }, schema);

const upstreamCells = unwrapped(
  z.array(unwrapped(z.object({ type: z.string(), content: z.string() }))),
);

const rowSchema = z.object({
  task_id: z.string().min(1),
  query: z.string(),
  github_repo: z.string().nullish(),
  git_commit: z.string().nullish(),
  entrypoint: z.string().nullish(),
  answer: unwrapped(z.unknown()).optional(),
  landmarks: unwrapped(z.array(z.string()).nullish()).optional(),
  pre_execute_cells: upstreamCells.nullish(),
  solution: z.unknown().optional(),
});

const maxLines = 20_000;
const rowLimits = { values: 100_000 };

const clone = /^! *git clone +(\S+) *$/m;

type Row = z.infer<typeof rowSchema>;

/** Reads SUPER's JSON Lines, of any of its three sets. */
export async function readSuper(file: string): Promise<SuperTask[]> {
  const lines = (await readTextFile(file, 2 ** 28)).split(/\r\n|[\r\n]/, maxLines + 1);
  if (lines.length > maxLines) {
    throw new InputError(`${shownPath(file)}: is over the limit of ${maxLines} lines. Split it.`);
  }
  const tasks = [...lines.entries()].flatMap(([index, line]) => {
    if (line.trim() === "") return [];
    const place = `${shownPath(file)}: line ${index + 1}`;
    let json: unknown;
    try {
      json = parseJson(line, rowLimits);
    } catch (error) {
      throw new InputError(`${place}: ${messageOf(error)}. Give one JSON object on each line.`);
    }
    return convert(checkAgainst(rowSchema, json, place));
  });
  if (tasks.length === 0) throw new InputError(`${shownPath(file)}: holds no tasks.`);
  const seen = new Map<string, number>();
  return tasks.map((task) => {
    const count = (seen.get(task.name) ?? 0) + 1;
    seen.set(task.name, count);
    return count === 1 ? task : { ...task, name: `${task.name}-${count}` };
  });
}

function convert(row: Row): SuperTask {
  const answer = row.answer === "" ? undefined : (row.answer ?? undefined);
  const isMasked = Boolean(row.pre_execute_cells?.length);
  const set = answer === undefined ? "auto" : isMasked ? "masked" : "expert";
  const name =
    row.task_id
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[-.]+/, "")
      .slice(0, 90) || "task";
  const named = row.github_repo || /^Git repository: (\S+)/m.exec(row.query)?.[1] || "";
  const git = /^[\w.-]+\/[\w.-]+$/.test(named) ? `https://github.com/${named}` : named;
  // The cells may clone the repository under an older name, or in other capitals.
  const clones = (row.pre_execute_cells ?? []).map(({ content }) => clone.exec(content)?.[1]);
  const folder = posix.basename(clones.find(Boolean) ?? git, ".git");
  const unresolved: string[] = [];
  const cellsOf = (cells: z.infer<typeof upstreamCells> | null | undefined) => {
    const converted = (cells ?? []).flatMap((cell) => convertCell(cell, folder, unresolved));
    return converted.length > 0 ? converted : undefined;
  };
  const solution =
    set === "expert" ? cellsOf(upstreamCells.safeParse(row.solution).data) : undefined;
  if (set !== "auto" && !solution) {
    unresolved.push("solution: the row has no gold cells that can be read. The gate needs them.");
  }
  const script = posix.basename(row.entrypoint ?? "");
  const spec: Typed = {
    kind: "setup",
    title: row.task_id,
    source: { git, commit: row.git_commit ?? "" },
    resources: { time: "30m", memory: "16G", disk: "16G" },
    needs: { packageIndex: true },
    // The repository is in place already, and an agent that cloned it would run the wrong copy.
    query: moved(row.query, folder)
      .replace(/^Git repository: \S+\s*$/m, "")
      .replace(/\n{3,}/g, "\n\n"),
    entrypoint: moved(row.entrypoint ?? "", folder).replace(/^\/workspace\//, ""),
    aspect: set === "masked" ? categoryOf(row.task_id) : undefined,
    answer,
    landmarks: row.landmarks ?? undefined,
    // Upstream may run the experiment in a prelude that lacks what the experiment needs.
    prelude: cellsOf(row.pre_execute_cells)?.map((cell) =>
      "run" in cell && script && cell.run.includes(script) ? { ...cell, mayFail: true } : cell,
    ),
    solution,
  };
  try {
    checkAgainst(setupTaskSchema, spec, "task.yml");
    return { name, set, spec, unresolved };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, set, spec: null, unresolved: error.problems };
  }
}

function categoryOf(id: string): string {
  return /_([a-z][a-z,]*)$/.exec(id.toLowerCase())?.[1] ?? "custom";
}

/** Upstream clones into /content. Here the repository is the workspace. */
function moved(text: string, folder: string): string {
  const own = new RegExp(`/content/${escaped(folder)}(?![\\w.-])`, "g");
  return text.replace(own, "/workspace").replace(/(?<![\w./-])\/content(?![\w.-])/g, "/tmp");
}

function escaped(name: string): string {
  return name.replace(/\W/g, "\\$&");
}

function convertCell(
  { type, content }: { type: string; content: string },
  folder: string,
  unresolved: string[],
): TypedCell[] {
  const text = moved(content, folder);
  const name = escaped(folder);
  if (type === "execute") {
    const run = text
      .replace(new RegExp(`^! *git clone .*/${name}(\\.git)?/? *$`, "gim"), "")
      .replace(new RegExp(`^%cd +(\\./)?${name}(?=/|\\s*$)`, "gm"), "%cd /workspace")
      // The source is fetched at its commit, without a history.
      .replace(/^! *git checkout \S+ *$/gm, "")
      .trim();
    return /^(?!\s*(#|$))/m.test(run) ? [{ run }] : [];
  }
  const [head = "", before, after] = text.split(/^<<<(?:BEFORE|AFTER)_EDIT>>>(?:\r?\n|$)/m);
  const [file = "", ...context] = head.split("\n");
  const lead = context.join("\n");
  if (type === "edit" && lead + before && after !== undefined) {
    return [{ edit: { file: file.trim(), before: lead + before, after: lead + after } }];
  }
  unresolved.push(`A cell of type ${type} cannot be read, and is left out: ${text.slice(0, 60)}`);
  return [];
}
