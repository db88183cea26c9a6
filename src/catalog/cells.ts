import { z } from "zod";
import { InputError, messageOf } from "./input-error.js";
import { parseJson } from "./parse-json.js";
import { checkAgainst } from "./schema-problems.js";
import { readTextFile, shownPath } from "./text-file.js";
import { readYaml } from "./yaml-file.js";

/** What a step of a set-up is for. These are SUPER's categories. */
export const aspects = ["dependencies", "configuration", "data", "cpu", "issue", "goal"] as const;

export type Aspect = (typeof aspects)[number];

const aspect = z.enum(aspects);

export const editSchema = z.strictObject({
  file: z.string().trim().min(1).describe("From the kernel's folder."),
  before: z.string().min(1).describe("Whole lines, which occur once."),
  after: z.string(),
});

const tags = {
  aspect: z
    .union([aspect.transform((it) => [it]), z.array(aspect)])
    .default([])
    .describe("The sub-problems that leave this cell out."),
};

const cellSchema = z.union([
  z.strictObject({
    run: z.string().min(1).describe("Code for IPython."),
    mayFail: z.boolean().optional().describe("Its failure is no fault of the set-up."),
    stateless: z.boolean().optional().describe("Later cells need none of its variables."),
    ...tags,
  }),
  z.strictObject({ edit: editSchema, ...tags }),
]);

export const cellsSchema = z.array(cellSchema).min(1).max(500);

export type Edit = z.infer<typeof editSchema>;
export type Cell = z.infer<typeof cellSchema>;

const notebookSchema = z.object({
  cells: z.array(
    z.object({
      cell_type: z.string(),
      source: z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]),
      metadata: z.object({ tags: z.array(z.string()).default([]) }).prefault({}),
    }),
  ),
});

/** The cells of a YAML list, or the code cells of a notebook, whose tags name their aspects. */
export async function readCells(file: string): Promise<Cell[]> {
  const listed = file.endsWith(".ipynb") ? await readNotebook(file) : await readYaml(file);
  return checkAgainst(cellsSchema, listed, shownPath(file));
}

async function readNotebook(file: string): Promise<unknown[]> {
  const text = await readTextFile(file, 2 ** 24);
  let json: unknown;
  try {
    json = parseJson(text, { values: 500_000 });
  } catch (error) {
    throw new InputError(
      `${shownPath(file)}: cannot be read: ${messageOf(error)}. Clear its outputs, and save it again.`,
    );
  }
  return checkAgainst(notebookSchema, json, shownPath(file))
    .cells.filter(({ cell_type, source }) => cell_type === "code" && source.trim() !== "")
    .map(({ source, metadata }) => {
      const tags = metadata.tags.map((tag) => tag.toLowerCase());
      return {
        run: source,
        stateless: tags.includes("stateless") || undefined,
        aspect: aspects.filter((it) => tags.includes(it)),
      };
    });
}
