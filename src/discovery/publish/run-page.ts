import type { Conclusion, ExperimentOutput } from "../../catalog/experiment-output.js";
import type { ExperimentPlan } from "../../catalog/experiment-plan.js";
import { auditChecks, type Effect, type ExperimentRun } from "../../catalog/experiment-run.js";
import { type Signature, signatureLabels } from "../../catalog/signature.js";
import { differencesOf } from "../../kinds/discovery/audit/statistics.js";
import { type Text, tableOf, text } from "../../report/document.js";
import { counted, dollars, duration, pValue, quoted, whole } from "../../report/wording.js";
import type { Block, Page } from "./page.js";
import { plotArms, plotDifferences, plotIterations } from "./plots.js";
import { samplesOf } from "./samples.js";

/** What a run's page shows of its output. */
export type Shown = Pick<ExperimentOutput, "rows" | "report">;

const conclusions: Record<Conclusion, string> = {
  support: "Supports the hypothesis",
  refute: "Refutes the hypothesis",
  inconclusive: "Inconclusive",
};
const methods = { paired_t: "paired t-test", paired_bootstrap: "paired bootstrap" };
const maxLine = 300;

const rounded = (value: number) => `${Number(value.toPrecision(4))}`;

/** "0.25 (0.1 to 0.4)". */
export function estimate(value: number, [low, high]: [number, number]): string {
  return `${rounded(value)} (${rounded(low)} to ${rounded(high)})`;
}

/** What the plan's test measures, for a plot's axis. */
export function differenceLabel({ test }: ExperimentPlan): string {
  return `${test.metric}: ${test.treatment} less ${test.baseline}`;
}

/** How a run ended, in a few of Lacuna's own words. */
export function outcomeOf({ status, effect, signature }: ExperimentRun): string {
  if (status === "completed" && effect) return conclusions[effect.conclusion];
  const lead = status === "error" ? "Not finished" : "Failed";
  return signature ? `${lead}: ${signatureLabels[signature.kind].toLowerCase()}` : lead;
}

/** One run's report. `output` is null unless it completed: no other run's numbers are results. */
export function runPage(run: ExperimentRun, output: Shown | null): Page {
  const { plan, effect } = run;
  return {
    title: quoted(plan.title, 200),
    blocks: [
      { paragraph: verdictOf(run) },
      { table: factsOf(run) },
      { heading: "Hypothesis" },
      { verbatim: plan.hypothesis },
      ...(output && effect ? resultsOf(plan, effect, output) : []),
      ...auditOf(run),
      ...designOf(run),
      ...buildingOf(run),
    ],
  };
}

function verdictOf(run: ExperimentRun): Text {
  const { effect, signature, plan } = run;
  if (!effect) {
    const evidence = signature?.evidence ? text` ${quoted(signature.evidence, maxLine)}` : "";
    return text`${outcomeOf(run)}. This run has no result.${evidence}`;
  }
  const { metric, treatment, baseline, method, expect, alpha } = plan.test;
  const pilot = run.mode === "FULL_EXPERIMENT" ? "" : " This is a pilot.";
  const size = estimate(effect.difference, effect.interval);
  return [
    ...text`${outcomeOf(run)}. The plan expects a ${expect} ${quoted(metric)} for `,
    ...text`${quoted(treatment)} than for ${quoted(baseline)}. The difference is ${size} over `,
    `${counted(effect.samples, "paired sample")}: ${pValue(effect.p)} by a ${methods[method]}, `,
    `at a level of ${alpha}.${pilot}`,
  ];
}

function factsOf(run: ExperimentRun) {
  return tableOf(
    [run],
    [
      ["Mode", "l", ({ mode }) => quoted(mode)],
      ["Seed", "r", ({ seed }) => `${seed}`],
      ["Written by", "l", ({ model }) => quoted(model)],
      ["Code", "l", ({ code }) => quoted(code.slice(0, 12))],
      ["Cost", "r", ({ costUsd }) => dollars(costUsd)],
      ["Of which its own calls", "r", ({ experimentUsd }) => dollars(experimentUsd)],
      ["Time", "r", ({ seconds }) => duration(seconds)],
    ],
  );
}

function resultsOf(plan: ExperimentPlan, effect: Effect, { rows, report }: Shown): Block[] {
  const metrics = plan.metrics.map(({ name }) => ({ name, arms: samplesOf(plan, rows, name) }));
  const means = metrics.flatMap(({ name, arms }) => arms.map((it) => ({ name, ...it })));
  const differences = {
    file: "plots/differences.svg",
    svg: plotDifferences(differenceLabel(plan), differencesOf(rows, plan.test) ?? [], effect),
    caption: "The paired differences. On the axis is their mean, with its 95% interval.",
  };
  const byArm = metrics.map(({ name, arms }, index) => ({
    file: `plots/metric-${index + 1}.svg`,
    svg: plotArms(name, arms),
    caption: text`${quoted(name)} in each arm: the samples, and the mean with its 95% interval.`,
  }));
  return [
    { heading: "Results" },
    { paragraph: "Lacuna computed these figures and drew these plots from the raw rows." },
    {
      table: tableOf(means, [
        ["Metric", "l", ({ name }) => quoted(name)],
        ["Arm", "l", ({ arm }) => quoted(arm)],
        ["Samples", "r", ({ values }) => whole(values.length)],
        ["Mean (95% interval)", "r", ({ mean, interval }) => estimate(mean, interval)],
      ]),
    },
    ...[differences, ...byArm].map((figure) => ({ figure })),
    { heading: "The experiment's own report" },
    { verbatim: report },
  ];
}

function auditOf({ findings }: ExperimentRun): Block[] {
  const heading = { heading: "Audit" };
  if (!findings) return [heading, { paragraph: "The code gave nothing to audit." }];
  // An audit may stop at a fault, so beside one, no other check is said to have passed.
  const rows = findings.map(({ check, message }): Text[] => [
    auditChecks[check],
    text`No: ${quoted(message, 1000)}`,
  ]);
  if (rows.length === 0) rows.push(...Object.values(auditChecks).map((check) => [check, "Yes"]));
  return [heading, { table: { head: ["Check", "Holds"], align: ["l", "l"], rows } }];
}

function designOf({ plan, calls }: ExperimentRun): Block[] {
  const callsOf = (arm: string): Text => {
    const made = Object.entries(Object.hasOwn(calls, arm) ? (calls[arm] ?? {}) : {});
    const each = made.flatMap(([model, count]) => text`, ${whole(count)} to ${quoted(model)}`);
    return made.length > 0 ? each.slice(1) : "None";
  };
  return [
    { heading: "Design" },
    { verbatim: plan.design },
    {
      table: tableOf(plan.arms, [
        ["Arm", "l", ({ name }) => quoted(name)],
        ["Description", "l", ({ description }) => quoted(description, maxLine)],
        ["Model calls, by the gateway's ledger", "l", ({ name }) => callsOf(name)],
      ]),
    },
  ];
}

function endingOf(signature: Signature | null): Text {
  if (!signature) return "Completed";
  return text`${signatureLabels[signature.kind]}: ${quoted(signature.evidence, maxLine)}`;
}

function buildingOf({ iterations, status }: ExperimentRun): Block[] {
  if (iterations.length === 0) return [];
  const numbered = iterations.map((it, index) => ({ ...it, number: index + 1 }));
  const table = tableOf(numbered, [
    ["Iteration", "r", ({ number }) => `${number}`],
    ["Change", "l", ({ summary }) => (summary ? quoted(summary, maxLine) : "")],
    [
      "Outcome",
      "l",
      (it) => text`${endingOf(it.signature)}${it.rolledBack ? " Rolled back." : ""}`,
    ],
  ]);
  if (status === "completed" && iterations.length === 1)
    return [{ heading: "Building" }, { table }];
  const caption = "How each version of the code ended.";
  const figure = { file: "plots/iterations.svg", svg: plotIterations(iterations), caption };
  return [{ heading: "Building" }, { figure }, { table }];
}
