import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Board, readBoard } from "../site/board.js";
import type { Clone } from "./clone.js";

const ref = "refs/heads/lacuna-results";
const maxTries = 12;
const bot = {
  name: "github-actions[bot]",
  email: "41898282+github-actions[bot]@users.noreply.github.com",
};

/** Commits a tree in the name of the workflow's own account. */
export function commitAsBot(clone: Clone, tree: string, parent: string | null, message: string) {
  const parents = parent ? ["-p", parent] : [];
  return clone.git(["commit-tree", tree, ...parents, "-m", message], {
    GIT_AUTHOR_NAME: bot.name,
    GIT_AUTHOR_EMAIL: bot.email,
    GIT_COMMITTER_NAME: bot.name,
    GIT_COMMITTER_EMAIL: bot.email,
  });
}

/** Lays the results branch out in `folder`. Without `details`, it fetches no trajectory. */
export async function exportBoard(clone: Clone, folder: string, details = false) {
  const tip = await clone.tip(ref);
  rmSync(folder, { recursive: true, force: true });
  const keep = (path: string) => details || !path.includes("/attempts/");
  if (tip) await clone.fetchSome(tip, folder, keep);
  return tip;
}

/** The published results. Empty if there are none yet. */
export async function fetchBoard(clone: Clone, scratch: string): Promise<Board> {
  const folder = join(scratch, "board");
  await exportBoard(clone, folder);
  return readBoard(folder);
}

/**
 * Lets `add` put files into the newest state of the results branch, and pushes them. Nothing is
 * ever forced: a publisher that loses a race starts again from the winner's commit.
 */
export async function appendToBoard<T>(
  clone: Clone,
  scratch: string,
  message: string,
  add: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = join(scratch, "board");
  for (let tries = 1; ; tries++) {
    const tip = await exportBoard(clone, folder);
    const env = clone.workTree(folder);
    const result = await add(folder);
    if (tip) await clone.git(["read-tree", tip], env);
    await clone.git(["add", "--force", "--ignore-removal", "."], env);
    const tree = await clone.git(["write-tree", "--missing-ok"], env);
    if (tip && tree === (await clone.git(["rev-parse", `${tip}^{tree}`]))) return result;
    const commit = await commitAsBot(clone, tree, tip, message);
    try {
      await clone.push(commit, ref);
      return result;
    } catch (error) {
      const lostRace = (await clone.tip(ref)) !== tip;
      if (tries >= (lostRace ? maxTries : 3)) throw error;
      await sleep(Math.random() * 500 * tries);
    }
  }
}
