import { lstatSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { fenced } from "../../agents/code-blocks.js";
import { digest } from "../../catalog/digest.js";
import { moduleName } from "../../catalog/experiment-plan.js";
import { InputError } from "../../catalog/input-error.js";
import { packageRoot } from "../../catalog/locate.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { didYouMean } from "../../catalog/suggest.js";
import { fillTemplate } from "../../catalog/template.js";
import { readTextFile, shownPath } from "../../catalog/text-file.js";
import { inParallel } from "../../run/in-parallel.js";
import { consult } from "../consult.js";
import { type Lab, questionsAtOnce } from "../lab.js";
import { namesIn, type Project } from "../project.js";
import prompt from "../prompts/summary.md?raw";

/** Python modules, by the name that imports them. */
export type Library = ReadonlyMap<string, string>;

/** What each codeblock is for, by name. */
export type Summaries = ReadonlyMap<string, string>;

const maxCodeblockBytes = 2 ** 18;
const sentences = z.string().trim().min(1).max(1000);
const summarySchema = z.object({ does: sentences, useWhen: sentences, avoidWhen: sentences });
const storedSummary = summarySchema.extend({ format: z.literal(1), name: z.string() });

/** The shipped codeblocks and the folder's own, which win where a name is shared. */
export async function loadLibrary({ paths, settings }: Project): Promise<Library> {
  const all = new Map<string, string>();
  for (const folder of [join(packageRoot, "codeblocks"), paths.codeblocks]) {
    for (const file of namesIn(folder).filter((name) => name.endsWith(".py"))) {
      const path = join(folder, file);
      if (!/^[A-Za-z_]\w*\.py$/.test(file) || !lstatSync(path).isFile()) {
        const remedy = "Give a plain file whose name Python can import, such as my_block.py.";
        throw new InputError(`${shownPath(path)}: ${remedy}`);
      }
      const code = await readTextFile(path, maxCodeblockBytes);
      all.set(file.slice(0, -3), code.replace(/\r\n?/g, "\n"));
    }
  }
  return settings.codeblocks ? pick(all, settings.codeblocks, paths.settings) : all;
}

/** The codeblocks that `file` lists, with or without `.py`. */
function pick(library: Library, listed: string[], file: string): Library {
  const names = listed.map(moduleName);
  const problems = unknownCodeblocks(library, names);
  if (problems.length === 0) return new Map([...library].filter(([name]) => names.includes(name)));
  throw new InputError(problems.map((problem) => `${shownPath(file)}: codeblocks: ${problem}`));
}

export function unknownCodeblocks(library: Library, listed: string[]): string[] {
  const known = [...library.keys()];
  return listed
    .filter((name) => !library.has(moduleName(name)))
    .map((name) => {
      const remedy = didYouMean(name, known) || ` Use one of ${known.join(", ")}.`;
      return `there is no ${JSON.stringify(name)}.${remedy}`;
    });
}

/** Summaries are kept by content, so an edit brings a new one and nothing else does. */
export async function summarize(lab: Lab, library: Library): Promise<Summaries> {
  const summaries = new Map([...library.keys()].map((name) => [name, ""]));
  await inParallel([...library], questionsAtOnce, async ([name, code]) => {
    const file = join(lab.project.paths.corpus, "codeblocks", `${digest(code)}.json`);
    let summary: z.infer<typeof summarySchema> | null = await readStored(file, storedSummary);
    if (!summary) {
      lab.host.progress(`Summarising ${name}`);
      const question = fillTemplate(prompt, { name, code: fenced(code, "python") });
      const answer = await consult(lab, `summary of ${name}`, question, summarySchema);
      if (!answer.ok) return lab.note(`The codeblock ${name} has no summary. ${answer.why}`);
      summary = answer.value;
      await writeStored(file, { format: 1, name, ...summary });
    }
    const { does, useWhen, avoidWhen } = summary;
    summaries.set(name, `${does} Use: ${useWhen} Avoid: ${avoidWhen}`);
  });
  return summaries;
}

/** The summaries as a list for a prompt. */
export function listed(summaries: Summaries): string {
  return [...summaries].map(([name, summary]) => `- ${name}: ${summary}`.trim()).join("\n");
}
