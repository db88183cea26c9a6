import { type Report, type Section, tableOf, text } from "../report/document.js";
import { counted, dollars, quoted, quotedList, whole } from "../report/wording.js";
import type { Estimate } from "./estimate.js";

/** An estimate in words, for a terminal or for a comment that asks for approval. */
export function estimateReport(estimate: Estimate): Report {
  const { attempts, done, toRun, toRegrade, toSelect, limitsUsd, mostUsd } = estimate;
  const work = [
    `${whole(done)} done`,
    `${whole(toRun)} to run`,
    toRegrade > 0 && `${whole(toRegrade)} to grade again at no cost`,
  ];
  const verdict = [
    text`The limits add up to ${dollars(limitsUsd)}.`,
    mostUsd > limitsUsd && text`The rest is for tries after errors.`,
    text`The ceiling has ${dollars(estimate.ceilingLeftUsd)} left, after ${dollars(estimate.spentUsd)} spent.`,
    limitsUsd > estimate.ceilingLeftUsd && text`If it is reached, some attempts will be missing.`,
    toSelect > 0 && text`Verifiers have ${counted(toSelect, "choice")} to make.`,
  ];
  const byAgent = tableOf(estimate.agents, [
    ["Agent", "l", ({ name }) => quoted(name)],
    ["Models", "l", ({ models }) => (models.length > 0 ? quotedList(models) : "none")],
    ["Attempts", "r", (row) => whole(row.attempts)],
    ["Done", "r", (row) => whole(row.done)],
    ["Limits", "r", (row) => dollars(row.limitsUsd)],
    ["At most", "r", (row) => dollars(row.mostUsd)],
  ]);
  const byTask = tableOf(estimate.problems, [
    ["Task", "l", ({ task }) => quoted(task)],
    ["n", "r", ({ n }) => whole(n)],
    ["Problems", "r", ({ count }) => whole(count)],
  ]);
  const sections: Section[] = [
    { title: "Agents", folded: false, table: byAgent, notes: [] },
    { title: "Tasks", folded: true, table: byTask, notes: [] },
  ];
  return {
    headline: `${counted(attempts, "attempt")}: ${work.filter(Boolean).join(", ")}. It can cost at most ${dollars(mostUsd)}.`,
    verdict: verdict.filter((line) => line !== false),
    sections,
  };
}
