import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacuna, startLacuna } from "../support/cli.js";
import { ridgeProject, writeFiles } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";
import type { Script } from "../support/scripted-model.js";
import { call, finish, modelFor, oneProblem, solve, solved, together, toolResults } from "./rig.js";

const key = "sk-real-0123456789abcdef";
const loop = "kind: loop\nmodel: gpt-4o\n";
const quota = {
  status: 429,
  error: { message: `No credit for ${key}`, type: "insufficient_quota" },
};

async function project(agent: string, script: Script, files = {}) {
  const model = await modelFor(script);
  const root = ridgeProject({ ...oneProblem, "agents/a/agent.yml": agent, ...files });
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: key };
  const args = ["run", "--agent", "a", "--jobs", "1", "--attempts"];
  return {
    root,
    requests: model.requests,
    run: (...rest: string[]) => lacuna(root, [...args, ...rest], env),
    keyless: (...rest: string[]) =>
      lacuna(root, [...args, ...rest], { ...env, OPENAI_API_KEY: undefined }),
  };
}

function everythingIn(folder: string): string {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");
}

const kinds = ({ attempts }: { attempts: { outcome: string; signature?: { kind: string } }[] }) =>
  attempts.map(({ outcome, signature }) => [outcome, signature?.kind].join(" ").trim());

test("a dry run needs no key and no sandbox, writes nothing, and counts retries and judges", async () => {
  const root = ridgeProject({
    "agents/a/agent.yml": "kind: loop\nverifiers: { judge: {} }\nsweep: { model: [gpt-4o, free] }",
    "lacuna.yml": "prices: { free: { input: 0, output: 0 } }",
  });
  const args = ["run", "--agent", "a", "noop", "--dry-run"];
  const { json } = await lacuna(root, args, { LACUNA_SANDBOX: "none" });
  expect(json.plan.attempts).toHaveLength(30);
  expect(json.estimate).toMatchObject({ toRun: 30, toSelect: 4, limitsUsd: 10.5, mostUsd: 11.5 });
  expect(existsSync(join(root, "lacuna-results"))).toBe(false);

  writeFiles(root, { "lacuna.yml": "ceilings: { evaluationUsd: 7 }" });
  const [capped, unpriced] = await Promise.all([
    startLacuna(root, ["run", "--agent", "a@model=gpt-4o", "--dry-run"]),
    lacuna(root, args),
  ]);
  expect(capped.stdout).toMatch(/10 to run. It can cost at most \$7[\s\S]*will be missing/);
  expect(unpriced).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("prices.free") });
});

describe.skipIf(lacks("bubblewrap"))("a run that calls a model", () => {
  test("stops at an empty quota, goes on later, and leaves the key nowhere", async () => {
    let funded = false;
    const look = call("shell", {
      command: "env; cat /proc/[0-9]*/{environ,cmdline} | tr '\\0' ' '",
    });
    const { root, run, requests } = await project(loop, (request) => {
      if (toolResults(request).length === 0) return { ...look, text: `Your key is ${key}` };
      return funded ? together(solve, finish) : quota;
    });
    const stopped = await run("3");
    expect(stopped.exitCode).toBe(1);
    expect(kinds(stopped.json)).toEqual(Array(3).fill("error provider"));
    expect(requests).toHaveLength(2);

    funded = true;
    const resumed = await run("3");
    expect(kinds(resumed.json)).toEqual(Array(3).fill("pass"));
    const [retried, untroubled] = resumed.json.attempts;
    expect(retried).toMatchObject({ costUsd: untroubled.costUsd, tokens: untroubled.tokens });
    expect([retried.lostUsd, untroubled.lostUsd]).toEqual([0.000075, undefined]);
    const first = join(root, "lacuna-results/attempts", resumed.json.attempts[0].key);
    expect(readFileSync(join(first, "calls.1.jsonl"), "utf8")).toContain("provider_fault");
    expect(readFileSync(join(first, "calls.jsonl"), "utf8")).not.toContain("provider_fault");

    expect(requests[0]?.headers.authorization).toBe(`Bearer ${key}`);
    expect(toolResults(requests[1])[0]).toContain("SEED=");
    const seen = [everythingIn(root), stopped, resumed, requests.map(({ body }) => body)];
    expect(JSON.stringify(seen)).not.toContain(key);
  });

  test("spends no more than its dry run says, however often attempts start again", async () => {
    // Each try pays for one long reply, and then loses the provider.
    const costly = { ...call("shell", { command: "true" }), usage: { input: 0, output: 9000 } };
    const { run, requests } = await project(`${loop}limits: { usd: 0.15 }`, (request) =>
      toolResults(request).length === 0 ? costly : { breakAfter: 1 },
    );
    const { mostUsd } = (await run("2", "--dry-run")).json.estimate;
    const { json } = await run("2");
    const paidFor = requests.filter((it) => toolResults(it).length === 0);
    const billed = paidFor.reduce((sum, { cap = 0 }) => sum + Math.min(cap, 9000) / 100_000, 0);
    expect(mostUsd).toBe(0.45);
    expect(paidFor.length).toBeGreaterThan(2);
    expect(billed).toBeLessThanOrEqual(mostUsd);
    expect(json.attempts).toMatchObject([{ outcome: "error" }, { outcome: "error" }]);
  });

  test("gives a command agent a throwaway key in place of the real one", async () => {
    const look = "env; cat /proc/[0-9]*/environ | tr -d '\\\\0'";
    const { root, run } = await project(`kind: command\nmodel: gpt-4o\nrun: "${look}"`, () => "");
    await run("1");
    expect(everythingIn(root)).toContain("OPENAI_API_KEY=sk-lacuna-");
    expect(everythingIn(root)).not.toContain(key);
  });

  test("reaches the ceiling as missing coverage, counting what earlier runs spent", async () => {
    const costly = { ...together(solve, finish), usage: { input: 10, output: 10_000 } };
    const { run, keyless, requests } = await project(loop, () => costly, {
      "lacuna.yml": "ceilings: { evaluationUsd: 0.205 }",
    });
    expect(kinds((await run("1")).json)).toEqual(["pass"]);
    expect((await keyless("4", "--dry-run")).json.estimate).toMatchObject({
      done: 1,
      toRun: 3,
      mostUsd: 0.104975,
    });
    const { exitCode, json } = await run("4");
    expect(exitCode).toBe(1);
    expect(kinds(json).slice(2)).toEqual(["error ceiling", "error ceiling"]);
    expect(kinds(json)).not.toContainEqual(expect.stringContaining("fail"));
    expect(requests).toHaveLength(2);
  });

  test("is replayed with no key and at no cost, though its commands print other things", async () => {
    const clock = call("shell", { command: "date +%N" });
    const wrong = call("write_file", {
      path: "model.py",
      content: solved.replace("2 * dot", "dot"),
    });
    const costly = { ...together(wrong, clock), usage: { output: 99_999 } };
    const replies = [clock, together(solve, finish)];
    let judging = false;
    const { run, keyless, requests } = await project(
      `${loop}limits: { usd: 0.1 }\nverifiers: { judge: {} }`,
      ({ index, body }) =>
        body.tools ? (replies[index] ?? costly) : judging ? "Choice: 1" : quota,
    );
    const unjudged = await run("2", "--out", "live");
    expect(unjudged).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("1 choice unmade"),
    });
    judging = true;
    const live = await run("2", "--out", "live");
    expect(kinds(live.json)).toEqual(["pass", "fail cost_limit"]);
    const paid = requests.length;

    const [again, itself, other] = await Promise.all([
      keyless("2", "--replay", "live"),
      keyless("2", "--replay", "live", "--out", "live"),
      keyless("2", "--replay", "agents"),
    ]);
    expect(again.exitCode).toBe(0);
    expect(kinds(again.json)).toEqual(kinds(live.json));
    expect(again.json.attempts).toMatchObject([{ costUsd: 0 }, { costUsd: 0 }]);
    const [judged] = live.json.summary.agents[0].verifiers;
    expect(again.json.summary.agents[0].verifiers).toEqual([{ ...judged, costUsd: 0 }]);
    expect(requests).toHaveLength(paid);
    expect(itself).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("another --out") });
    expect(other).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("no attempt by a"),
    });
  });
});
