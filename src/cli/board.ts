import { existsSync } from "node:fs";
import { InputError } from "../catalog/input-error.js";
import { loadSettings } from "../catalog/settings.js";
import { groupBy } from "../report/grouping.js";
import { plainLine } from "../report/plain-text.js";
import { redactPlan } from "../report/redact.js";
import { counted } from "../report/wording.js";
import { currentSuite, missingAttempts, readBoard } from "../site/board.js";
import { appendResults, recordMerge } from "../site/board-write.js";
import { loadMerged, problemsOf } from "../site/merged.js";
import { type OutputOptions, print } from "./output.js";

interface AddOptions extends OutputOptions {
  commit: string;
  committedAt?: string;
  run?: string;
}

async function mergedHere() {
  const root = process.cwd();
  if (!existsSync("tasks")) {
    throw new InputError("There is no tasks/ here. Run this in a checkout of the default branch.");
  }
  return loadMerged(root, await loadSettings(root));
}

export async function add(board: string, results: string[], options: AddOptions): Promise<void> {
  const { commit, run = null } = options;
  const time = new Date(options.committedAt ?? Date.now());
  if (Number.isNaN(time.getTime())) {
    throw new InputError("--committed-at: give a time such as 2026-05-01T12:00:00Z.");
  }
  const merged = await mergedHere();
  const appended = [];
  for (const folder of results) {
    appended.push({ folder, ...(await appendResults(board, folder, merged, { commit, run })) });
  }
  const known = (await readBoard(board)).merges.find((merge) => merge.commit === commit);
  await recordMerge(board, merged, {
    commit,
    committedAt: known?.committedAt ?? time.toISOString(),
  });
  const problems = problemsOf(merged);
  const lines = appended.flatMap(({ folder, added, known, refused }) => [
    `${folder}: added ${counted(added, "record")}; ${known} were there already.`,
    ...refused.map(({ agent, task, records, reason }) =>
      plainLine(`Left out ${counted(records, "record")} of ${agent} on ${task}: ${reason}.`),
    ),
  ]);
  print(options, { appended, problems }, () =>
    [...lines, ...problems, `Recorded the agents and the suite of ${commit}.`].join("\n"),
  );
}

export async function status(folder: string, options: OutputOptions): Promise<void> {
  if (!existsSync(folder)) throw new InputError(`${folder}: no such folder.`);
  const [board, merged] = [await readBoard(folder), await mergedHere()];
  const suite = currentSuite(board);
  const missing = redactPlan(missingAttempts(board, merged));
  const problems = problemsOf(merged);
  const current = suite && { name: suite.name, id: suite.id, tasks: suite.tasks };
  const lines = [
    suite
      ? `Agents are ranked on ${suite.name} (${suite.id.slice(0, 8)}).`
      : "No suite is recorded.",
    `The suite in lacuna.yml lacks ${counted(missing.attempts.length, "attempt")}.`,
    ...[...groupBy(missing.attempts, ({ agent, task }) => `${agent} on ${task}`)].map(
      ([cell, attempts]) => `  ${plainLine(cell)}: ${attempts.length}`,
    ),
    ...problems,
  ];
  print(options, { current, missing, problems }, () => lines.join("\n"));
}
