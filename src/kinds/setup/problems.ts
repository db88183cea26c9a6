import { type Aspect, aspects, type Cell } from "../../catalog/cells.js";
import { autoProblem, expertProblem } from "../../catalog/plan.js";
import { isAuto, type SetupSpec, solutionOf } from "../../catalog/setup-task.js";
import { subsets } from "../subsets.js";

/** The problem in which the agent does all of the solution's work. */
export function wholeProblem(spec: SetupSpec): string {
  return isAuto(spec) ? autoProblem : (spec.aspect ?? expertProblem);
}

export function aspectsOf(spec: SetupSpec): Aspect[] {
  if (isAuto(spec) || spec.aspect) return [];
  return aspects.filter((it) => solutionOf(spec).some(({ aspect }) => aspect.includes(it)));
}

/** The whole task and each aspect alone or, above n = 1, the aspects' combinations. */
export function problemsOf(spec: SetupSpec, n: number): string[][] {
  if (n === 1) return [wholeProblem(spec), ...aspectsOf(spec)].map((id) => [id]);
  return subsets(
    aspectsOf(spec).filter((it) => it !== "goal"),
    n,
  );
}

/** The cells that are run for the agent, and those that it has to make up for. */
export function splitCells(spec: SetupSpec, masked: string[]): { given: Cell[]; omitted: Cell[] } {
  const isWhole = masked.includes(wholeProblem(spec));
  // The goal depends on every other aspect, so it is always the agent's.
  const isOmitted = ({ aspect }: Cell) =>
    isWhole || aspect.some((it) => it === "goal" || masked.includes(it));
  const cells = solutionOf(spec);
  return {
    given: [...(spec.prelude ?? []), ...cells.filter((it) => !isOmitted(it))],
    omitted: cells.filter(isOmitted),
  };
}

/** The cells that the agent is told must work in the end. Null if they are its own to find. */
export function goalCells(spec: SetupSpec, masked: string[]): Cell[] | null {
  if (masked.includes(wholeProblem(spec)) || masked.includes("goal")) return null;
  return solutionOf(spec).filter(
    ({ aspect }) => aspect.includes("goal") && !aspect.some((it) => masked.includes(it)),
  );
}

export function mayFail(cell: Cell | undefined): boolean {
  return cell !== undefined && "run" in cell && cell.mayFail === true;
}

const fileMagic = /^\s*%%(?:bash|sh|script|writefile)\b/;
const statelessLine = /^\s*(?:$|#|!|%(?:cd|env|set_env|pip|ls|cat|cp|mv|rm|mkdir|pwd)\b)/;

/** Whether a cell may leave something in the kernel that a snapshot of files does not hold. */
export function buildsState(cell: Cell): cell is Extract<Cell, { run: string }> {
  if (!("run" in cell) || cell.stateless || fileMagic.test(cell.run)) return false;
  const lines = cell.run.replaceAll("\\\n", " ").split("\n");
  return !lines.every((line) => statelessLine.test(line));
}
