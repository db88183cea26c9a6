import { rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { digest } from "../catalog/digest.js";
import { InputError } from "../catalog/input-error.js";
import { withheld } from "../catalog/private-task.js";
import { readStored, writeStored } from "../catalog/stored-file.js";
import type { Task } from "../catalog/task.js";
import type { Verdict } from "../catalog/verdict.js";
import { verdictSchema } from "../catalog/verdict.js";
import type { GateOptions } from "../kinds/kind.js";
import { kindOf } from "../kinds/kinds.js";
import { publishable } from "../report/gate-report.js";
import type { Host } from "../sandbox/host.js";
import type { Annotation } from "./job.js";

const savedSchema = z.object({
  format: z.literal(1),
  key: z.string(),
  lacksGold: z.boolean().describe("Accepted, but not to be merged until gold.json is committed."),
  verdict: verdictSchema,
});

/** The gate's word on one version of a task, as it may be published. */
export interface Judgement {
  lacksGold: boolean;
  verdict: Verdict;
}

/** Covers all of a task that the gate judges. */
export function gateKey(task: Task): string {
  return digest(task.hash, task.gold, kindOf(task).graderVersion);
}

/** Gates a task. One that cannot even be set up, through its own fault, is rejected. */
export async function judge(task: Task, host: Host, options: GateOptions): Promise<Judgement> {
  const blank: Verdict = {
    task: task.name,
    private: task.spec.private,
    accepted: false,
    staticOnly: options.static ?? false,
    reasons: [],
    notes: [],
    functions: [],
    gold: null,
  };
  const verdict = await kindOf(task)
    .gate(task, host, options)
    .catch((error) => {
      if (error instanceof InputError) return { ...blank, reasons: error.problems };
      throw task.spec.private ? new Error(withheld) : error;
    });
  return {
    lacksGold: verdict.accepted && verdict.gold !== null && task.gold === null,
    verdict: publishable(verdict),
  };
}

/** Saves a judgement in a dossier, and beside it the gold to hand back. */
export async function saveJudgement(folder: string, task: Task, judgement: Judgement) {
  const [name, { gold }] = [`${task.name}.json`, judgement.verdict];
  if (gold) await writeStored(join(folder, "gold", name), gold);
  await writeStored(join(folder, "verdicts", name), {
    format: 1,
    key: gateKey(task),
    ...judgement,
  });
}

/** The judgements of these versions of tasks, by name. Those of other versions are dropped. */
export async function readJudgements(folder: string, keys: Record<string, string>) {
  const found = new Map<string, Judgement>();
  for (const [task, key] of Object.entries(keys)) {
    const file = join(folder, "verdicts", `${task}.json`);
    const saved = await readStored(file, savedSchema);
    const judgement = saved?.key === key ? saved : null;
    if (judgement) found.set(task, judgement);
    else rmSync(file, { force: true });
    if (!judgement?.verdict.gold) rmSync(join(folder, "gold", `${task}.json`), { force: true });
  }
  return found;
}

/** Each reason, at the function's `def` if that is in the pull request, or else in `task.yml`. */
export function annotationsOfVerdict(verdict: Verdict): Annotation[] {
  const folder = `tasks/${verdict.task}`;
  const listing = `${folder}/task.yml`;
  const hidden = verdict.private && !verdict.accepted ? ["The gate rejected this task."] : [];
  return [
    ...[...hidden, ...verdict.reasons].map((message) => ({ path: listing, line: 1, message })),
    ...verdict.functions.flatMap(({ id, reasons, fileInTask, line, listedAt }) =>
      reasons.map((reason) => ({
        path: fileInTask ? `${folder}/${fileInTask}` : listing,
        line: fileInTask ? line : listedAt,
        message: `${id}: ${reason}`,
      })),
    ),
  ];
}
