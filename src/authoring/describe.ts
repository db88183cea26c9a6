import type { Message } from "../agents/model/conversation.js";
import type { Ask } from "../agents/model/model.js";
import { fillTemplate } from "../catalog/template.js";
import { descriptionLeak } from "../kinds/copies/copy-scan.js";
import { inParallel } from "../run/in-parallel.js";
import type { Draft, Target } from "./draft.js";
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
  /** Sets a target's description, or says why it has none. */
  const describe = async (target: Target, ask: Ask): Promise<string | null> => {
    const { id, signature, body } = defined.get(target.id) as Defined;
    const code = `${signature}\n${body.replace(/^/gm, "    ")}`;
    const text = fillTemplate(prompt, { id, code, paper: paper.slice(0, maxPaperLength) });
    const messages: Message[] = [{ role: "user", text }];
    for (let tried = 1; ; tried++) {
      const called = await ask({ messages });
      if (!called.ok) return called.stop.evidence;
      const description = called.value.text.replace(/^\s*"""|"""\s*$/g, "").trim();
      const isWhole = description !== "" && !called.value.cutOff;
      const fault = isWhole ? descriptionLeak(description, body) : "The reply is empty or cut off.";
      if (!fault) target.description = description;
      if (!fault || tried === tries) return fault;
      messages.push(called.value, { role: "user", text: fault });
    }
  };
  host.progress(`Drafting descriptions with ${model}`);
  const { usd: spent } = await withModel(model, host, (ask) =>
    inParallel(spec.functions, 4, async (target) => {
      const fault = await describe(target, ask);
      if (fault) notes.push(`${target.id} has no description. ${fault}`);
    }),
  );
  notes.push(
    `${model} drafted the descriptions, for $${spent.toFixed(4)}. Read them before you merge.`,
  );
}
