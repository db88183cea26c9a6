import { armFunction, type ExperimentPlan } from "../../../catalog/experiment-plan.js";
import { fillTemplate } from "../../../catalog/template.js";
import { toYaml } from "../../../catalog/yaml-file.js";
import { guestPaths } from "../../../sandbox/backend.js";
import { toleranceInWords } from "../../compare.js";
import { type PosedProblem, taskFiles } from "../../kind.js";
import { withMutations } from "../../mutant-solution.js";
import {
  analysisFile,
  type Code,
  experimentContract,
  harnessFiles,
  mainFile,
  runCommand,
} from "../contract.js";
import { givenPaths, type Materials, mode, treatmentsIn } from "./materials.js";
import promptTemplate from "./prompt.md?raw";

const maxListed = 40;

/** The two files that an agent writes, as it finds them. */
export function stubsFor({ arms }: ExperimentPlan): Code {
  const stub = "raise NotImplementedError\n";
  const functions = arms.map((arm) => `def ${armFunction(arm)}(sample, seed):\n    ${stub}`);
  return new Map([
    [mainFile, functions.join("\n\n")],
    [analysisFile, stub],
  ]);
}

export function pose(materials: Materials, masked: string[]): PosedProblem {
  const { title, plan, seed, tolerance, resources } = materials.task.spec;
  const given = [...givenPaths(materials)].slice(0, maxListed);
  const prompt = fillTemplate(promptTemplate, {
    title,
    workspace: guestPaths.workspace,
    plan: toYaml(plan, 100)
      .trimEnd()
      .replace(/^(?=.)/gm, "    "),
    contract: experimentContract.trim(),
    given: given.map((path) => `- \`${path}\``).join("\n"),
    command: runCommand,
    seed,
    mode,
    seconds: resources.time,
    tolerance: toleranceInWords(tolerance),
  });
  const files = new Map([...materials.codeblocks, ...harnessFiles(plan), ...stubsFor(plan)]);
  return {
    masked,
    prompt,
    files: files.set(taskFiles.prompt, prompt),
    commands: [runCommand],
    commandSeconds: resources.time,
    solution: (mutationSeed) => solution(materials, mutationSeed),
  };
}

/** The reference. With a seed, its treatments are mutated. */
function solution({ task, reference }: Materials, seed?: string): Code {
  if (seed === undefined) return reference;
  const treatments = [...treatmentsIn(reference, task.spec.plan).values()];
  const targets = treatments.map(({ name }) => ({ id: name, name }));
  return new Map(reference).set(
    mainFile,
    withMutations(reference.get(mainFile) ?? "", targets, seed),
  );
}
