import type { z } from "zod";
import {
  claimsSchema,
  type ExperimentOutput,
  outputFiles,
  type Row,
  resultsSchema,
  rowSchema,
} from "../../catalog/experiment-output.js";
import type { ExperimentPlan } from "../../catalog/experiment-plan.js";
import { InputError, messageOf } from "../../catalog/input-error.js";
import { OversizedJson, parseJson } from "../../catalog/parse-json.js";
import { checkAgainst } from "../../catalog/schema-problems.js";
import { GuestRefusal } from "../../sandbox/channel.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { BadResults, flatten } from "../metrics.js";

const maxReportBytes = 2 ** 16;

/** A file that the experiment had to write. Throws `BadResults` if it is missing or blank. */
export async function readWritten(sandbox: Sandbox, path: string, maxBytes?: number) {
  const bytes = await sandbox.read(path, maxBytes).catch((error) => {
    if (!(error instanceof GuestRefusal)) throw error;
    throw new BadResults(`${path} cannot be read: ${error.message}`);
  });
  const text = bytes.toString();
  if (text.trim() === "") throw new BadResults(`${path} is empty`);
  return text;
}

/** Parses JSON that an experiment wrote. Throws `BadResults`. */
export function parseWritten<T>(schema: z.ZodType<T>, text: string, file: string): T {
  try {
    return checkAgainst(schema, parseJson(text, { values: 100_000 }), file);
  } catch (error) {
    if (error instanceof InputError) throw new BadResults(error.problems.slice(0, 3).join(" "));
    if (error instanceof OversizedJson) throw new BadResults(`${file} ${error.message}`);
    throw new BadResults(`${file} is not valid JSON: ${messageOf(error)}`);
  }
}

export function parseRows(text: string): Row[] {
  const lines = text.trim().split("\n");
  return lines.map((line) => parseWritten(rowSchema, line, outputFiles.rows));
}

/** One arm's rows: each sample once and in order, with every metric. */
export async function readRows(
  sandbox: Sandbox,
  { metrics }: ExperimentPlan,
  arm: string,
  samples: number,
): Promise<Row[]> {
  const rows = parseRows(await readWritten(sandbox, outputFiles.rows));
  const isWhole = (row: Row, index: number) =>
    row.arm === arm &&
    row.sample === index &&
    metrics.every(({ name }) => Number.isFinite(row[name]));
  if (rows.length === samples && rows.every(isWhole)) return rows;
  throw new BadResults(`The arm ${arm} did not give one whole row for each of ${samples} samples`);
}

export function rowsText(rows: Row[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** What `analyze.py` wrote. The rows are the platform's copy, which it cannot have changed. */
export async function readAnalysis(sandbox: Sandbox, rows: Row[]): Promise<ExperimentOutput> {
  const readJson = async <T>(schema: z.ZodType<T>, file: string) =>
    parseWritten(schema, await readWritten(sandbox, file), file);
  const results = await readJson(resultsSchema, outputFiles.results);
  const claims = await readJson(claimsSchema, outputFiles.claims);
  const report = await readWritten(sandbox, outputFiles.report, maxReportBytes);
  try {
    flatten(results);
  } catch (error) {
    throw new BadResults(`${outputFiles.results} ${messageOf(error)}`);
  }
  return { rows, results, claims, report };
}
