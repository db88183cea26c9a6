import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { z } from "zod";
import { innerPath } from "../../../catalog/fields.js";
import { InputError, messageOf } from "../../../catalog/input-error.js";
import { parseJson } from "../../../catalog/parse-json.js";
import { checkAgainst } from "../../../catalog/schema-problems.js";
import { readTextFile, shownPath } from "../../../catalog/text-file.js";

// The March 2025 layout has every value as text, and the later one has numbers.
const id = z.union([z.string().trim(), z.int().transform(String)]);
const line = z.coerce.number().catch(0);
const paperId = z
  .string()
  .trim()
  .regex(/^\w[\w.-]*$/, "Give an id such as 2205.00048, as text.");

const functionRecord = z.object({
  paper_id: paperId,
  func_id: id,
  file: innerPath,
  name: z.string().trim(),
  header_line: line,
  line_end: line,
  description: z.string().trim().nullish(),
  exp_dependencies: z.array(id).optional(),
});

const experimentRecord = z.object({
  paper_id: paperId,
  exp_id: id,
  description: z.string().trim(),
  result: z.string(),
  func_dependencies: z.string().nullish(),
  solution: z.string().trim(),
});

const paperRecord = z.object({ paper_id: paperId, Title: z.string().trim() });

export type FunctionRecord = z.infer<typeof functionRecord>;
export type ExperimentRecord = z.infer<typeof experimentRecord>;

/** The tables of a checkout, in either layout. */
export interface Records {
  /** The folder that holds one folder for each paper. */
  folder: string;
  experiments: ExperimentRecord[];
  titles: Map<string, string>;
  /** A paper's functions, and those that only the spreadsheet lists, which upstream never masks. */
  functionsOf(paper: string): Promise<{ used: FunctionRecord[]; unused: FunctionRecord[] }>;
}

/** Reads a checkout. Each paper's own `experiments.jsonl` holds stale gold, and is never opened. */
export async function readRecords(checkout: string): Promise<Records> {
  const goldFile = ["dataset/MLRC", "autoexperiment/dataset/MLRC", "MLRC", "."]
    .flatMap((it) => ["experiments.jsonl", "mlrc_exps.csv"].map((name) => join(checkout, it, name)))
    .find((file) => existsSync(file) && !existsSync(join(file, "../code")));
  if (!goldFile) {
    throw new InputError(
      `${checkout}: has no dataset/MLRC with mlrc_exps.csv or experiments.jsonl. ` +
        "Give the root of a checkout of AutoExperiment.",
    );
  }
  const folder = join(goldFile, "..");
  const papers = await readTable(join(folder, "mlrc_main.csv"), paperRecord);
  const later = await readTable(join(folder, "functions.jsonl"), functionRecord);
  const sheet = await readTable(join(folder, "mlrc_funcs.csv"), functionRecord);
  return {
    folder,
    experiments: await readTable(goldFile, experimentRecord),
    titles: new Map(papers.map((it) => [it.paper_id, it.Title])),
    async functionsOf(paper) {
      const isOwn = (it: FunctionRecord) => it.paper_id === paper;
      if (later.some(isOwn)) return { used: later.filter(isOwn), unused: [] };
      const used = await readTable(join(folder, paper, "functions.jsonl"), functionRecord);
      const isUnused = ({ func_id }: FunctionRecord) => !used.some((it) => it.func_id === func_id);
      return { used, unused: sheet.filter(isOwn).filter(isUnused) };
    },
  };
}

const maxRows = 20_000;

function parseCsv(text: string): unknown[] {
  return parse(text, {
    columns: true,
    to: maxRows + 1,
    record_delimiter: ["\r\n", "\n", "\r"],
    trim: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
  });
}

/** The rows of a CSV or JSON Lines file. A file that is not there has none. */
async function readTable<T>(file: string, schema: z.ZodType<T>): Promise<T[]> {
  if (!existsSync(file)) return [];
  const text = await readTextFile(file, file.endsWith(".csv") ? 2 ** 24 : 2 ** 26);
  let rows: unknown[];
  try {
    rows = file.endsWith(".csv")
      ? parseCsv(text)
      : text
          .split(/\n\s*/, maxRows + 1)
          .flatMap((row) => (row.trim() ? [parseJson(row, { values: 100_000 })] : []));
  } catch (error) {
    const remedy = "Restore it with git checkout. A CSV file needs commas, and its headings first.";
    throw new InputError(`${shownPath(file)}: cannot be read: ${messageOf(error)}. ${remedy}`);
  }
  if (rows.length > maxRows) {
    throw new InputError(`${shownPath(file)}: is over the limit of ${maxRows} records.`);
  }
  return rows.map((row, at) => checkAgainst(schema, row, `${shownPath(file)}: record ${at + 1}`));
}
