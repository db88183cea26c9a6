import type { Verdict } from "../catalog/verdict.js";
import { type Report, type Section, type Text, tableOf, text } from "./document.js";
import { type MarkdownOptions, reportAsMarkdown } from "./markdown.js";
import { reportAsTerminal } from "./terminal.js";
import { counted, percent, quoted, quotedList, UNDEFINED } from "./wording.js";

const MAX_SENTENCE = 700;
const MAX_ID = 120;

/** The gate's comment. It never exceeds `maxChars`, and gives only the outcome of a private task. */
export function renderGateMarkdown(
  verdicts: readonly Verdict[],
  options: Omit<MarkdownOptions, "comparisons"> = {},
): string {
  return reportAsMarkdown(gateReport(verdicts.map(publishable)), options);
}

/** The same for a terminal, where a private task's author sees everything. */
export function renderGateTerminal(verdicts: readonly Verdict[]): string {
  return reportAsTerminal(gateReport(verdicts));
}

/** A verdict as it may appear in a comment, a log or an artifact. */
export function publishable(verdict: Verdict): Verdict {
  if (!verdict.private) return verdict;
  const notes = ["The task is private. Run lacuna gate on it to see more than the outcome."];
  return { ...verdict, reasons: [], notes, functions: [], gold: null };
}

function gateReport(verdicts: readonly Verdict[]): Report {
  const rejectedFirst = verdicts.toSorted((a, b) => Number(a.accepted) - Number(b.accepted));
  const sections = [
    verdicts.length > 1 && tasksSection(rejectedFirst),
    rejectionsSection(verdicts),
    notesSection(verdicts),
    functionsSection(rejectedFirst.filter(({ unit }) => !unit)),
    problemsSection(rejectedFirst.filter(({ unit, staticOnly }) => unit && !staticOnly)),
  ];
  return {
    headline: headline(verdicts),
    verdict: [],
    sections: sections.filter((it): it is Section => it !== false && it.table.rows.length > 0),
  };
}

function outcome({ accepted, staticOnly }: Verdict): string {
  if (!accepted) return "rejected";
  return staticOnly ? "passed the static checks only" : "accepted";
}

function headline(verdicts: readonly Verdict[]): Text {
  const [only] = verdicts;
  if (only && verdicts.length === 1) return text`Gate: ${quoted(only.task)} ${outcome(only)}`;
  const outcomes = verdicts.map(outcome);
  const counts = [...new Set(outcomes)].sort().map((kind) => {
    return `${counted(outcomes.filter((it) => it === kind).length, "task")} ${kind}`;
  });
  return `Gate: ${counts.join(", ") || "no tasks"}`;
}

function partName(verdicts: readonly Verdict[]): string {
  if (verdicts.every(({ unit }) => !unit)) return "Function";
  return verdicts.every(({ unit }) => unit) ? "Problem" : "Part";
}

function tasksSection(verdicts: Verdict[]): Section {
  const accepted = ({ functions }: Verdict) =>
    functions.length > 0
      ? `${functions.filter((it) => it.accepted).length} of ${functions.length}`
      : UNDEFINED;
  const table = tableOf(verdicts, [
    ["Task", "l", ({ task }) => quoted(task)],
    ["Outcome", "l", outcome],
    [`${partName(verdicts)}s passed`, "r", accepted],
  ]);
  return { title: "Tasks", folded: false, table, notes: [] };
}

/** A reason that several functions share is given once. */
function rejectionsSection(verdicts: readonly Verdict[]): Section {
  const rows = verdicts.flatMap(({ task, reasons, functions }) => {
    const ids = new Map<string, string[]>(reasons.map((reason) => [reason, []]));
    for (const { id, reasons: own } of functions) {
      for (const reason of own) ids.set(reason, [...(ids.get(reason) ?? []), id]);
    }
    return [...ids].map(([reason, named]) => ({ task, named, reason }));
  });
  const table = tableOf(rows, [
    verdicts.length > 1 && ["Task", "l", ({ task }) => quoted(task)],
    [
      partName(verdicts),
      "l",
      ({ named }) => (named.length > 0 ? quotedList(named, 10) : "The whole task"),
    ],
    ["Evidence and fix", "l", ({ reason }) => quoted(reason, MAX_SENTENCE)],
  ]);
  return { title: "Rejections", folded: false, table, notes: [] };
}

function notesSection(verdicts: readonly Verdict[]): Section {
  const rows = verdicts.flatMap(({ task, notes }) => notes.map((note) => ({ task, note })));
  const table = tableOf(rows, [
    ["Task", "l", ({ task }) => quoted(task)],
    ["Note", "l", ({ note }) => quoted(note, MAX_SENTENCE)],
  ]);
  return { title: "Notes", folded: false, table, notes: [] };
}

function functionsSection(verdicts: readonly Verdict[]): Section {
  const rows = verdicts
    .filter(({ staticOnly }) => !staticOnly)
    .flatMap(({ task, functions }) => functions.map((it) => ({ task, ...it })));
  const caught = ({ mutants }: (typeof rows)[number]) =>
    mutants?.finished
      ? `${mutants.caught} of ${mutants.finished} (${percent(mutants.caught / mutants.finished)})`
      : UNDEFINED;
  const table = tableOf(rows, [
    verdicts.length > 1 && ["Task", "l", ({ task }) => quoted(task)],
    ["Function", "l", ({ id }) => quoted(id, MAX_ID)],
    ["Outcome", "l", ({ accepted }) => (accepted ? "accepted" : "rejected")],
    ["Graded on", "l", ({ executedBy }) => (executedBy[0] ? quotedList(executedBy) : UNDEFINED)],
    ["Caught", "r", caught],
    ["Crashed", "r", ({ mutants }) => `${mutants?.crashed ?? UNDEFINED}`],
    ["Not run", "r", ({ mutants }) => `${mutants?.notRun ?? UNDEFINED}`],
  ]);
  const notes = [
    "The last three columns count mutants. Caught is out of those that finished, since a crash is no evidence. The rest are not run once the answer is clear.",
  ];
  return { title: "Functions", folded: true, table, notes };
}

function problemsSection(verdicts: readonly Verdict[]): Section {
  const idsOf = ({ functions }: Verdict, accepted: boolean) => {
    const ids = functions.filter((it) => it.accepted === accepted).map(({ id }) => id);
    return ids.length > 0 ? quotedList(ids, 10) : UNDEFINED;
  };
  const shown = verdicts.filter(({ functions }) => functions.length > 0);
  const table = tableOf(shown, [
    ["Task", "l", ({ task }) => quoted(task)],
    ["Accepted", "l", (verdict) => idsOf(verdict, true)],
    ["Rejected", "l", (verdict) => idsOf(verdict, false)],
  ]);
  return { title: "Set-up problems", folded: true, table, notes: [] };
}
