import type { Comparison, Machine } from "../../catalog/record.js";
import * as say from "../../report/wording.js";
import type { AttemptPage, Outcome } from "../page-data.js";
import { load, site } from "./data.js";
import { type Child, day, element, facts, note, outsideLink, scroller, tableHead } from "./dom.js";
import { diffView, trajectoryView } from "./work-view.js";

interface Shown extends AttemptPage {
  name: string;
  outcome: Outcome;
  label: string;
  isPrivate: boolean;
}

/** One attempt: how it ended, what it changed, the numbers that came out, and how it got there. */
export async function attemptView(attempt: Shown): Promise<HTMLElement> {
  const { outcome, evidence, fingerprint } = attempt;
  const detail = attempt.detail && (await load(attempt.detail));
  const verdict = element(
    "header",
    { class: `verdict ${outcome}` },
    element("h2", {}, attempt.label),
    element("p", {}, attempt.name),
    evidence && element("pre", {}, evidence),
    fingerprint &&
      fingerprint !== evidence &&
      note("Fingerprint: ", element("code", {}, fingerprint)),
    outcome === "error" && note("This was no fault of the agent's, and counts as missing."),
  );
  if (attempt.isPrivate) {
    const why = note(
      "This task is private. Only outcome, cost and class of failure are published.",
    );
    return element("article", {}, verdict, facts([["Cost", say.dollars(attempt.costUsd)]]), why);
  }
  return element(
    "article",
    {},
    verdict,
    factsOf(attempt),
    list("Signs of copying", attempt.flags),
    list("Edits that the grader left out", attempt.dropped),
    element("h3", {}, "Submitted diff"),
    diffView(detail?.diff ?? null),
    element("h3", {}, "Metrics beside gold"),
    metrics(attempt),
    element("h3", {}, "Trajectory"),
    trajectoryView(detail),
  );
}

function factsOf({ costUsd, tokens, seconds, machine, commit, run, finishedAt }: Shown): Child {
  const commitAddress = site.repository && `${site.repository}/commit/${commit}`;
  return facts([
    ["Cost", say.dollars(costUsd)],
    [
      "Tokens in / out",
      tokens.input > 0 && `${say.whole(tokens.input)} / ${say.whole(tokens.output)}`,
    ],
    ["Agent's time", say.duration(seconds.agent)],
    ["Measured", day(finishedAt)],
    ["Environment", machine && environmentOf(machine)],
    ["Commit", commit && outsideLink(commitAddress, commit.slice(0, 7))],
    ["Run", run && outsideLink(run, run.split("/runs/")[1] ?? run)],
  ]);
}

function environmentOf({ python, sandbox, hardware, gpu }: Machine): string {
  const parts = [`Python ${python}`, sandbox, hardware, gpu && `driver ${gpu.driver}`];
  return parts.filter(Boolean).join(" · ");
}

function list(title: string, lines: string[]): Child {
  const items = lines.map((line) => element("li", {}, line));
  return lines.length > 0 && [element("h3", {}, title), element("ul", {}, items)];
}

function figure(value: number | null): string {
  return value === null ? "none" : `${Number(value.toPrecision(6))}`;
}

function deviation({ expected, actual }: Comparison): string {
  if (expected === actual) return "0%";
  if (!expected || actual === null) return say.UNDEFINED;
  const change = (100 * (actual - expected)) / Math.abs(expected);
  const size = Math.abs(change) < 0.01 ? "<0.01" : Number(Math.abs(change).toPrecision(3));
  return `${change > 0 ? "+" : "−"}${size}%`;
}

function metrics({ comparisons, comparisonsLeftOut }: Shown): Child {
  if (comparisons.length === 0) return note("The experiments gave no numbers to compare.");
  const rows = comparisons.map((it) =>
    element(
      "tr",
      { class: it.within ? "pass" : "fail" },
      element(
        "th",
        { scope: "row" },
        it.metric,
        element("small", {}, `${it.experiment}, ${it.seed} seed`),
      ),
      [figure(it.expected), figure(it.actual), deviation(it)].map((text) =>
        element("td", { class: "number" }, text),
      ),
      element("td", { class: "within" }, it.within ? "✓ Yes" : "✕ No"),
    ),
  );
  const head = tableHead([
    ["metric", "Metric"],
    ["number", "Gold"],
    ["number", "Submitted"],
    ["number", "Off by"],
    ["within", "In tolerance"],
  ]);
  return [
    scroller("Metrics", element("table", { class: "metrics" }, head, element("tbody", {}, rows))),
    comparisonsLeftOut > 0 && note(`${say.whole(comparisonsLeftOut)} more are left out.`),
  ];
}
