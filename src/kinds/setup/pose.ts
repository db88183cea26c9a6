import type { Cell } from "../../catalog/cells.js";
import { seededRandom, shuffled } from "../../catalog/random.js";
import { isAuto, type SetupSpec } from "../../catalog/setup-task.js";
import { fillTemplate } from "../../catalog/template.js";
import { cleanOutput } from "../../report/clean-output.js";
import { type PosedProblem, taskFiles } from "../kind.js";
import { stepsOf, stepText } from "../notebook/script.js";
import { zeroFilled } from "./answer.js";
import { aspectsOf, goalCells, splitCells } from "./problems.js";
import template from "./prompt.md?raw";
import type { Start } from "./stage.js";
import type { Workbench } from "./workbench.js";

const shownCharacters = 500;

export function pose(bench: Workbench, start: Start, masked: string[]): PosedProblem {
  const { spec } = bench.task;
  const prompt = fillTemplate(template, {
    title: spec.title,
    query: spec.query,
    network: networkWords(bench),
    start: startWords(start, goalCells(spec, masked)),
    minutes: Number((spec.resources.time / 60).toFixed(1)),
    entrypoint: bench.entrypoint,
    launcher: bench.entrypoint.endsWith(".py")
      ? "with `python` or `%run`, and not by `import`"
      : "with `bash` and not `source` or by its path alone",
    demand: demandWords(spec),
    replay: taskFiles.replay,
  }).replace("\n\n\n\n## How", "\n\n## How");
  return {
    masked,
    prompt,
    files: new Map([[taskFiles.prompt, prompt]]),
    commands: [],
    solution(mutationSeed) {
      const { omitted } = splitCells(spec, masked);
      const cells = mutationSeed === undefined ? omitted : spoil(omitted, spec, mutationSeed);
      return new Map([
        [taskFiles.replaySteps, JSON.stringify(stepsOf(cells))],
        [taskFiles.answer, JSON.stringify(spec.answer) ?? ""],
      ]);
    },
  };
}

/** Leaves out the cells of one aspect or, without any, the last cell. */
function spoil(cells: Cell[], spec: SetupSpec, seed: string): Cell[] {
  const present = aspectsOf(spec).filter((it) => cells.some(({ aspect }) => aspect.includes(it)));
  const [lost] = shuffled(present, seededRandom(seed));
  return lost ? cells.filter(({ aspect }) => !aspect.includes(lost)) : cells.slice(0, -1);
}

function networkWords({ host }: Workbench): string {
  const { packageIndex, hosts } = host.settings.agentEgress;
  return [
    packageIndex ? "You can install packages with pip." : "There is no package index.",
    hosts.length > 0
      ? `You can download from ${hosts.join(", ")}.`
      : "No other host can be reached.",
  ].join(" ");
}

function block(text: string): string {
  return text.replace(/^/gm, "    ");
}

function startWords({ history, kernel }: Start, goal: Cell[] | null): string {
  const done = history.flatMap(({ action, observation }) => {
    const output = cleanOutput(observation)
      .trim()
      .slice(-shownCharacters)
      .replace(/^\p{Cs}/u, "");
    return [block(action), ...(output ? ["Its output ended:", block(output)] : [])];
  });
  const parts =
    done.length > 0 ? ["## Already done", "These notebook cells have been run.", ...done] : [];
  if (done.length > 0) parts.push(`They left the notebook in ${kernel.cwd}.`);
  if (goal?.length) {
    const cells = stepsOf(goal).map((step) => block(stepText(step)));
    parts.push("## What remains", "Do whatever is still needed for this to work:", ...cells);
  }
  return parts.join("\n\n");
}

function demandWords(spec: SetupSpec): string {
  if (isAuto(spec)) return `It must run for at least ${spec.minTime} seconds. No answer is needed.`;
  const { answer, query } = spec;
  const keys =
    typeof answer === "object" && !Array.isArray(answer) ? Object.keys(answer ?? {}) : [];
  const form = keys.every((key) => query.includes(`"${key}"`))
    ? ""
    : ` Its form is ${JSON.stringify(zeroFilled(answer))}.`;
  return (
    "It must print every value of your answer. Never type those values into code or a script.\n" +
    `Hand in the answer as JSON, through final_answer or in ${taskFiles.answer}.${form}`
  );
}
