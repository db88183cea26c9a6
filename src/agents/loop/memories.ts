import type { LoopSpec } from "../../catalog/agent-loop.js";
import { fillTemplate } from "../../catalog/template.js";
import { clip } from "../../report/clip.js";
import type { Message } from "../model/conversation.js";
import type { Called } from "../model/model.js";
import type { Desk } from "./desk.js";
import summaryPrompt from "./prompts/summary.md?raw";

/** One step's messages: the model's reply and what it was told in return. */
export type Turn = Message[];

/** What the model is shown of its past. */
interface Recollection {
  /** Stands for the turns that are left out. */
  note?: string;
  turns: Turn[];
}

/**
 * `overflows` counts this step's prompts that were too long. Each asks for a shorter recollection;
 * null means that the strategy has none.
 */
export type Memory = (turns: Turn[], overflows: number) => Promise<Called<Recollection> | null>;

const leastCharacters = 200;
const oldResultCharacters = 500;

export const memories: Record<LoopSpec["memory"], (desk: Desk) => Memory> = {
  full: () => async (turns, overflows) => (overflows > 0 ? null : { ok: true, value: { turns } }),

  window:
    ({ spec }) =>
    async (turns, overflows) => {
      const kept = shrink(turns.slice(-spec.window), overflows);
      if (!kept) return null;
      const dropped = turns.length - kept.length;
      const note = dropped > 0 ? `Your first ${dropped} steps are no longer shown.` : undefined;
      return { ok: true, value: { note, turns: kept } };
    },

  shortened: () => async (turns, overflows) => {
    const older = turns.slice(0, -1).map((turn) => turn.map(shorten));
    const kept = shrink([...older, ...turns.slice(-1)], overflows);
    return kept && { ok: true, value: { turns: kept } };
  },

  summary(desk) {
    let [summary, covered] = ["", 0];
    return async (turns, overflows) => {
      const due = turns.length - covered > desk.spec.window || overflows > 0;
      const older = due ? turns.slice(covered, -1) : [];
      if (older.length > 0) {
        const written = await summarise(summary, older, desk);
        if (!written.ok) return written;
        [summary, covered] = [written.value, covered + older.length];
      }
      const kept = shrink(turns.slice(covered), older.length > 0 ? 0 : overflows);
      const note =
        covered > 0 ? `A summary of your first ${covered} steps:\n\n${summary}` : undefined;
      return kept && { ok: true, value: { note, turns: kept } };
    };
  },
};

/** As in SUPER, only the end of an old result is kept. */
function shorten(message: Message): Message {
  if (message.role === "assistant" || message.text.length <= oldResultCharacters) return message;
  const end = message.text.slice(-oldResultCharacters).replace(/^\p{Cs}/u, "");
  return { ...message, text: `[The start is left out.]\n${end}` };
}

/** Halves the turns `times` over. Once one is left, its results are halved instead. */
function shrink(turns: Turn[], times: number): Turn[] | null {
  if (times === 0) return turns;
  if (turns.length > 1) return shrink(turns.slice(-Math.floor(turns.length / 2)), times - 1);
  const [last = []] = turns;
  const longest = Math.max(...last.map((it) => (it.role === "assistant" ? 0 : it.text.length)));
  const characters = longest / 2 ** times;
  if (characters < leastCharacters) return null;
  return [
    last.map((it) => (it.role === "assistant" ? it : { ...it, text: clip(it.text, characters) })),
  ];
}

async function summarise(earlier: string, turns: Turn[], desk: Desk): Promise<Called<string>> {
  const transcript = turns.flat().map(inWords).join("\n\n");
  for (let characters = transcript.length; ; characters /= 2) {
    const text = fillTemplate(summaryPrompt, {
      task: desk.assignment.problem.prompt,
      earlier: earlier || "None.",
      steps: clip(transcript, characters),
    });
    const reply = await desk.helper({ messages: [{ role: "user", text }] });
    if (reply.ok) return { ok: true, value: reply.value.text };
    if (reply.stop.kind !== "context_overflow" || characters < leastCharacters) return reply;
  }
}

function inWords(message: Message): string {
  if (message.role !== "assistant") return `Result: ${message.text}`;
  const calls = message.calls.map(({ name, raw }) => `${name} ${raw}`);
  return [`Agent: ${message.text}`, ...calls].join("\n");
}
