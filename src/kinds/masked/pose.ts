import type { Experiment } from "../../catalog/masked-task.js";
import { fillTemplate } from "../../catalog/template.js";
import { maskFunctions } from "../../python/mask.js";
import { guestPaths } from "../../sandbox/backend.js";
import { toleranceInWords } from "../compare.js";
import { type PosedProblem, taskFiles } from "../kind.js";
import { withMutations } from "../mutant-solution.js";
import promptTemplate from "./prompt.md?raw";
import { experimentsFor } from "./reference.js";
import { byFile, withTwins } from "./targets.js";
import type { Source } from "./workspace.js";

/** The files that hold the masked functions, with those functions and their twins cut out. */
export function maskedFiles(
  { task, originals }: Source,
  masked: readonly string[],
): Map<string, string> {
  const docstringOf = (id: string) => {
    const text = task.spec.functions.find((target) => target.id === id)?.description;
    return text === undefined ? task.spec.docstrings : { text };
  };
  return new Map(
    [...byFile(withTwins(task.spec, masked))].map(([file, targets]) => {
      const masks = targets.map(({ id, name }) => ({ name, docstring: docstringOf(id) }));
      return [file, maskFunctions(originals.get(file) ?? "", masks)];
    }),
  );
}

export function pose(source: Source, masked: string[], { paper = true } = {}): PosedProblem {
  const { spec } = source.task;
  const experiments = experimentsFor(source, masked);
  const prompt = fillTemplate(promptTemplate, {
    title: spec.title,
    workspace: guestPaths.workspace,
    functions: withTwins(spec, masked)
      .map((id) => `- \`${id}\`${masked.includes(id) ? "" : " (needed only if it is called)"}`)
      .join("\n"),
    paper: paper
      ? `The paper that the code implements is in ${taskFiles.paper}.`
      : "There is no paper.",
    seed: spec.seed,
    seconds: spec.resources.time,
    experiments: experiments.map(describeExperiment).join("\n\n"),
    tolerance: toleranceInWords(spec.tolerance.relative),
    answer: taskFiles.answer,
  });
  const files = new Map([...source.originals, ...maskedFiles(source, masked)]);
  files.set(taskFiles.prompt, prompt);
  if (paper) files.set(taskFiles.paper, source.paper);
  return {
    masked,
    prompt,
    files,
    commands: experiments.map(({ run }) => run),
    commandSeconds: spec.resources.time,
    solution: (mutationSeed) => solution(source, withTwins(spec, masked), mutationSeed),
  };
}

function describeExperiment({ id, description, run, results, metrics }: Experiment): string {
  return [
    `### ${id}`,
    description,
    run.replace(/^/gm, "    "),
    results && `It writes its results to \`${results}\`.`,
    metrics && `Read from its output: ${Object.keys(metrics).join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The original files. With a seed, they are mutated. */
function solution({ originals }: Source, masked: string[], seed?: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const [file, targets] of byFile(masked)) {
    const text = originals.get(file) ?? "";
    files.set(file, seed === undefined ? text : withMutations(text, targets, seed));
  }
  return files;
}
