import type { AgentComparison } from "../report/compare-agents.js";
import { renderMarkdown } from "../report/markdown.js";
import { forSummary, type Results, summarize } from "../report/summary.js";
import { renderTerminal } from "../report/terminal.js";
import { compareRuns, readResults } from "../run/results.js";
import { JsonList, type OutputOptions, print } from "./output.js";

interface ReportOptions extends OutputOptions {
  markdown?: boolean;
  brief?: boolean;
}

export async function report(
  folder: string,
  baseline: string | undefined,
  options: ReportOptions,
): Promise<void> {
  const other = baseline === undefined ? null : await readResults(baseline, forSummary);
  // Each record is printed as it is read, since all of them in full would not fit in memory.
  const list = options.json ? new JsonList("attempts") : null;
  const results = await readResults(folder, async (record) => {
    await list?.add(record);
    return forSummary(record);
  });
  const comparisons = other ? compareRuns(results, other) : [];
  if (list) list.end(jsonOf(results, comparisons));
  else printResults(results, options, comparisons);
}

export function printResults(
  results: Results,
  options: ReportOptions,
  comparisons: AgentComparison[] = [],
): void {
  const { summary } = jsonOf(results, comparisons);
  print(options, { attempts: results.records, summary, comparisons }, () =>
    options.markdown
      ? renderMarkdown(summary, { comparisons })
      : renderTerminal(summary, { comparisons, brief: options.brief }),
  );
}

/** With one agent, its scores also stand at the top of `summary`. */
function jsonOf(results: Results, comparisons: AgentComparison[]) {
  const summary = summarize(results);
  const only = summary.agents.length === 1 ? summary.agents[0] : undefined;
  return { summary: { passAtK: only?.passAtK, ...summary }, comparisons };
}
