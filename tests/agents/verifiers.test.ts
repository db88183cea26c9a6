import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { summarize } from "../../src/report/summary.js";
import { readResults } from "../../src/run/results.js";
import { readJson } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";
import type { Script, ScriptedRequest } from "../support/scripted-model.js";
import { call, finish, solved, together, tryAgent } from "./rig.js";

const scaled = (factor: string) => solved.replace("2 * dot", `${factor} * dot`);
const crashing = scaled("missing");

/** Attempts write these versions in turn; `judge` answers the rest. */
async function choose(verifiers: object, versions: string[], judge: Script = () => "") {
  const script: Script = (request) => {
    const content = versions[request.index];
    if (content === undefined) return judge(request);
    return together(call("write_file", { path: "model.py", content }), finish);
  };
  const run = await tryAgent({ kind: "loop", verifiers }, script, { attempts: versions.length });
  const results = await readResults(run.store.folder);
  const [selection] = results.selections ?? [];
  const chosen = run.records.find(({ key }) => key === selection?.chosen)?.attempt;
  return { ...run, selection, chosen, score: summarize(results).agents[0]?.verifiers[0] };
}

function numberOf({ body }: ScriptedRequest, code: string): number {
  const parts: string[] = body.messages[0].content.split("# Candidate ");
  return parts.findIndex((part) => part.includes(code));
}

describe.skipIf(lacks("bubblewrap"))("verifiers", () => {
  test("agreement drops crashes and takes the largest group, right or wrong", async () => {
    const versions = [crashing, crashing, crashing, solved, scaled("1"), scaled("1.001")];
    const { chosen, selection, score } = await choose({ agreement: null }, versions);
    expect(chosen).toBe(5);
    expect(selection?.reason).toBe("2 of the 3 that ran on a new seed agree.");
    expect(score).toMatchObject({ k: 6, verifierAtK: 0, oracleAtK: 1, costUsd: 0 });
  });

  test("agreement runs on a seed that no grade uses", async () => {
    const onlyWith = (test: string) =>
      solved.replace(
        "        residuals =",
        `        import os\n        assert ${test}\n        residuals =`,
      );
    const files = { "out/evaluation.json": '{"format": 1, "freshSeed": 123456}' };
    const seed = "os.environ['SEED']";
    const versions = [
      onlyWith(`${seed} in ('0', '123456')`),
      onlyWith(`${seed} not in ('0', '123456')`),
    ];
    const { records, store } = await tryAgent(
      { kind: "agentless", verifiers: { agreement: {} } },
      ({ index }) => versions[index] ?? "",
      { attempts: 2, files },
    );
    expect(records.map(({ outcome }) => outcome)).toEqual(["pass", "fail"]);
    expect(await store.selections(readJson(join(store.folder, "plan.json")))).toMatchObject([
      { chosen: records[1]?.key },
    ]);
  });

  test("a judge sees each different version once, and no original, result or grade", async () => {
    const right = scaled("(1 + 1)");
    const { chosen, requests, score, store, records } = await choose(
      { judge: { model: "gpt-4o-mini" } },
      [scaled("3"), `${scaled("3")}# again\n`, right, "def ("],
      (request) =>
        request.body.messages.length === 1 ? "Hmm." : `**Choice:** ${numberOf(request, "(1 + 1)")}`,
    );
    expect(chosen).toBe(3);
    const prompt = requests[4]?.body.messages[0].content;
    expect(prompt.match(/# Candidate \d/g)).toHaveLength(2);
    expect(prompt).not.toMatch(/2 \* dot|pass|fail|loss|\d\.\d{3}/);
    expect(score).toMatchObject({ passAt1: 0.25, verifierAtK: 1, oracleAtK: 1, gapClosed: 1 });
    expect(score?.costUsd).toBeGreaterThan(0);
    const attemptsUsd = records.reduce((sum, { costUsd }) => sum + costUsd, 0);
    expect(store.ledger.totalUsd()).toBeCloseTo(attemptsUsd + (score?.costUsd ?? 0), 12);
  });

  test("a judge that names no candidate chooses none", async () => {
    const { selection } = await choose(
      { judge: { k: 2 } },
      [solved, crashing, solved],
      () => "Choice: 3",
    );
    expect(selection).toMatchObject({
      chosen: null,
      candidates: [expect.any(String), expect.any(String)],
    });
  });
});
