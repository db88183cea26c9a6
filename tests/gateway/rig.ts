import OpenAI from "openai";
import { onTestFinished } from "vitest";
import { settingsSchema } from "../../src/catalog/settings.js";
import { type GatewayOptions, startGateway } from "../../src/gateway/gateway.js";
import type { Api, Grant } from "../../src/gateway/session.js";
import { apiPaths } from "../../src/gateway/session.js";
import { type Body, type Script, startScriptedModel } from "../support/scripted-model.js";

export const key = "sk-real/0123456789abcdef";
export const chatApis = ["chat", "responses", "messages"] as const;

/** The model `m` costs $1 a million tokens in and $1,000 out, so a dollar buys 1,000 tokens. */
const prices = {
  m: { input: 1, output: 1000, cachedInput: 0.5, cacheWrite: 2 },
  free: { input: 0, output: 0 },
};

/** A gateway before a scripted provider, with one session open. All close with the test. */
export async function rig(
  script: Script,
  grant: Partial<Grant> = {},
  options: Partial<GatewayOptions> = {},
) {
  const provider = await startScriptedModel(script);
  const gateway = await startGateway({
    settings: settingsSchema.parse({ prices }),
    env: { OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: key },
    ceilingUsd: 1000,
    patience: { delaysMs: [1, 1] },
    ...options,
  });
  onTestFinished(async () => {
    await gateway.close();
    await provider.close();
  });
  const open = (more: Partial<Grant> = {}) => {
    const session = gateway.open({ models: ["m", "free"], usd: 1, ...grant, ...more });
    const url = `http://127.0.0.1:${session.port}/v1`;
    const headers = { authorization: `Bearer ${session.token}` };
    const post = (body: Body | string = {}, api: Api = "chat", signal?: AbortSignal) =>
      fetch(url + apiPaths[api], {
        method: "POST",
        headers,
        body: typeof body === "string" ? body : JSON.stringify({ ...hello(api), ...body }),
        signal,
      });
    /** Posts, and reads the reply to its end. */
    const call = async (body: Body | string = {}, api: Api = "chat") => {
      const response = await post(body, api);
      const text = await response.text().catch(() => "broken");
      return { status: response.status, headers: response.headers, text };
    };
    const client = new OpenAI({ baseURL: url, apiKey: session.token });
    return { session, url, post, call, client };
  };
  return { provider, gateway, open, ...open() };
}

function hello(api: Api): Body {
  const chat = api === "chat" || api === "messages";
  return { model: "m", ...(chat ? { messages: [user("Hello")] } : { input: "Hello" }) };
}

export function user(content: unknown) {
  return { role: "user" as const, content: content as string };
}

/** A promise that the test settles when it chooses. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
