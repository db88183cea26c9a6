import OpenAI from "openai";
import type { CallSettings } from "../../catalog/agent-fields.js";
import { messageOf } from "../../catalog/input-error.js";
import type { Signature } from "../../catalog/signature.js";
import { apiAt, type Session } from "../../gateway/session.js";
import { failureOf } from "../../gateway/trouble.js";
import { signature } from "../../report/signature.js";
import { chat } from "./chat.js";
import type { Question, Reply } from "./conversation.js";
import { responses } from "./responses.js";

/** What a call gave, or why it gave nothing. */
export type Called<T> = { ok: true; value: T } | { ok: false; stop: Signature; status?: number };

/** Puts a question to one model. */
export type Ask = (question: Question) => Promise<Called<Reply>>;

/** The models of one session, metered by the gateway like any outside agent's. */
export interface Models {
  asker(model: string, settings: CallSettings): Ask;
  embed(model: string, texts: string[]): Promise<Called<number[][]>>;
}

export const outOfTime = signature("timeout", "The agent passed the limit on time");

// The gateway may hold a call for many minutes while it waits out a rate limit.
const never = 2 ** 31 - 1;
const baseURL = "http://gateway";

export function connect(session: Session | null, deadline: AbortSignal): Models {
  if (!session) throw new Error("An agent that calls a model was given no session.");
  const fetch = async (url: unknown, init: RequestInit = {}) => {
    const api = apiAt(String(url).slice(baseURL.length));
    if (!api) throw new Error(`The gateway does not serve ${url}.`);
    const { text, ...head } = await session.call(api, String(init.body), init.signal ?? deadline);
    // The text is at hand, and a stream of it would cost more than the rest of the call.
    const body = { text: async () => text, json: async () => JSON.parse(text) };
    return Object.assign(new Response(null, head), body);
  };
  const client = new OpenAI({
    baseURL,
    apiKey: session.token,
    organization: null,
    project: null,
    logLevel: "off",
    timeout: never,
    fetch,
  });

  const call = async <T>(send: (signal: AbortSignal) => Promise<T>): Promise<Called<T>> => {
    try {
      // The SDK leaves a listener on each signal that it is given, so each call gets its own.
      return { ok: true, value: await send(AbortSignal.any([deadline])) };
    } catch (error) {
      if (deadline.aborted) return { ok: false, stop: outOfTime };
      const fault = session.fault();
      if (fault) return { ok: false, stop: fault };
      if (!(error instanceof OpenAI.APIError) || error.status === undefined) throw error;
      return { ok: false, stop: whyRefused(error.status, error, session), status: error.status };
    }
  };
  return {
    asker: (model, settings) => (question) => {
      const wire = { chat, responses }[settings.api];
      return call((signal) => wire(client, { ...settings, model }, question, signal));
    },
    embed: (model, input) =>
      call(async (signal) => {
        const request = { model, input, encoding_format: "float" } as const;
        const { data } = await client.embeddings.create(request, { signal });
        return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      }),
  };
}

function whyRefused(
  status: number,
  error: Error & { error?: unknown },
  session: Session,
): Signature {
  const limit = status === 402 && session.limit();
  if (limit) return limit;
  const body = JSON.stringify({ error: error.error ?? { message: error.message } });
  const { trouble, message } = failureOf(status, body);
  if (trouble === "overflow") return signature("context_overflow", message);
  return signature("agent_crash", `The model refused the request: ${messageOf(error)}`);
}
