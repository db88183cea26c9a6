import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { overlaps } from "../../../catalog/data-files.js";
import { type Entry, listFolder } from "../../../catalog/folder.js";
import { allInputs } from "../../../catalog/input-error.js";
import { readTextFile } from "../../../catalog/text-file.js";
import { listFunctions } from "../../../python/functions.js";
import { loadPython, syntaxError } from "../../../python/parser.js";
import { sumOf } from "../../../report/grouping.js";
import type { ImportedTask } from "../imported-task.js";
import { condaFileFor } from "./conda-file.js";
import { resolveDefinition } from "./definitions.js";
import { convertExperiment, unprinted } from "./experiments.js";
import { knownPapers, type PaperFacts } from "./papers.js";
import {
  type ExperimentRecord,
  type FunctionRecord,
  type Records,
  readRecords,
} from "./records.js";

type Report = Pick<ImportedTask, "unresolved" | "notes">;

/** A task for each paper in a checkout of AutoExperiment. */
export async function readAutoExperiment(checkout: string): Promise<ImportedTask[]> {
  const [records] = await Promise.all([readRecords(checkout), loadPython()]);
  const papers = [...new Set(records.experiments.map((it) => it.paper_id))].sort();
  return allInputs(papers.map((paper) => readPaper(paper, records)));
}

async function readPaper(paper: string, records: Records): Promise<ImportedTask> {
  const folder = join(records.folder, paper);
  const absent = ["code", "paper.txt"].filter((it) => !existsSync(join(folder, it)));
  const isWhole = absent.length === 0;
  const source = isWhole ? listFolder(join(folder, "code"), "skip") : [];
  const facts = knownPapers.get(paper) ?? { data: [] };
  const report: Report = {
    unresolved: absent.map((it) => `${paper}/${it} is missing.`),
    notes: [],
  };
  const { used, unused } = await records.functionsOf(paper);
  const rows = records.experiments.filter((it) => it.paper_id === paper);
  const functions = isWhole ? resolveFunctions(used, source, rows, report) : [];
  for (const { func_id, name } of unused) {
    report.notes.push(
      `Function ${func_id} (${name}) is only in mlrc_funcs.csv, and is left out, as upstream.`,
    );
  }
  const conda = isWhole ? await condaFileFor(folder, source, facts.python) : null;
  if (!conda) report.notes.push("There is no conda file or requirements.txt. Add an environment.");
  const text = isWhole ? await readTextFile(join(folder, "paper.txt"), 2 ** 22) : "";
  const gigabytes = Math.ceil(sumOf(source, ({ size }) => size) / 2 ** 30);
  return {
    name: `autoexperiment-${paper}`,
    spec: {
      kind: "masked",
      title: records.titles.get(paper) || paper,
      source: { path: "repo" },
      paper: "paper.md",
      functions: functions.map(({ id, description }) => ({
        id,
        description: description || undefined,
      })),
      experiments: convertExperiments(rows, source, facts, report),
      environment: conda ? { conda: "environment.yml" } : undefined,
      resources: {
        ...(facts.gpu && { gpus: 1, cpuFallback: facts.gpu === "optional" }),
        memory: "16G",
        disk: `${gigabytes + 8}G`,
        time: "30m",
      },
      unseeded: "AutoExperiment's commands take no seed.",
    },
    source,
    files: { "paper.md": text, ...(conda && { "environment.yml": conda }) },
    functions: functions.map(({ upstream, id }) => ({ upstream, id })),
    missingData: facts.data
      .filter(({ path }) => !path || !source.some((entry) => overlaps(entry.path, path)))
      .map(({ what, path }) => (path ? `${path}: ${what}` : what)),
    ...report,
  };
}

function resolveFunctions(
  records: FunctionRecord[],
  source: Entry[],
  experiments: ExperimentRecord[],
  { unresolved, notes }: Report,
) {
  const needed = experiments.flatMap((it) => it.func_dependencies?.split(/\s*,\s*/) ?? []);
  const found = new Map<string, { upstream: string; id: string; description?: string | null }>();
  for (const record of records) {
    const { func_id: upstream, file, name, description, exp_dependencies = [] } = record;
    const definition = definitionOf(record, source);
    const id = typeof definition === "string" ? "" : `${file}::${definition.name}`;
    if (!id || found.has(id)) {
      const why = id ? `it is function ${found.get(id)?.upstream} again` : definition;
      unresolved.push(`Function ${upstream} (${name} in ${file}): ${why}.`);
      continue;
    }
    found.set(id, { upstream, id, description });
    if (!needed.includes(upstream) && exp_dependencies.length === 0) {
      notes.push(`No experiment depends on ${id}, so expect the gate to reject it.`);
    }
  }
  return [...found.values()];
}

function definitionOf(record: FunctionRecord, source: Entry[]) {
  const entry = source.find(({ path }) => path === record.file);
  if (!entry) return "there is no such file";
  const text = readFileSync(entry.location, "utf8");
  const error = syntaxError(text);
  if (error) return `the file does not parse at line ${error.line}`;
  return resolveDefinition(record, listFunctions(text));
}

function convertExperiments(
  records: ExperimentRecord[],
  source: Entry[],
  { folders }: PaperFacts,
  { unresolved, notes }: Report,
) {
  const python = source.filter(({ path }) => path.endsWith(".py"));
  const code = python.map(({ location }) => readFileSync(location, "utf8"));
  const preamble = folders ? `mkdir -p ${folders.join(" ")} && ` : "";
  return records.flatMap((record) => {
    const experiment = convertExperiment(record);
    if (typeof experiment === "string") {
      unresolved.push(`Experiment ${record.exp_id}: ${experiment}.`);
      return [];
    }
    const names = unprinted(record, code).join(", ");
    if (names)
      notes.push(`Experiment ${record.exp_id}: nothing seems to print ${names}. Mend its metrics.`);
    return [{ ...experiment, run: preamble + experiment.run }];
  });
}
