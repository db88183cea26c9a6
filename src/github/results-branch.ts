import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Board, readBoard } from "../site/board.js";
import type { Clone } from "./clone.js";

const ref = "refs/heads/lacuna-results";
const maxTries = 12;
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
    mkdirSync(folder, { recursive: true });
    const result = await add(folder);
    const commit = await clone.commit(folder, tip, ["--ignore-removal", "."], message);
    if (!commit) return result;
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
