import { createPatch } from "diff";
import { seededRandom, shuffled } from "../../catalog/random.js";
import { fillTemplate } from "../../catalog/template.js";
import type { Preview } from "../../kinds/kind.js";
import { clip } from "../../report/clip.js";
import { askUntil } from "../ask-until.js";
import { fenced } from "../code-blocks.js";
import type { Ask } from "../model/model.js";
import type { Candidate, Choice } from "./candidates.js";
import judgePrompt from "./judge.md?raw";

const candidateCharacters = 20_000;
const reasonCharacters = 2000;
const tries = 2;

/** Has a model choose. The order is shuffled, since models favour some positions. */
export async function byJudge(
  candidates: Candidate[],
  preview: Preview,
  ask: Ask,
  { paper }: { paper: boolean },
): Promise<Choice> {
  if (candidates.length <= 1) {
    const reason = `There were ${candidates.length} different whole versions, so no model was asked.`;
    return { chosen: candidates[0]?.keys[0] ?? null, reason };
  }
  const shown = shuffled(candidates, seededRandom(candidates.map(({ keys }) => keys)));
  const question = fillTemplate(judgePrompt, {
    paper: paper ? `# The paper\n\n${fenced(preview.paper)}\n\n` : "",
    functions: preview.wanted.map((it) => fenced(it)).join("\n\n"),
    candidates: shown
      .map((it, index) => `# Candidate ${index + 1}\n\n${fenced(changesOf(it, preview), "diff")}`)
      .join("\n\n"),
  });
  const remedy = `Reply with one line, \`Choice: NUMBER\`, from 1 to ${shown.length}.`;
  const answer = await askUntil<Choice>(ask, { question, tries, remedy }, ({ text }) => {
    const chosen = shown[numberChosen(text) - 1]?.keys[0];
    if (!chosen) return { ok: false, why: "The judge named no candidate." };
    return { ok: true, value: { chosen, reason: clip(text, reasonCharacters) } };
  });
  return answer.ok ? answer.value : { chosen: null, reason: answer.why };
}

function changesOf({ files }: Candidate, { posed }: Preview): string {
  const patches = [...files].map(([path, text]) => {
    const options = { context: 10, maxEditLength: 5000 };
    return createPatch(path, posed.get(path) ?? "", text, "", "", options) ?? text;
  });
  return clip(patches.join("\n"), candidateCharacters);
}

function numberChosen(reply: string): number {
  const stated = [...reply.matchAll(/choice\W{1,8}(?:candidate\W{1,4})?(\d+)/gi)].at(-1);
  return Number((stated ?? /^\W*(?:candidate\W*)?(\d+)\W*$/i.exec(reply))?.[1]);
}
