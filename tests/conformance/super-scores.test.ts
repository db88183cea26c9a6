import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { scoreAnswer } from "../../src/index.js";
import type { Observed } from "../../src/kinds/notebook/notebook.js";
import { landmarkScore, scriptExecuted } from "../../src/kinds/setup/published-scores.js";

type Metric = "accuracy" | "landmarks" | "script_executed";

interface Row {
  task_id: string;
  set: string;
  gold: unknown;
  submitted: unknown;
  landmarks: string[];
  entrypoint_inferred: string;
  steps: Observed[];
  upstream: Record<Metric, number>;
  reproduces: Record<Metric, boolean | null>;
}

const folder = process.env.LACUNA_REFERENCE_DATA;

const scorers: Record<Metric, (row: Row) => number | null> = {
  accuracy: (row) => scoreAnswer(row.gold, row.submitted),
  landmarks: (row) =>
    landmarkScore(
      row.landmarks,
      row.steps.map(({ observation }) => observation),
    ),
  script_executed: (row) => scriptExecuted(row.entrypoint_inferred, row.steps),
};

function readRows(): Row[] {
  const text = gunzipSync(readFileSync(join(folder ?? "", "super-trajectories.jsonl.gz")));
  return String(text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

describe.skipIf(!folder)("on SUPER's published trajectories", () => {
  const rows = folder ? readRows() : [];

  test.for<[Metric, number, string[]]>([
    ["accuracy", 177, ["safetybench_data"]],
    ["landmarks", 172, []],
    ["script_executed", 183, []],
  ])("%s is SUPER's own on the %d checkable rows, but for %j", ([metric, count, known]) => {
    const checkable = rows.filter(({ reproduces }) => reproduces[metric]);
    const differing = checkable.filter(
      (row) => !(Math.abs((scorers[metric](row) ?? Number.NaN) - row.upstream[metric]) < 1e-9),
    );
    expect(checkable).toHaveLength(count);
    expect(differing.map(({ task_id }) => task_id)).toEqual(known);
  });

  test("an answer with 38 of gold's 70 keys earns that share, where SUPER gives full marks", () => {
    const row = rows.find(({ task_id }) => task_id === "safetybench_data") as Row;
    expect([row.upstream.accuracy, scorers.accuracy(row)]).toEqual([1, expect.closeTo(38 / 70, 9)]);
  });
});
