import { join } from "node:path";
import { digest } from "../catalog/digest.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord, Selection } from "../catalog/record.js";
import { writeStored } from "../catalog/stored-file.js";
import { groupBy, groupsOf } from "../report/grouping.js";
import { redactSelection } from "../report/redact.js";
import type { Results } from "../report/summary.js";
import { plannedSelections } from "../run/selections.js";
import { boardPaths, type Choice, choicesSchema, readShelf } from "./board-files.js";

const choiceId = ({ verifier, candidates }: Pick<Selection, "verifier" | "candidates">) =>
  [verifier, ...candidates].join(" ");

function timesOf(records: AttemptRecord[]): Map<string, string> {
  return new Map(records.map(({ key, finishedAt }) => [key, finishedAt]));
}

/** Adds the verifiers' choices that were made wholly among `accepted` records. */
export async function appendChoices(
  folder: string,
  { plan, selections = [] }: Results,
  accepted: AttemptRecord[],
): Promise<void> {
  const made = new Map(selections.map((it) => [choiceId(it), it]));
  const times = timesOf(accepted);
  for (const group of groupsOf(plannedSelections(plan), (it) => `${it.agent}/${it.task}`)) {
    const choices = group.flatMap((planned): Choice[] => {
      const selection = made.get(choiceId(planned));
      const finishedAt = planned.candidates.flatMap((key) => times.get(key) ?? []);
      if (!selection || finishedAt.length < planned.candidates.length) return [];
      return [{ key: planned.key, finishedAt, selection: redactSelection(selection) }];
    });
    const content = { format: 1, choices };
    if (choices.length === 0) continue;
    await writeStored(join(folder, boardPaths.choices(digest(content))), content);
  }
}

/** Every choice on a board, by its key. */
export async function readChoices(folder: string): Promise<Map<string, Choice[]>> {
  const files = await readShelf(folder, "choices", choicesSchema);
  return groupBy(
    files.flatMap(({ choices }) => choices),
    ({ key }) => key,
  );
}

/**
 * The choices of a plan's verifiers among these very records. Another evaluation's attempts have
 * the same keys but other code, so a choice among them says nothing of these.
 */
export function choicesAmong(
  choices: Map<string, Choice[]>,
  plan: Plan,
  records: AttemptRecord[],
): Selection[] {
  if (choices.size === 0) return [];
  const times = timesOf(records);
  const stands = ({ selection, finishedAt }: Choice) =>
    selection.candidates.every((key, index) => times.get(key) === finishedAt[index]);
  return plannedSelections(plan).flatMap(
    ({ key }) => choices.get(key)?.find(stands)?.selection ?? [],
  );
}
