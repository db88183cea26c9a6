import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { AgentComparison } from "./compare-agents.js";
import { type Report, type Section, spell, type Table, type Text } from "./document.js";
import { sumOf } from "./grouping.js";
import { plainText } from "./plain-text.js";
import { reportContent } from "./report-content.js";
import type { Summary } from "./summary.js";
import { counted } from "./wording.js";

const WIDTH = 100;
const GAP = "  ";
/** More rows than this would scroll the rest of the report away. */
const MAX_ROWS = 50;

const plain = (content: Text) => spell(content, plainText);

function wrap(content: string, width: number): string[] {
  const lines = wrapAnsi(content, width, { hard: true }).split("\n");
  // A break inside a word can bring `::` to the start of a line, where it is a workflow command.
  if (!lines.some((line) => line.trimStart().startsWith("::"))) return lines;
  return wrapAnsi(content.replace(/:(?=:)/g, ": "), width, { hard: true }).split("\n");
}

/** Each column's width. The widest gives way until the table fits, and its cells wrap. */
function columnWidths(rows: string[][], columns: number): number[] {
  const widths = Array.from({ length: columns }, (_, column) =>
    Math.max(1, ...rows.map((row) => stringWidth(row[column] ?? ""))),
  );
  const room = WIDTH - GAP.length * (columns - 1);
  for (let excess = sumOf(widths, (width) => width) - room; excess > 0; excess--) {
    const widest = Math.max(...widths);
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
  return widths;
}

function renderRow(row: string[], widths: number[], align: string[]): string[] {
  const cells = widths.map((width, column) => wrap(row[column] ?? "", width));
  const height = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length: height }, (_, index) => {
    const padded = widths.map((width, column) => {
      const line = cells[column]?.[index] ?? "";
      const padding = " ".repeat(Math.max(0, width - stringWidth(line)));
      return align[column] === "r" ? padding + line : line + padding;
    });
    return padded.join(GAP).trimEnd();
  });
}

function renderTable({ head, align, rows }: Table): string[] {
  const titles = head.map(plain);
  const body = rows.slice(0, MAX_ROWS).map((row) => row.map(plain));
  const widths = columnWidths([titles, ...body], head.length);
  const rule = widths.map((width) => "-".repeat(width));
  const lines = [titles, rule, ...body].flatMap((row) => renderRow(row, widths, align));
  if (rows.length <= MAX_ROWS) return lines;
  return [...lines, `Left out: ${counted(rows.length - MAX_ROWS, "more row")}, which --json has.`];
}

function renderSection({ title, table, notes }: Section): string {
  const remarks = notes.flatMap((note) => wrap(plain(note), WIDTH));
  return [title, ...renderTable(table), ...remarks].join("\n");
}

/** A report for a terminal of 100 columns, or an Actions log. `brief` drops what a comment folds. */
export function renderTerminal(
  summary: Summary,
  options: { comparisons?: AgentComparison[] | undefined; brief?: boolean | undefined } = {},
): string {
  const report = reportContent(summary, options.comparisons ?? []);
  const sections = report.sections.filter(({ folded }) => !(folded && options.brief));
  return reportAsTerminal({ ...report, sections });
}

/** Any report, for a terminal. */
export function reportAsTerminal({ headline, verdict, sections }: Report): string {
  const opening = [headline, ...verdict].flatMap((line) => wrap(plain(line), WIDTH));
  return `${[opening.join("\n"), ...sections.map(renderSection)].join("\n\n")}\n`;
}
