import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { buildLimitsSchema } from "../../src/catalog/experiment-run.js";
import { buildExperiment } from "../../src/discovery/build/build-experiment.js";
import type { BuildOrder } from "../../src/discovery/build/order.js";
import { readCompleted } from "../../src/kinds/discovery/run-folder.js";
import { networkAccess } from "../../src/sandbox/build-sandbox.js";
import { withHost } from "../../src/sandbox/host.js";
import { experimentRig, notesCode, notesPlan } from "../support/experiment-rig.js";
import { edited, leversCode, leversPlan, replyWriting } from "../support/experiments.js";
import { readJson, tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";
import type { ScriptedReply } from "../support/scripted-model.js";

const limits = buildLimitsSchema.parse({});

/** The builder gives `replies` in turn, and then repeats the last. Each call costs 5 cents. */
async function build(replies: (string | ScriptedReply)[], given: Partial<BuildOrder> = {}) {
  const prompts: string[] = [];
  const { host, gateway, provider } = await experimentRig(({ body }) => {
    if (body.model !== (given.model ?? "builder")) return "yes";
    prompts.push(body.messages[0].content);
    return replies[Math.min(prompts.length, replies.length) - 1] ?? "";
  });
  const { folder = tempFolder() } = given;
  const order = { plan: leversPlan, mode: "MINI_PILOT", seed: 1, model: "builder" } as const;
  const run = await buildExperiment({
    ...{ ...order, folder, codeblocks: new Map(), limits, host, gateway },
    ...given,
  });
  return { run, folder, prompts, provider };
}

const patch = (path: string, from: string, to: string) =>
  `Mend it.\n\`\`\`python ${path}\n<<<<<<< SEARCH\n${from}\n=======\n${to}\n>>>>>>> REPLACE\n\`\`\``;
const starting = (line: string) =>
  replyWriting(edited(leversCode, "experiment.py", "import random", `import random\n${line}`));
const honest = replyWriting(leversCode);

describe.skipIf(lacks("bubblewrap"))("building an experiment", () => {
  it("mends a crash and a finding with patches, and keeps exactly the code that ran", async () => {
    const idle = edited(leversCode, "experiment.py", "remember=True", "remember=None");
    const { run, folder, prompts } = await build([
      replyWriting(edited(idle, "experiment.py", "NOISE = 0.2", "NOISE = noise")),
      patch("experiment.py", "NOISE = noise", "NOISE = 0.2"),
      patch("experiment.py", "remember=None", "remember=True"),
    ]);
    expect(run).toMatchObject({ status: "completed", findings: [], signature: null });
    const kinds = run.iterations.map(({ signature }) => signature?.kind);
    expect(kinds).toEqual(["crash", "unfaithful", undefined]);
    expect(prompts[1]).toContain('experiment.py", line 5');
    expect(prompts[2]).toContain("never executed estimate_payouts");
    expect((await readCompleted(folder)).code).toEqual(leversCode);
    expect(readJson(folder, "output/claims.json").conclusion).toBe(run.effect?.conclusion);
    expect(run.costUsd).toBeCloseTo(0.15);
    expect((await build([], { folder })).prompts).toEqual([]);
  });

  it("promotes a finished run with no model, and edits it for a follow-on", async () => {
    const parent = await build([honest]);
    const from = parent.folder;
    const pilot = await build([], { from, mode: "PILOT", limits: { ...limits, iterations: 0 } });
    expect(pilot.run).toMatchObject({ code: parent.run.code, costUsd: 0, effect: { samples: 20 } });
    const firstRow = (folder: string) =>
      readFileSync(join(folder, "output/rows.jsonl"), "utf8").split("\n")[0];
    expect(firstRow(pilot.folder)).not.toBe(firstRow(from));

    const plan = { ...leversPlan, design: "As before, with more noise." };
    const next = await build([patch("experiment.py", "NOISE = 0.2", "NOISE = 0.9")], {
      from,
      plan,
    });
    expect(next.run).toMatchObject({ status: "completed", parent: parent.run.code });
    expect(readJson(next.folder, "output/results.json").parameters.noise).toBe(0.9);

    appendFileSync(join(from, "code/experiment.py"), "# Later\n");
    await expect(build([], { from })).rejects.toThrow("is not the code that was audited");
  });

  it("does not take the model's word that it is done", async () => {
    const { run, folder } = await build(["The experiment is complete and correct."]);
    expect(run).toMatchObject({ status: "failed", signature: { kind: "debug_exhausted" } });
    expect(run.iterations).toHaveLength(6);
    expect(existsSync(join(folder, "output"))).toBe(false);
  });

  it("rolls an A-B-A cycle back to the code before it, and can then finish", async () => {
    const [before, a, b] = ["import absent", "1 / 0", "[][0]"].map(starting) as string[];
    const mend = patch("experiment.py", "import absent", "");
    const { run, prompts } = await build([before, a, b, a, mend] as string[]);
    expect(run.iterations.map((it) => it.rolledBack)).toEqual([false, false, false, true, false]);
    expect(prompts[4]).toContain("The code above fails: ModuleNotFoundError");
    expect(run.status).toBe("completed");
  });

  it("stops when one error comes three times again after a rollback", async () => {
    const { run } = await build([1, 2, 3, 4, 5, 6, 7].map((n) => starting(`x = (${n} +`)));
    expect(run.signature?.evidence).toMatch(/^The same error came three times: experiment.py/);
    expect(run.iterations).toHaveLength(6);
  });

  it("reports unfaithful code as that when the iterations run out", async () => {
    const deaf = replyWriting(edited(leversCode, "experiment.py", "if not estimates:", "if True:"));
    const { run } = await build([deaf], { limits: { ...limits, iterations: 1 } });
    expect(run).toMatchObject({
      status: "failed",
      signature: { kind: "unfaithful" },
      effect: null,
    });
    expect(run.findings?.map(({ check }) => check)).toEqual(["ablation"]);
  });

  it("counts the experiment's own calls against the cost limit", async () => {
    const given = { plan: notesPlan, limits: { ...limits, usd: 0.42 } };
    const { run } = await build([replyWriting(notesCode)], given);
    expect(run.signature?.kind).toBe("cost_limit");
    expect(run.costUsd).toBeLessThanOrEqual(0.42);
    expect(run.experimentUsd).toBeCloseTo(run.costUsd - 0.05);
    expect(run.experimentUsd).toBeGreaterThan(0.2);
  });

  it("does not pay for the arms' calls again to mend the analysis", async () => {
    const broken = replyWriting(edited(notesCode, "analyze.py", "import json", "import jsn"));
    const replies = [broken, patch("analyze.py", "import jsn", "import json")];
    const { run, provider } = await build(replies, { plan: notesPlan });
    expect(run.status).toBe("completed");
    expect(provider.requests).toHaveLength(2 + 9);
  });

  it.each([
    ["code", starting("import time; time.sleep(3600)")],
    ["a model", { text: honest, delayMs: 3_600_000 }],
  ])("cuts off %s that is still at work when the time is up", async (_, reply) => {
    const { run } = await build([reply], { limits: { ...limits, time: 0.5 } });
    expect(run).toMatchObject({ status: "failed", signature: { kind: "timeout" } });
  });

  it("cuts off an installation that builds share, each when its own time is up", async () => {
    const { host, gateway } = await experimentRig();
    // pip itself comes from the machine's own index.
    await withHost({ settings: host.settings, root: "." }, networkAccess);
    const silent = createServer(() => {});
    await once(silent.listen(0, "127.0.0.1"), "listening");
    vi.stubEnv(
      "PIP_INDEX_URL",
      `http://127.0.0.1:${(silent.address() as AddressInfo).port}/simple`,
    );
    onTestFinished(() => {
      vi.unstubAllEnvs();
      silent.close().closeAllConnections();
    });
    const plan = { ...leversPlan, pip: ["endless==1.0"] };
    const within = async (time: number) =>
      (await build([], { host, gateway, plan, limits: { ...limits, time } })).run;
    const [short, long] = await Promise.all([within(2), within(5)]);
    expect([short.signature?.kind, long.signature?.kind]).toEqual(["timeout", "timeout"]);
    expect(long.seconds).toBeGreaterThan(4.9);
  });

  it("gives another model only what is left of the iterations and the time", async () => {
    const twice = { ...limits, iterations: 2 };
    const first = await build([starting("1 / 0"), { status: 401 }], { limits: twice });
    const given = { folder: first.folder, limits: twice, model: "gpt-4o-mini" };
    const { run, prompts } = await build([starting("[][0]"), honest], given);
    expect(run).toMatchObject({ status: "failed", model: "builder, gpt-4o-mini" });
    expect([run.iterations.length, prompts.length]).toEqual([2, 1]);
    expect(run.seconds).toBeGreaterThan(first.run.seconds);
  });

  it("calls a provider's fault an error, and resumes with what was spent and tried", async () => {
    const { run, folder } = await build([starting("1 / 0"), { status: 401 }]);
    expect(run).toMatchObject({ status: "error", signature: { kind: "provider" } });
    const resumed = await build([patch("experiment.py", "1 / 0", "")], { folder });
    expect(resumed.run.status).toBe("completed");
    expect(resumed.run.iterations).toHaveLength(2);
    expect(resumed.run.costUsd).toBeCloseTo(0.1);
    expect(existsSync(join(folder, "log.txt"))).toBe(false);
  });
});
