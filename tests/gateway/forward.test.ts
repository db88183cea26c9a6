import { describe, expect, it, vi } from "vitest";
import { inTurn, type ScriptedReply } from "../support/scripted-model.js";
import { rig, user } from "./rig.js";

const limited = { status: 429, error: { message: "Slow down", code: "rate_limit_exceeded" } };

describe("trouble that passes", () => {
  it("is waited out for as long as the provider asks, off the agent's clock", async () => {
    const asking = { ...limited, headers: { "retry-after-ms": "60" } };
    const { call, session } = await rig(inTurn(asking, limited, limited, limited, "Hi"));
    const reply = call();
    await expect.poll(() => session.waitedMs(), { interval: 2 }).toBeGreaterThan(0);
    expect((await reply).status).toBe(200);
    expect(session.waitedMs()).toBeGreaterThan(55);
    expect([session.calls.length, session.fault()]).toEqual([1, null]);
  });

  it("is told to the user, once for each cause", async () => {
    const progress = vi.fn();
    const { call } = await rig(inTurn(limited, limited, { status: 503 }, "Hi"), {}, { progress });
    await call();
    expect(progress.mock.calls.flat()).toEqual([
      "Waiting: the provider openai limits the rate of calls",
      "Waiting: the provider openai is down or failing",
    ]);
  });

  it.each([false, true])("is retried when it comes inside a 200 (stream: %s)", async (stream) => {
    const { call } = await rig(
      inTurn({ status: 200, error: { message: "Down", code: 502 } }, "Hi"),
    );
    expect(await call({ stream })).toMatchObject({ text: expect.stringContaining("assistant") });
  });

  it.each([false, true])("is a fault if it broke the last reply (stream: %s)", async (stream) => {
    const { call, session, gateway } = await rig(inTurn({ text: "Hi", breakAfter: 2 }, "Hi"));
    await call({ stream });
    expect([session.fault()?.kind, gateway.halted()]).toEqual(["provider", null]);
    await call();
    expect(session.fault()).toBeNull();
  });
});

describe("the provider's faults", () => {
  it("being too busy for the last call is one, though a smaller call gets through", async () => {
    const { call, session, gateway } = await rig(({ body }) =>
      body.seed ? { status: 529 } : "Hi",
    );
    await call({ seed: 1 });
    expect([session.fault()?.kind, gateway.halted()]).toEqual(["provider", null]);
  });

  it.each<[string, ScriptedReply]>([
    ["an outage", { status: 503 }],
    ["a bad key", { status: 401 }],
    ["an empty quota", { status: 429, error: { message: "", type: "insufficient_quota" } }],
    ["no credit", { status: 402 }],
    ["no credit at Anthropic", { error: { message: "Your credit balance is too low to go on" } }],
    ["a rate limit with no end", limited],
  ])("%s halts the gateway", async (_, reply) => {
    const patience = { delaysMs: [1], rateLimitMs: 10 };
    const { client, session, gateway, open, provider } = await rig(() => reply, {}, { patience });
    const asked = client.chat.completions.create({ model: "m", messages: [user("Hi")] });
    await expect(asked).rejects.toMatchObject({ status: 503, code: "provider_fault" });
    expect([session.fault()?.kind, gateway.halted()?.kind]).toEqual(["provider", "provider"]);
    expect(session.calls).toMatchObject([{ costUsd: 0 }]);

    const before = provider.requests.length;
    const next = open();
    await next.call();
    expect([next.session.fault()?.kind, provider.requests.length]).toEqual(["provider", before]);
  });

  it("a server that has stopped halts the gateway", async () => {
    const { call, provider, gateway } = await rig(() => "Hi");
    await provider.close();
    await call();
    expect(gateway.halted()?.evidence).toContain("ECONNREFUSED");
  });

  it("a missing model is an error only for an attempt that has had no reply", async () => {
    const { call, open, session, gateway } = await rig(({ body }) =>
      body.model === "free" ? { status: 404 } : "Hi",
    );
    await call();
    await call({ model: "free" });
    const fresh = open();
    await fresh.call({ model: "free" });
    expect(fresh.session.fault()?.kind).toBe("provider");
    expect([session.fault(), gateway.halted()]).toEqual([null, null]);
  });
});

describe("the agent's own mistakes are no fault", () => {
  it.each<[string, ScriptedReply]>([
    ["a bad request", { status: 400 }],
    ["a request that crashes the server", { status: 500 }],
    ["a forbidden request", { status: 403 }],
    ["an echo of a quota's words", { error: { message: "Bad value: insufficient_quota" } }],
  ])("%s", async (_, reply) => {
    const { call, session, gateway } = await rig(({ body }) => (body.seed ? reply : "Hi"));
    const { status, headers } = await call({ seed: 1 });
    expect(status).toBe(reply.status ?? 400);
    expect(headers.get("x-should-retry")).toBe(String(status === 500));
    expect([session.fault(), session.limit(), gateway.halted()]).toEqual([null, null, null]);
  });

  it("an API that the server lacks", async () => {
    const { call, session } = await rig(({ api }) => (api === "chat" ? "Hi" : { status: 501 }));
    expect([(await call({}, "embeddings")).status, session.fault()]).toEqual([501, null]);
  });

  it.each<ScriptedReply>([
    { error: { message: "Too long", code: "context_length_exceeded" } },
    { error: { message: "This model's maximum context length is 4096 tokens." } },
    { error: { message: "Too long", code: 400, type: "exceed_context_size_error" } },
    { error: { message: "prompt is too long: 250000 tokens > 200000 maximum" } },
    { status: 429, error: { message: "Request too large for gpt-4o on tokens per min" } },
  ])("a context overflow: $error.message", async (reply) => {
    const { call, session } = await rig(() => reply);
    expect((await call()).text).toContain(reply.error?.message);
    expect([session.limit()?.kind, session.fault()]).toEqual(["context_overflow", null]);
  });
});
