import type { AgentComparison } from "../report/compare-agents.js";
import { renderMarkdown } from "../report/markdown.js";
import { type Results, summarize } from "../report/summary.js";
import { renderTerminal } from "../report/terminal.js";
import { compareRuns, readResults } from "../run/results.js";
import { type OutputOptions, print } from "./output.js";

interface ReportOptions extends OutputOptions {
  markdown?: boolean;
  brief?: boolean;
}

export async function report(
  folder: string,
  baseline: string | undefined,
  options: ReportOptions,
): Promise<void> {
  const results = await readResults(folder);
  printResults(results, options, baseline ? compareRuns(results, await readResults(baseline)) : []);
}

/** With one agent, its scores also stand at the top of the JSON's `summary`. */
export function printResults(
  results: Results,
  options: ReportOptions,
  comparisons: AgentComparison[] = [],
): void {
  const summary = summarize(results);
  const only = summary.agents.length === 1 ? summary.agents[0] : undefined;
  const data = {
    attempts: results.records,
    summary: { passAtK: only?.passAtK, ...summary },
    comparisons,
  };
  print(options, data, () =>
    options.markdown
      ? renderMarkdown(summary, { comparisons })
      : renderTerminal(summary, { comparisons, brief: options.brief }),
  );
}
