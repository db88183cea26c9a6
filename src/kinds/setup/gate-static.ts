import { readFileSync } from "node:fs";
import { isAuto, type SetupSpec, solutionOf } from "../../catalog/setup-task.js";
import { percent } from "../../report/wording.js";
import { stepsOf, stepText } from "../notebook/script.js";
import { agrees, leavesOf, scoreAnswer, zeroFilled } from "./answer.js";
import { valuesIn } from "./carried-values.js";
import { aspectsOf } from "./problems.js";
import { landmarkScore } from "./published-scores.js";
import type { Source } from "./workbench.js";

const maxScannedBytes = 2 ** 22;

/** What can be told of a task without running it. */
export function staticFindings(source: Source): { reasons: string[]; notes: string[] } {
  const { spec } = source.task;
  if (isAuto(spec)) {
    const unproved = solutionOf(spec).length === 0;
    const notes = ["It is an Auto task: scored by script-executed, and apart from the ranking."];
    if (unproved) notes.push("It has no solution, so nothing shows that it can be solved.");
    return { reasons: [], notes };
  }
  const reasons = [...missingParts(spec), ...guessable(spec)];
  const carried = valuesIn(stepsOf(solutionOf(spec)).map(stepText).join("\n"), spec);
  if (carried.length > 0) {
    reasons.push(
      `The solution holds the value of ${carried.join(", ")}. Let the code work it out.`,
    );
  }
  const lenient = scoreAnswer(spec.answer, zeroFilled(spec.answer));
  const notes: string[] = [];
  for (const { path, text } of filesWithAnswer(source)) {
    const holds = `${path} holds every value of the answer`;
    if (landmarkScore(spec.landmarks, [text]) === 1) {
      reasons.push(`${holds} and every landmark, so printing it would pass. Leave it out.`);
    } else if (notes.length < 3) notes.push(`${holds}, which flatters SUPER's accuracy.`);
  }
  if (lenient > 0 && reasons.length === 0) {
    notes.push(`At SUPER's tolerance of 0.01, an answer of zeros scores ${percent(lenient)}.`);
  }
  return { reasons, notes };
}

function missingParts(spec: SetupSpec): string[] {
  const tagged = aspectsOf(spec);
  return [
    solutionOf(spec).length === 0 && "There is no solution. Add the cells that give the answer.",
    spec.landmarks.length === 0 && "There are no landmarks. Add a pattern that a real run prints.",
    tagged.length > 0 &&
      !tagged.includes("goal") &&
      "No cell has the aspect goal. Give it to the cells that run the entrypoint.",
  ].filter((it) => it !== false);
}

function guessable({ answer, tolerance }: SetupSpec): string[] {
  const template = zeroFilled(answer);
  const free = leavesOf(answer, template).filter((it) => agrees(it.gold, it.given, tolerance));
  if (free.length === 0) return [];
  const names = free.slice(0, 5).map(({ name }) => name || "its value");
  return [
    `The zero-filled template scores ${percent(scoreAnswer(answer, template, tolerance))}, through ` +
      `${names.join(", ")}. Ask for other values, or tighten the tolerance.`,
  ];
}

function* filesWithAnswer({ task: { spec }, entries }: Source) {
  const count = leavesOf(spec.answer).length;
  for (const { path, location, size, link } of entries) {
    if (link !== undefined || size > maxScannedBytes) continue;
    const text = readFileSync(location, "utf8");
    if (valuesIn(text, spec).length === count) yield { path, text };
  }
}
