import { markdownTable } from "markdown-table";
import type { Work } from "./work.js";

/** What is known of one contender. */
export interface Timings {
  name: string;
  version?: string;
  seconds: Map<Work, number[]>;
  /** Why it has no figures. */
  failure?: string;
}

export function describeWork({ attempts, commands }: Work): string {
  const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  return `${count(attempts, "attempt")} of ${count(commands, "command")}`;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** One row for each work and contender. A ratio is the row's median over a baseline's. */
export function timingsTable(works: Work[], all: Timings[], baselines: Timings[]): string {
  const ratios = baselines.filter(({ failure }) => !failure);
  const figures = (work: Work, timings: Timings) => {
    if (timings.failure) return ["not measured"];
    const secondsOf = ({ seconds }: Timings) => seconds.get(work) ?? [];
    const own = secondsOf(timings);
    return [
      `${median(own).toFixed(2)} s`,
      `${Math.min(...own).toFixed(2)} to ${Math.max(...own).toFixed(2)} s`,
      ...ratios.map((baseline) => `${(median(own) / median(secondsOf(baseline))).toFixed(2)}x`),
    ];
  };
  const labels = ["Work", "Contender", "Version"];
  const numbers = ["Median", "Range", ...ratios.map(({ name }) => `Ratio to ${name}`)];
  const rows = works.flatMap((work) =>
    all.map((timings) => [
      describeWork(work),
      timings.name,
      timings.version ?? "",
      ...figures(work, timings),
    ]),
  );
  const align = [...labels.map(() => "l"), ...numbers.map(() => "r")];
  return markdownTable([[...labels, ...numbers], ...rows], { align });
}
