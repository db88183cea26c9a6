import { setTimeout as sleep } from "node:timers/promises";
import { outgoingBody, type Request } from "./request.js";
import type { Api } from "./session.js";
import { type Failure, mayPass, rejectsCap } from "./trouble.js";
import type { Answer, Exchange, Upstream } from "./upstream.js";
import type { WaitClock } from "./wait-clock.js";

/** How long a provider in trouble is given. */
export interface Patience {
  /** The pauses between tries. An outage gets each once; a rate limit repeats the last. */
  delaysMs: number[];
  /** How long an attempt waits out rate limits with no call getting through. */
  rateLimitMs: number;
}

export const defaultPatience: Patience = {
  delaysMs: [500, 2000, 5000, 15_000, 30_000],
  rateLimitMs: 20 * 60_000,
};

/** A call with its room reserved. */
export interface Delivery extends Pick<Exchange, "route" | "relay" | "hideUsage" | "signal"> {
  request: Request;
  cap: number | undefined;
  upstream: Upstream;
  patience: Patience;
  clock: WaitClock;
  /** Aborts when nobody is left to take the reply. */
  wanted: AbortSignal;
  /** How long the attempt has waited since a call last got through. */
  stalledMs(): number;
  note(message: string): void;
}

export interface Delivered {
  outcome: Answer | Failure;
  /** Set when the provider, and not the request, is at fault. */
  fault?: Failure;
  /** The gateway's own check of the provider, paid for from the failed call's reservation. */
  probe?: Answer;
}

/** Sends a call, waits out trouble that may pass, and says whose fault a failure is. */
export async function forward(delivery: Delivery): Promise<Delivered> {
  const outcome = await persist(delivery);
  if (delivery.wanted.aborted) return { outcome };
  const failure = outcome.kind === "answer" ? outcome.broken?.event : outcome;
  if (failure?.trouble === "quota") return { outcome, fault: failure };
  if (outcome.kind === "answer") return { outcome };
  if (outcome.trouble === "request" || outcome.trouble === "overflow") return { outcome };

  // An agent can write a request that makes a sound server fail, to void its own attempt or
  // stop everyone's. So the provider is blamed only if it also fails a request of ours.
  const probe = await delivery.clock.during(probeProvider(delivery));
  return probe.kind === "failure" ? { outcome, fault: probe } : { outcome, probe };
}

function send(delivery: Delivery, cap: number | undefined): Promise<Answer | Failure> {
  const { request, route, relay, hideUsage, signal } = delivery;
  const { api, betas } = request;
  const body = outgoingBody(request, route, cap);
  return delivery.upstream.send({ route, api, body, betas, relay, hideUsage, signal });
}

async function persist(delivery: Delivery): Promise<Answer | Failure> {
  const { request, route, patience, wanted } = delivery;
  let { cap } = delivery;
  let excessive: number | undefined;
  const tries = { rate: 0, outage: 0 };
  for (;;) {
    const outcome = await send(delivery, cap);
    if (outcome.kind === "answer") {
      route.excessiveCap = excessive ?? route.excessiveCap;
      return outcome;
    }
    if (cap !== undefined && !request.namesCap && rejectsCap(outcome)) {
      // The model cannot write as much as was reserved, so it is safe without our cap.
      if (outcome.trouble !== "overflow" && !/context/i.test(outcome.message)) excessive = cap;
      cap = undefined;
      continue;
    }
    let delay: number | undefined;
    if (outcome.trouble === "outage") delay = patience.delaysMs[tries.outage++];
    if (outcome.trouble === "rate" && delivery.stalledMs() < patience.rateLimitMs) {
      delay = patience.delaysMs[tries.rate++] ?? patience.delaysMs.at(-1) ?? 1;
    }
    if (delay === undefined) return outcome;
    const cause = outcome.trouble === "rate" ? "limits the rate of calls" : "is down or failing";
    delivery.note(`Waiting: the provider ${route.provider.name} ${cause}`);
    // Jitter keeps attempts that were turned away together from coming back together.
    const pause = Math.max(outcome.retryAfterMs, delay * (1 + Math.random() / 4));
    const asleep = sleep(Math.min(pause, patience.rateLimitMs), null, { signal: wanted });
    await delivery.clock.during(asleep.catch(() => null));
    if (wanted.aborted) return outcome;
  }
}

/** Tries the smallest request there is, on other APIs too: the agent may have picked a wrong one. */
async function probeProvider(delivery: Delivery): Promise<Answer | Failure> {
  const { route, request, upstream, signal } = delivery;
  const cap = Math.min(16, delivery.cap ?? 16);
  const tryApi = (api: Api) => {
    const chat = api === "chat" || api === "messages";
    const prompt = chat ? { messages: [{ role: "user", content: "Hi" }] } : { input: "Hi" };
    const body = outgoingBody({ api, body: { model: route.model, ...prompt } }, route, cap);
    return upstream.send({ route, api, body, signal });
  };
  const first = await tryApi(request.api);
  if (first.kind === "answer" || first.trouble === "quota" || mayPass(first)) return first;
  const others: Api[] =
    route.provider.api === "anthropic" ? ["messages"] : ["chat", "responses", "embeddings"];
  for (const api of others.filter((other) => other !== request.api)) {
    const next = await tryApi(api);
    if (next.kind === "answer") return next;
  }
  return first;
}
