import { type Answer, askUntil } from "../agents/ask-until.js";
import type { Reply } from "../agents/model/conversation.js";
import type { Ask } from "../agents/model/model.js";
import { fillTemplate } from "../catalog/template.js";
import { descriptionLeak } from "../kinds/copies/copy-scan.js";
import { inParallel } from "../run/in-parallel.js";
import type { Draft } from "./draft.js";
import prompt from "./templates/describe.md?raw";
import type { Defined } from "./twins.js";
import { withModel } from "./with-model.js";

const maxPaperLength = 60_000;
const tries = 2;

/** Has a model describe each function, within `ceilings.attemptUsd`. A draft that leaks is refused. */
export async function describeFunctions(
  { spec, host, notes }: Draft,
  { model, paper, defined }: { model: string; paper: string; defined: Map<string, Defined> },
): Promise<void> {
  const describe = ({ id, signature, body }: Defined, ask: Ask) => {
    const code = `${signature}\n${body.replace(/^/gm, "    ")}`;
    const question = fillTemplate(prompt, { id, code, paper: paper.slice(0, maxPaperLength) });
    return askUntil(ask, { question, tries }, (reply) => descriptionIn(reply, body));
  };
  host.progress(`Drafting descriptions with ${model}`);
  const { usd: spent } = await withModel(model, host, (ask) =>
    inParallel(spec.functions, 4, async (target) => {
      const answer = await describe(defined.get(target.id) as Defined, ask);
      if (answer.ok) target.description = answer.value;
      else notes.push(`${target.id} has no description. ${answer.why}`);
    }),
  );
  notes.push(
    `${model} drafted the descriptions, for $${spent.toFixed(4)}. Read them before you merge.`,
  );
}

function descriptionIn({ text, cutOff }: Reply, body: string): Answer<string> {
  const value = text.replace(/^\s*"""|"""\s*$/g, "").trim();
  const why =
    value === "" || cutOff ? "The reply is empty or cut off." : descriptionLeak(value, body);
  return why ? { ok: false, why } : { ok: true, value };
}
