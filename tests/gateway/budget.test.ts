import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Account, Budget } from "../../src/gateway/budget.js";
import type { Session } from "../../src/gateway/session.js";
import { WaitClock } from "../../src/gateway/wait-clock.js";
import { inTurn } from "../support/scripted-model.js";
import { chatApis, gate, rig, user } from "./rig.js";

const greedy = () => ({ text: "Hi", usage: { output: 1e9 }, delayMs: 2 });
const spent = ({ calls }: Session) => calls.reduce((sum, call) => sum + call.costUsd, 0);
const fifty = <T>(make: (index: number) => T) =>
  Promise.all(Array.from({ length: 50 }, (_, index) => make(index)));

describe("an attempt's limits", () => {
  it.each([{ max_tokens: 90 }, { max_tokens: 30, n: 3, stream: true }, {}])(
    "hold under 50 concurrent calls with %o",
    async (body) => {
      const { call, session } = await rig(greedy);
      const replies = await fifty(() => call(body));
      expect(spent(session)).toBeLessThanOrEqual(1);
      expect(spent(session)).toBeGreaterThan(0.95);
      expect(replies.map((reply) => reply.status)).toContain(402);
      expect([session.limit()?.kind, session.fault()]).toEqual(["cost_limit", null]);
    },
  );

  it("hold for any order of reservations and charges", async () => {
    const draws = fc.array(fc.tuple(fc.nat(30), fc.integer({ min: 1, max: 99 }), fc.nat(100)));
    const property = fc.asyncProperty(draws, fc.nat(300), async (calls, ceiling) => {
      const budget = new Budget(ceiling);
      const attempts = [0, 1].map(() => ({ usd: new Account(100), tokens: new Account(Infinity) }));
      const run = async ([base, wanted, percent]: number[], index: number) => {
        const draw = { base, perToken: 1 };
        const room = await budget.reserve({
          accounts: attempts[index % 2],
          usd: draw,
          tokens: draw,
          cap: { wanted, least: 1 },
          clock: new WaitClock(),
          signal: new AbortController().signal,
        });
        if (typeof room === "string") return;
        for (let tick = 0; tick < percent % 7; tick++) await null;
        room.settle({ usd: Math.floor(((base + room.cap) * percent) / 100), tokens: 0 });
      };
      await Promise.all(calls.map(run));
      expect(budget.ceiling.spent).toBeLessThanOrEqual(ceiling);
      for (const { usd } of attempts) expect(usd.spent).toBeLessThanOrEqual(100);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("queue calls behind reservations, and do not refuse or clamp them", async () => {
    const { call, provider, session } = await rig(() => "Hi");
    const replies = await fifty(() => call({ max_tokens: 600 }));
    expect(replies.every((reply) => reply.status === 200)).toBe(true);
    expect(provider.requests.every((request) => request.cap === 600)).toBe(true);
    expect([session.limit(), session.waitedMs()]).toEqual([null, 0]);
  });

  it.each(chatApis)("clamp the cap of %s, and record it", async (api) => {
    const { call, provider, session } = await rig(greedy);
    await call({ [api === "responses" ? "max_output_tokens" : "max_tokens"]: 5000 }, api);
    expect([provider.requests[0].cap, session.calls[0].clampedTo]).toEqual([999, 999]);
    expect(session.limit()?.kind).toBe("cost_limit");
  });

  it("keep Anthropic's thinking budget under a clamped cap", async () => {
    const { call, provider } = await rig(() => "Hi", { usd: 4 });
    await call(
      { max_tokens: 9000, thinking: { type: "enabled", budget_tokens: 8000 } },
      "messages",
    );
    const { body } = provider.requests[0];
    expect(body).toMatchObject({ max_tokens: 3999, thinking: { budget_tokens: 1999 } });
  });

  it("count tokens, of a free model too", async () => {
    const { call, session } = await rig(greedy, { tokens: 2000 });
    await fifty(() => call({ model: "free", max_tokens: 300 }));
    const used = session.calls.reduce((sum, { usage }) => sum + usage.input + usage.output, 0);
    expect(used).toBeLessThanOrEqual(2000);
    expect(used).toBeGreaterThan(1700);
    expect(session.limit()?.kind).toBe("token_limit");
  });

  it("allow for images and for a stored conversation", async () => {
    const { call, provider } = await rig(() => ({ text: "Hi", usage: { input: 100_000 } }));
    const image = { type: "input_image", image_url: "data:image/png;base64,AAAA" };
    await call({ input: [user([image])] }, "responses");
    await call({ previous_response_id: "resp_0" }, "responses");
    // Reserved at the price of a cache write: 20,000 tokens, and then 100,000 from $0.895.
    expect(provider.requests.map((request) => request.cap)).toEqual([959, 694]);
  });

  it("measure a longer conversation from the provider's count of its start", async () => {
    const { call } = await rig(() => ({ usage: { input: 2500 } }), { tokens: 11_000 });
    const long = user("word ".repeat(2000));
    expect((await call({ messages: [long] })).status).toBe(200);
    expect((await call({ messages: [long, user("More")] })).status).toBe(200);
    expect((await call({ messages: [user("Other"), long] })).status).toBe(402);
  });
});

describe("the cap that is sent", () => {
  it.each([
    ["m", { max_completion_tokens: 7 }, { max_tokens: 7 }],
    ["o3", { max_tokens: 7 }, { max_completion_tokens: 7 }],
    ["gpt-4o", {}, { max_tokens: 16_384 }],
    ["free", {}, {}],
  ])("to %s for %o is %o", async (model, asked, sent) => {
    const { call, provider, session } = await rig(() => "Hi", { models: [model] });
    await call({ model, ...asked });
    expect(provider.requests[0].body).toEqual({ model, messages: [user("Hello")], ...sent });
    expect(session.calls[0].clampedTo).toBeUndefined();
  });

  it("is dropped once the model calls it too large, unless the budget is lower", async () => {
    const error = { message: "max_tokens is too large. This model supports at most 500." };
    const { call, open, provider } = await rig(({ cap = 0 }) => (cap > 500 ? { error } : "Hi"));
    expect((await call()).status).toBe(200);
    await open({ usd: 2 }).call();
    await open({ usd: 0.1 }).call();
    expect(provider.requests.map(({ cap }) => cap)).toEqual([999, undefined, undefined, 99]);
  });
});

describe("the ceiling", () => {
  it("holds across attempts, and is a fault and not their limit", async () => {
    const { open, gateway } = await rig(greedy, {}, { ceilingUsd: 0.5 });
    const attempts = await fifty(() => open());
    await Promise.all(attempts.map(({ call }) => call({ max_tokens: 90 })));
    const sessions = attempts.map(({ session }) => session);
    expect(sessions.reduce((sum, session) => sum + spent(session), 0)).toBeLessThanOrEqual(0.5);
    expect(sessions.filter((session) => session.fault()?.kind === "ceiling")).toHaveLength(45);
    expect(sessions.every((session) => session.limit() === null)).toBe(true);
    expect(gateway.halted()?.kind).toBe("ceiling");
  });

  it("is no fault while replies end by themselves", async () => {
    const { call, session, gateway } = await rig(() => "Hi", {}, { ceilingUsd: 0.5 });
    expect((await call()).status).toBe(200);
    expect([session.fault(), gateway.halted()]).toEqual([null, null]);
  });

  it("cannot be tripped by a call that the attempt could not afford", async () => {
    const { call, session, gateway } = await rig(() => "Hi", {}, { ceilingUsd: 0.5 });
    expect((await call({ n: 1000 })).status).toBe(402);
    expect([session.limit()?.kind, gateway.halted()]).toEqual(["cost_limit", null]);
  });

  it("stops the clock of an attempt that waits behind another", async () => {
    const held = gate();
    const script = () => held.opened.then(() => "Hi");
    const { call, open, provider } = await rig(script, {}, { ceilingUsd: 1.5 });
    const first = call();
    await expect.poll(() => provider.requests.length, { interval: 2 }).toBeGreaterThan(0);
    const other = open();
    const second = other.call();
    await expect.poll(() => other.session.waitedMs(), { interval: 2 }).toBeGreaterThan(0);
    held.open();
    expect([(await first).status, (await second).status]).toEqual([200, 200]);
  });
});

describe.each(chatApis)("charges for %s", (api) => {
  it.each([false, true])("count each token once (stream: %s)", async (stream) => {
    const usage = { input: 100, cached: 40, cacheWrite: 10, output: 20, reasoning: 15 };
    const { call, session } = await rig(() => ({ text: "Hi", usage }));
    await call({ stream }, api);
    expect(session.calls[0].usage).toMatchObject({ input: 100, cached: 40, output: 20 });
    expect(session.calls[0].costUsd).toBeCloseTo((50 + 40 * 0.5 + 10 * 2 + 20 * 1000) / 1e6, 12);
  });

  it("cover a reply with no usage, and a broken stream", async () => {
    const text = "x".repeat(200);
    const breakAfter = { chat: 2, responses: 4, messages: 3 }[api];
    const { call, session } = await rig(inTurn({ text, usage: null }, { text, breakAfter }, "Hi"));
    await call({}, api);
    expect((await call({ stream: true }, api)).text).toBe("broken");
    expect(session.calls).toMatchObject([
      { estimated: true, usage: { output: 200 } },
      { estimated: true, interrupted: true, usage: { output: 100 } },
    ]);
    expect(session.calls[1].costUsd).toBeGreaterThan(0.1);
  });
});

describe("a call that is left", () => {
  it("by the agent is read to its end and charged in full", async () => {
    const held = gate();
    const script = () => ({ text: "Hi", usage: { output: 700 }, pause: held.opened });
    const { post, call, session } = await rig(script);
    await (await post({ stream: true })).body?.cancel();
    await call("{");
    held.open();
    await expect.poll(() => session.calls.length, { interval: 2 }).toBeGreaterThan(0);
    expect(session.calls[0].usage.output).toBe(700);
  });

  it("by the attempt's end is charged, and its worst case stays on the ceiling", async () => {
    const script = () => ({ text: "Hi", pause: gate().opened });
    const { post, session, open } = await rig(script, {}, { ceilingUsd: 1.2 });
    await post({ stream: true });
    await session.close();
    expect(session.calls).toMatchObject([{ estimated: true, interrupted: true }]);
    expect([spent(session) > 0, session.fault()]).toEqual([true, null]);
    const next = open();
    await next.call();
    expect(next.session.calls[0].clampedTo).toBe(200);
  });
});
