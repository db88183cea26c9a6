import { z } from "zod";
import { type Answer, askUntil } from "../agents/ask-until.js";
import { codeBlocks } from "../agents/code-blocks.js";
import type { Reply } from "../agents/model/conversation.js";
import { connect } from "../agents/model/model.js";
import { InputError } from "../catalog/input-error.js";
import { checkAgainst } from "../catalog/schema-problems.js";
import { parseObject } from "../gateway/loose-json.js";
import { clip } from "../report/clip.js";
import { Halt, type Lab } from "./lab.js";

const tries = 2;
const maxSeconds = 1800;

const failed = (why: string) => ({ ok: false, why }) as const;

/** Asks the folder's model for JSON that fits `schema`, and shows it its mistakes once. */
export async function consult<T>(
  lab: Lab,
  purpose: string,
  prompt: string,
  schema: z.ZodType<T>,
): Promise<Answer<T>> {
  const { settings } = lab.project;
  const grant = { models: [settings.model], usd: lab.host.settings.ceilings.attemptUsd };
  const session = lab.gateway(purpose).open(grant);
  const deadline = AbortSignal.timeout(maxSeconds * 1000);
  const ask = connect(session, deadline).asker(settings.model, settings);
  const shape = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
  const question = `${prompt.trim()}\n\nReply with one JSON object that fits this schema:\n${shape}`;
  const asking = { question, tries, remedy: "Send the whole object." };
  try {
    const answer = await askUntil(ask, asking, (reply) => read(reply, schema));
    // A reply that the budget cut short is no failure of the model's.
    const fault = !answer.ok && session.fault();
    if (fault) throw new Halt(fault.evidence);
    return answer;
  } finally {
    await session.close();
  }
}

function read<T>({ text, cutOff }: Reply, schema: z.ZodType<T>): Answer<T> {
  const braced = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
  const value = [braced, ...codeBlocks(text).map(({ code }) => code)]
    .map(parseObject)
    .findLast(Boolean);
  if (!value) return failed(`The reply ${cutOff ? "was cut off" : "holds no JSON object"}.`);
  try {
    return { ok: true, value: checkAgainst(schema, value, "") };
  } catch (error) {
    if (error instanceof InputError) return failed(clip(error.message, 2000));
    throw error;
  }
}
