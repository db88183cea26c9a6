import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { Account, type Budget, type Reservation } from "./budget.js";
import { CallRecord, replayer } from "./call-record.js";
import { type Charge, chargeFor, noCharge } from "./charge.js";
import { type Delivered, forward, type Patience } from "./forward.js";
import { asObject, type Json } from "./loose-json.js";
import type { Route } from "./models.js";
import { worstRates } from "./prices.js";
import { type Prompt, Prompts } from "./prompts.js";
import { Refusal } from "./refusal.js";
import { Reply } from "./reply.js";
import { type Request, vetRequest } from "./request.js";
import { type EventStream, type WholeReply, wholeReply } from "./respond.js";
import type { Api, Booking, Grant, ModelCall } from "./session.js";
import { failureOf, mayPass } from "./trouble.js";
import type { Upstream } from "./upstream.js";
import { type Halts, Verdict } from "./verdict.js";
import { WaitClock } from "./wait-clock.js";

/** What the sessions of one gateway share. */
export interface Services {
  budget: Budget;
  upstream: Upstream;
  patience: Patience;
  route(model: string): Route | string[];
  halts: Halts;
  note(message: string): void;
}

/** A call as it arrives, for a model that the grant allows. */
export interface Incoming {
  api: Api;
  body: Json;
  betas: string;
  stream: EventStream;
  wanted: AbortSignal;
}

type Result = Omit<ModelCall, "api" | "model" | "request" | "startedAt">;

/** A call that has been admitted. */
interface Sent {
  incoming: Incoming;
  route: Route;
  request: Request;
  prompt: Prompt;
  reservation: Reservation;
  booking: Booking;
  at: Date;
}

/** Takes one attempt's calls from request to record: reserve, forward, charge, reply. */
export class Meter {
  readonly record = new CallRecord();
  readonly clock = new WaitClock();
  readonly verdict: Verdict;
  private readonly prompts = new Prompts();
  private readonly accounts: { usd: Account; tokens: Account };
  private readonly replay: ReturnType<typeof replayer> | undefined;
  private waitedAtAnswer = 0;

  constructor(
    private readonly grant: Grant,
    private readonly services: Services,
    private readonly closing: AbortSignal,
  ) {
    setMaxListeners(0, closing);
    this.accounts = { usd: new Account(grant.usd), tokens: new Account(grant.tokens ?? Infinity) };
    this.verdict = new Verdict(grant, services.halts);
    this.replay = grant.replay && replayer(grant.replay);
  }

  /** Returns the reply, or null once it has been streamed. */
  async call(incoming: Incoming): Promise<WholeReply | null> {
    if (this.record.full) {
      throw this.verdict.limited("resource_limit", "The record of model calls is full.");
    }
    const recorded = this.recorded(incoming);
    if (recorded) return this.playBack(incoming, recorded);
    const route = this.services.route(String(incoming.body.model));
    if (Array.isArray(route)) throw this.verdict.faulted(route.join(" "));
    const request = { ...vetRequest(incoming.api, incoming.body, route), betas: incoming.betas };
    const prompt = this.prompts.measure(incoming.api, incoming.body);

    const at = new Date();
    const rates = worstRates(route.price, prompt.bound, prompt.hourCache, at);
    const wanted = request.cap ?? route.excessiveCap ?? route.maxOutput;
    const reservation = await this.services.budget.reserve({
      accounts: this.accounts,
      usd: { base: rates.base, perToken: rates.perToken * request.choices },
      tokens: { base: prompt.bound, perToken: request.choices },
      cap: { wanted, least: Math.min(request.leastCap, wanted) },
      clock: this.clock,
      signal: incoming.wanted,
    });
    if (typeof reservation === "string") throw this.verdict.reached(reservation);
    const booking = {
      id: randomUUID(),
      model: String(incoming.body.model),
      mostUsd: reservation.usd,
    };
    try {
      const halt = this.services.halts.get(route.provider.name);
      if (halt) throw this.verdict.faulted(halt.evidence);
      this.verdict.keeping(() => this.grant.book?.(booking));
      if (booking.mostUsd > 0) {
        await this.grant.flushBooks?.().catch((error) => this.verdict.unkept(error));
      }
    } catch (refusal) {
      reservation.settle({ usd: 0, tokens: 0 });
      throw refusal;
    }
    const free = rates.base + rates.perToken === 0 && this.grant.tokens === undefined;
    try {
      const uncapped = !request.cap && !reservation.clampedBy && (free || route.excessiveCap);
      const delivered = await forward({
        ...this.services,
        route,
        request,
        cap: uncapped ? undefined : reservation.cap,
        relay: incoming.stream.send,
        hideUsage: request.api === "chat" && !asObject(request.body.stream_options).include_usage,
        // A paid call is read to its end even if the agent hangs up: the end says what it cost.
        signal: free ? incoming.wanted : this.closing,
        wanted: incoming.wanted,
        clock: this.clock,
        stalledMs: () => this.clock.ms - this.waitedAtAnswer,
      });
      return this.conclude(
        { incoming, route, request, prompt, reservation, booking, at },
        delivered,
      );
    } finally {
      // This counts only if an exception kept the call from being settled.
      reservation.settle({ usd: 0, tokens: 0, unbounded: true });
    }
  }

  private conclude(call: Sent, delivered: Delivered): WholeReply | null {
    const { incoming, route, reservation } = call;
    const { outcome } = delivered;
    const charged = this.settle(call, delivered);
    const blamed = this.verdict.note(route, delivered, incoming.wanted.aborted);
    const broken = outcome.kind === "answer" ? outcome.broken : undefined;
    if (outcome.kind === "answer" && !broken) {
      this.waitedAtAnswer = this.clock.ms;
      call.prompt.counted(charged.tokens, outcome.reply);
      const { clampedBy } = reservation;
      if (outcome.reply.cutOff && clampedBy) this.verdict.reached(clampedBy);
    }

    const streamed = outcome.kind === "answer" && outcome.streamed;
    let sent = { status: outcome.kind === "answer" ? 200 : outcome.status, body: outcome.text };
    if (blamed && !streamed) sent = blamed;
    else if (broken && !streamed) {
      sent = new Refusal(502, "broken_reply", `The reply broke off: ${broken.reason}`);
    } else if (outcome.kind === "failure" && outcome.trouble === "denied") {
      sent = new Refusal(403, "denied", "The provider denied this request.");
    }
    const { input, cached, output, reasoning } = charged.tokens;
    const passing = Boolean(broken) || (outcome.kind === "failure" && mayPass(outcome));
    this.finish(incoming, call.at, {
      status: sent.status,
      response: sent.body,
      streamed,
      usage: { input, cached, output, reasoning },
      costUsd: charged.usd,
      ...(reservation.clampedBy && { clampedTo: reservation.cap }),
      ...(charged.estimated && { estimated: true }),
      ...((blamed || passing) && { interrupted: true }),
      ...(broken && !blamed && this.closing.aborted && { abandoned: true }),
    });

    if (!streamed) return wholeReply(sent.status, sent.body, passing && !blamed);
    if (broken && !broken.event) incoming.stream.cut();
    else {
      incoming.stream.send(outcome.held);
      incoming.stream.end();
    }
    return null;
  }

  private settle(call: Sent, delivered: Delivered): Charge {
    const { route, request, prompt, reservation, booking, at } = call;
    const { outcome, probe } = delivered;
    const most = { input: prompt.bound, output: reservation.cap * request.choices };
    const answer = outcome.kind === "answer" ? outcome : probe;
    const charged = answer ? chargeFor(answer, most, route.price, at) : noCharge;
    const {
      usd,
      tokens: { input, output },
    } = charged;
    const unbounded = Boolean(answer?.broken);
    const mostUsd = reservation.settle({ usd, tokens: input + output, unbounded });
    const settled = { ...booking, mostUsd, charge: { usd, input, output } };
    this.verdict.keeping(() => this.grant.book?.(settled));
    return charged;
  }

  private recorded(incoming: Incoming): ModelCall | undefined {
    const recorded = this.replay?.(incoming.api, incoming.body);
    if (!recorded && this.grant.replay?.onMiss === "refuse") {
      throw new Refusal(400, "replay_miss", "The record holds no reply to this request.");
    }
    if (!recorded && this.grant.replay?.onMiss === "next") {
      const { ending } = this.grant.replay;
      if (!ending)
        throw this.verdict.faulted("The replay asked for more replies than were recorded.");
      this.verdict.limit = ending;
      throw new Refusal(402, ending.kind, ending.evidence);
    }
    return recorded;
  }

  private playBack(incoming: Incoming, recorded: ModelCall): WholeReply | null {
    const { status, response, streamed } = recorded;
    if (status !== 200) this.verdict.noteRefused(failureOf(status, response));
    else this.verdict.noteAnswered();
    if (incoming.api === "responses") this.prompts.stored(Reply.of(recorded), recorded.usage);
    this.finish(incoming, new Date(), { ...recorded, costUsd: 0, replayed: true });
    if (!streamed) return wholeReply(status, response);
    incoming.stream.send(response);
    incoming.stream.end();
    return null;
  }

  private finish({ api, body }: Incoming, at: Date, result: Result): void {
    const model = String(body.model);
    const call = { ...result, api, model, request: body, startedAt: at.toISOString() };
    this.record.add(call);
    this.verdict.keeping(() => this.grant.onCall?.(call));
  }
}
