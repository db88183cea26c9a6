import { cpSync } from "node:fs";
import { join } from "node:path";
import { loadSettings } from "../../src/catalog/settings.js";
import { makePlan } from "../../src/run/plan.js";
import { appendResults, recordMerge } from "../../src/site/board-write.js";
import { loadMerged } from "../../src/site/merged.js";
import { ridgeProject, tempFolder, writeFiles } from "../support/folders.js";
import { writeResults } from "../support/made-up-results.js";

type Decide = Parameters<typeof writeResults>[2];

export const agentFile = (run = "true") => `kind: command\nrun: "${run}"\n`;

/** A default branch with the task ridge and the agents ada and bob, and its board folder. */
export function project(files: Record<string, string> = {}) {
  const root = ridgeProject({
    "lacuna.yml": "suites: { main: { attempts: 2 } }",
    "agents/ada/agent.yml": agentFile(),
    "agents/bob/agent.yml": agentFile(),
    ...files,
  });
  const board = tempFolder();
  const merged = async () => loadMerged(root, await loadSettings(root));
  let commits = 0;
  return {
    root,
    board,
    merged,
    edit: (changes: Record<string, string>) => writeFiles(root, changes),
    addTask: (name: string) =>
      cpSync(join(root, "tasks/ridge"), join(root, "tasks", name), { recursive: true }),
    /** A results folder for the suite as it stands. */
    async evaluate(decide: Decide) {
      const { suite } = await merged();
      if (suite.name === null) throw new Error(suite.problems.join("\n"));
      return writeResults(tempFolder(), makePlan(suite.lineup), decide);
    },
    async append(results: string, into = board, run = "https://example.org/actions/runs/7") {
      return appendResults(into, results, await merged(), { commit: "c0ffee0", run });
    },
    async merge(into = board) {
      const committedAt = new Date(Date.UTC(2026, 0, ++commits)).toISOString();
      await recordMerge(into, await merged(), { commit: `commit-${commits}`, committedAt });
    },
  };
}
