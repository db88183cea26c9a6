import { z } from "zod";
import type { Comment } from "./comments.js";
import type { Ticket } from "./ticket.js";

// "Re-run all jobs" deletes a run's artifacts, and they all expire. What must outlast both is kept
// in a hidden line of the comment, which only the workflow and the maintainers can write.

const memoSchema = z.object({
  submission: z.string(),
  freshSeed: z.coerce.number(),
  spentUsd: z.coerce.number(),
  /** What a one-step job may spend besides. If its machine is lost, nothing else says so. */
  stakeUsd: z.coerce.number(),
  /** The `runKey` of the run that wrote it. */
  run: z.string(),
});

export type Memo = z.infer<typeof memoSchema>;

// Only as the second line, where no stranger's text can stand.
const memoLine = /^.*\r?\n<!-- lacuna:memo 1 (\w+) (\d+) ([\d.]+) ([\d.]+) ([\d-]+) -->\r?\n/;

/** Names one attempt of a workflow run. */
export function runKey({ runId, runAttempt }: Pick<Ticket, "runId" | "runAttempt">): string {
  return `${runId}-${runAttempt}`;
}

export function memoOf(ticket: Ticket, loggedUsd: number, stakeUsd = 0): Memo {
  const { submission, freshSeed, unloggedUsd } = ticket;
  return {
    submission,
    freshSeed,
    spentUsd: loggedUsd + unloggedUsd,
    stakeUsd,
    run: runKey(ticket),
  };
}

export function writeMemo(memo: Memo | null): string {
  if (!memo) return "";
  const amounts = [memo.spentUsd, memo.stakeUsd].map((usd) => usd.toFixed(6)).join(" ");
  return `<!-- lacuna:memo 1 ${memo.submission} ${memo.freshSeed} ${amounts} ${memo.run} -->\n`;
}

export function readMemo(comment: Comment | undefined): Memo | null {
  const [, submission, freshSeed, spentUsd, stakeUsd, run] =
    memoLine.exec(comment?.body ?? "") ?? [];
  return memoSchema.safeParse({ submission, freshSeed, spentUsd, stakeUsd, run }).data ?? null;
}
