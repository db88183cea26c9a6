import { createParser, type EventSourceMessage } from "eventsource-parser";
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from "undici";
import { messageOf } from "../catalog/input-error.js";
import { isLoopback } from "../catalog/model-settings.js";
import { asObject, asObjects, type Json, parseObject } from "./loose-json.js";
import type { Route } from "./models.js";
import { Reply } from "./reply.js";
import { type Api, apiPaths } from "./session.js";
import { errorIn, type Failure, failureOf } from "./trouble.js";

/** One request to a provider. */
export interface Exchange {
  route: Route;
  api: Api;
  body: Json;
  betas?: string;
  signal: AbortSignal;
  /** Takes each event as it arrives, up to the one that ends the stream. */
  relay?(text: string): void;
  /** Drops Chat Completions' usage chunk, which trips a client that did not ask for it. */
  hideUsage?: boolean;
}

/** A request that the provider began to answer, or may have: it must be paid for. */
export interface Answer {
  kind: "answer";
  reply: Reply;
  streamed: boolean;
  /** All that the agent gets. `held` is its end, which has not been relayed. */
  text: string;
  held: string;
  /** Why it did not finish. `event` is the provider's own word for it. */
  broken?: { reason: string; event?: Failure; oversized?: boolean };
}

const maxReplyBytes = 64 * 2 ** 20;
/** A reasoning model, or a local one on a CPU, may be silent for a long time. */
const silenceMs = 30 * 60_000;
const lastEvent = /^(message_stop|response\.(completed|incomplete))$/;

/** The connections to providers. It follows no redirect, and lets no key back out. */
export class Upstream {
  private readonly direct: Dispatcher;
  private readonly proxied: Dispatcher;

  constructor(env: NodeJS.ProcessEnv) {
    const timeouts = { headersTimeout: silenceMs, bodyTimeout: silenceMs };
    this.direct = new Agent(timeouts);
    this.proxied = new EnvHttpProxyAgent({
      ...timeouts,
      httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
      noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    });
  }

  async send(exchange: Exchange): Promise<Answer | Failure> {
    const { route, api, signal } = exchange;
    const { url } = route.provider;
    const base = route.provider.api === "anthropic" && !url.endsWith("/v1") ? `${url}/v1` : url;
    const reading = new Reading(exchange);
    let response: Dispatcher.ResponseData | undefined;
    try {
      response = await request(base + apiPaths[api], {
        method: "POST",
        headers: headersFor(exchange),
        body: JSON.stringify(exchange.body),
        dispatcher: isLoopback(url) ? this.direct : this.proxied,
        signal,
      });
      return await reading.read(response);
    } catch (error) {
      const reason = redact(messageOf(error) || String(asObject(error).code), route.key);
      const timedOut = asObject(error).code === "UND_ERR_HEADERS_TIMEOUT";
      const billable = response ? response.statusCode === 200 : signal.aborted || timedOut;
      if (billable) return reading.answer({ reason });
      return failureOf(502, JSON.stringify({ error: { message: `No answer: ${reason}` } }));
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.direct.destroy(), this.proxied.destroy()]);
  }
}

function headersFor({ route, api, betas }: Exchange): Record<string, string> {
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (api === "messages") headers["anthropic-version"] = "2023-06-01";
  if (api === "messages" && betas) headers["anthropic-beta"] = betas;
  if (!route.key) return headers;
  if (api === "messages" && route.provider.api === "anthropic") headers["x-api-key"] = route.key;
  else headers.authorization = `Bearer ${route.key}`;
  return headers;
}

/** A key of a few letters is a local server's placeholder, and replacing it would mangle replies. */
function redact(text: string, key: string | undefined): string {
  if (!key || key.length < 8) return text;
  const forms = new Set([key, key.replaceAll("/", "\\/"), encodeURIComponent(key)]);
  return [...forms].reduce((rest, form) => rest.replaceAll(form, "[key]"), text);
}

/** One response, as it comes in. */
class Reading {
  private readonly reply: Reply;
  private readonly relayed: string[] = [];
  private held = "";
  private failure: Failure | undefined;

  constructor(private readonly exchange: Exchange) {
    this.reply = new Reply(exchange.api);
  }

  async read({ statusCode, headers, body }: Dispatcher.ResponseData): Promise<Answer | Failure> {
    const streamed = statusCode === 200 && /event-stream/.test(String(headers["content-type"]));
    const parser = createParser({ onEvent: (event) => this.readEvent(event) });
    const decoder = new TextDecoder();
    let whole = "";
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > maxReplyBytes) return this.answer({ reason: "over 64 MB", oversized: true });
      const text = decoder.decode(chunk, { stream: true });
      if (streamed) parser.feed(text);
      else whole += text;
    }
    if (streamed) {
      parser.feed("\n\n");
      return this.endOfStream();
    }
    const text = redact(whole, this.exchange.route.key);
    const parsed = parseObject(text);
    if (statusCode !== 200 || !parsed) return failureOf(statusCode, text, headers);
    this.reply.readBody(parsed);
    const answer: Answer = { kind: "answer", reply: this.reply, streamed, text, held: text };
    if (!errorIn(parsed)) return answer;
    const event = failureOf(statusCode, text, headers);
    return this.billed ? { ...answer, broken: { reason: event.message, event } } : event;
  }

  /** An error that comes with a count of tokens has been paid for. */
  private get billed(): boolean {
    return this.reply.tokens.input > 0;
  }

  answer(broken?: Answer["broken"]): Answer {
    const text = this.relayed.join("") + this.held;
    const { reply, held } = this;
    return { kind: "answer", reply, streamed: text !== "", text, held, broken };
  }

  private endOfStream(): Answer | Failure {
    const { failure } = this;
    if (failure && this.relayed.length === 0 && !this.billed) return failure;
    if (failure) return this.answer({ reason: failure.message, event: failure });
    this.reply.finished ||= this.held !== "";
    return this.answer(this.reply.finished ? undefined : { reason: "the stream ended early" });
  }

  private readEvent(message: EventSourceMessage): void {
    const { route, hideUsage, relay } = this.exchange;
    const data = redact(message.data, route.key);
    const event = parseObject(data) ?? {};
    this.reply.readEvent(event);
    if (errorIn(event)) this.failure ??= failureOf(200, data);
    else if (hideUsage && event.usage && asObjects(event.choices).length === 0) return;
    const name = message.event ? `event: ${redact(message.event, route.key)}\n` : "";
    const text = `${name}data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;
    if (this.held || this.failure || data === "[DONE]" || lastEvent.test(String(event.type))) {
      this.held += text;
    } else {
      this.relayed.push(text);
      relay?.(text);
    }
  }
}
