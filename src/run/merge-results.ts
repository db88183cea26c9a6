import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { Plan } from "../catalog/plan.js";
import { recordSchema, selectionSchema } from "../catalog/record.js";
import { readStored, writeStored } from "../catalog/stored-file.js";
import { redactPlan, redactRecord, redactSelection } from "../report/redact.js";
import { ledgerName } from "./ledger.js";
import { plannedSelections } from "./selections.js";
import { Store } from "./store.js";

/** The names of a folder's regular files, or of its folders. A link is neither. */
export function namesIn(folder: string, type: "file" | "folder" = "file"): string[] {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => (type === "file" ? entry.isFile() : entry.isDirectory()))
    .map(({ name }) => name)
    .filter((name) => !name.endsWith(".draft"));
}

/** Copies regular files only: whatever uploads the copy would follow a link. */
export function copyFiles(from: string, to: string, only?: string[]): void {
  const names = namesIn(from).filter((name) => only?.includes(name) ?? true);
  if (names.length > 0) mkdirSync(to, { recursive: true });
  for (const name of names) copyFileSync(join(from, name), join(to, name));
}

/** Adds a later results folder's attempts and spending to another. Doing so twice adds nothing. */
export async function mergeResults(from: string, into: string, keys?: Set<string>): Promise<void> {
  const [source, target] = [new Store(from), new Store(into)];
  for (const key of namesIn(join(from, "attempts"), "folder")) {
    if (keys && !keys.has(key)) continue;
    const known = await readStored(target.file(key, "record.json"), recordSchema);
    const later = await readStored(source.file(key, "record.json"), recordSchema);
    // The first grade stands, so that running again cannot change a result.
    const settled = known && known.outcome !== "error" && known.grader === later?.grader;
    if (!settled) copyFiles(source.file(key, "."), target.file(key, "."));
  }
  copyFiles(join(from, "selections"), join(into, "selections"));
  for (const key of namesIn(join(from, "judges"), "folder")) {
    copyFiles(join(from, "judges", key), join(into, "judges", key));
  }
  mkdirSync(into, { recursive: true });
  // Each shard's ledger starts as a copy of the earlier one, so shared lines count once.
  const lines = new Set([...ledgerOf(into), ...ledgerOf(from)]);
  writeFileSync(join(into, ledgerName), [...lines].join("\n"));
}

function ledgerOf(folder: string): string[] {
  const file = join(folder, ledgerName);
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
}

/**
 * Copies what may be published of a plan's results. A private task keeps only outcome, cost and
 * signature class. `light` leaves out what neither resuming nor regrading needs.
 */
export async function exportResults(from: string, to: string, plan: Plan, light = false) {
  const [source, target] = [new Store(from), new Store(to)];
  const privateTasks = new Set(plan.tasks.filter((it) => it.private).map(({ name }) => name));
  const isPrivate = new Map(plan.attempts.map(({ key, task }) => [key, privateTasks.has(task)]));
  await writeStored(join(to, "plan.json"), redactPlan(plan));
  copyFiles(from, to, [ledgerName]);
  for (const [key, hidden] of isPrivate) {
    if (hidden) {
      const record = await readStored(source.file(key, "record.json"), recordSchema);
      if (record) await target.saveRecord(redactRecord(record));
    } else {
      const only = light ? ["record.json", "submission.json"] : undefined;
      copyFiles(source.file(key, "."), target.file(key, "."), only);
    }
  }
  for (const { key, task } of plannedSelections(plan)) {
    const selection = await readStored(join(from, "selections", `${key}.json`), selectionSchema);
    const hidden = privateTasks.has(task);
    if (selection) await target.saveSelection(key, hidden ? redactSelection(selection) : selection);
    if (!hidden && !light) copyFiles(join(from, "judges", key), join(to, "judges", key));
  }
}
