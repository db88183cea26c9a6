import { appendFileSync, existsSync, mkdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkAgainst } from "../catalog/schema-problems.js";
import type { Settings } from "../catalog/settings.js";
import { flushFile } from "../catalog/stored-file.js";
import { readTextFile, shownPath } from "../catalog/text-file.js";
import { parseObject } from "../gateway/loose-json.js";
import type { Gateway } from "../gateway/session.js";
import { sumOf, tidy } from "../report/grouping.js";
import { namesIn, type Project } from "./project.js";

const entrySchema = z.object({
  format: z.literal(1),
  id: z.string().optional(),
  costUsd: z.number().nonnegative(),
});
const maxLedgerBytes = 2 ** 28;

/** What the folder has cost: interrupted, retried and deleted runs included. */
export async function spentUsd({ paths }: Project): Promise<number> {
  // A call's second line, with its charge, replaces the first, with its reservation.
  const calls = new Map<string, number>();
  for (const name of namesIn(paths.ledger).filter((it) => it.endsWith(".jsonl"))) {
    const file = join(paths.ledger, name);
    // What follows the last line break is empty, or was cut short by a crash.
    const lines = (await readTextFile(file, maxLedgerBytes)).split("\n").slice(0, -1);
    for (const [index, line] of lines.entries()) {
      const place = `${shownPath(file)}: line ${index + 1}`;
      const { id = index, costUsd } = checkAgainst(entrySchema, parseObject(line), place);
      calls.set(`${name} ${id}`, costUsd);
    }
  }
  return sumOf([...calls.values()], (usd) => usd);
}

/** The most that a folder may cost. */
export function budgetUsd(project: Project, { ceilings }: Settings): number {
  return Math.min(project.settings.usd, ceilings.evaluationUsd);
}

/** Books what is left of a budget, for a command whose own `book` is lost. It does so only once. */
export async function bookRest(project: Project, book: string, budget: number) {
  const file = join(project.paths.ledger, `${book}.jsonl`);
  const usd = tidy(budget - (await spentUsd(project)));
  if (usd <= 0 || existsSync(file)) return null;
  mkdirSync(project.paths.ledger, { recursive: true });
  appendWhole(file, `${JSON.stringify({ format: 1, purpose: "lost", costUsd: usd })}\n`);
  return { file, usd };
}

/**
 * A gateway that books each call under `purpose` before it is sent. Every command has a
 * `book` of its own, so that branches merge without conflict.
 */
export function booking(
  gateway: Gateway,
  project: Project,
  book: string,
  purpose: string,
): Gateway {
  const { ledger } = project.paths;
  const file = join(ledger, `${book}.jsonl`);
  return {
    ...gateway,
    open: (grant) =>
      gateway.open({
        ...grant,
        book(booked) {
          const { id, model, mostUsd: costUsd, charge } = booked;
          const usage = charge && { input: charge.input, output: charge.output };
          const entry = { format: 1, id, purpose, model, usage, costUsd };
          mkdirSync(ledger, { recursive: true });
          appendWhole(file, `${JSON.stringify(entry)}\n`);
          grant.book?.(booked);
        },
        flushBooks: () => flushFile(file).then(grant.flushBooks),
      }),
  };
}

/** A full disk may take half a line, which the next line would turn into a damaged one. */
function appendWhole(file: string, line: string): void {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  try {
    appendFileSync(file, line);
  } catch (error) {
    truncateSync(file, size);
    throw error;
  }
}
