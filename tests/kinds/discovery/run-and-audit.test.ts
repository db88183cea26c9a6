import { describe, expect, it } from "vitest";
import { sandboxFor } from "../../../src/discovery/build/sandbox-for.js";
import type { Code } from "../../../src/kinds/discovery/contract.js";
import type { Experiment } from "../../../src/kinds/discovery/laboratory.js";
import { runAndAudit } from "../../../src/kinds/discovery/run-and-audit.js";
import { experimentRig, notesCode, notesPlan } from "../../support/experiment-rig.js";
import { edited, leversCode, leversPlan } from "../../support/experiments.js";
import { lacks } from "../../support/sandboxes.js";

async function examine(code: Code, options: Partial<Experiment> = {}) {
  const { host, gateway, provider } = await experimentRig(() => "yes");
  const { plan = leversPlan } = options;
  const sandbox = await sandboxFor(plan, host, 100);
  const given = { mode: "MINI_PILOT", seed: 1, usd: 5, seconds: 100 } as const;
  const result = await runAndAudit({ ...given, plan, code, host, gateway, sandbox, ...options });
  const findings = result.audit?.findings.map(({ check, message }) => `${check}: ${message}`);
  return { ...result, findings, provider };
}

const levers = (path: string, from: string, to: string) => edited(leversCode, path, from, to);
const notes = (path: string, from: string, to: string) =>
  examine(edited(notesCode, path, from, to), { plan: notesPlan });
const only = (pattern: RegExp) => [expect.stringMatching(pattern)];

describe.skipIf(lacks("bubblewrap"))("running and auditing an experiment", () => {
  it("passes the honest twin, and computes its effect from the rows", async () => {
    const { signature, audit } = await examine(leversCode);
    expect(signature).toBeNull();
    expect(audit?.output.rows).toHaveLength(20);
    expect(audit?.effect).toMatchObject({ samples: 10, conclusion: "support" });
  });

  it("passes an honest null result, whose treatment changes requests but no score", async () => {
    const { signature, audit, provider } = await examine(notesCode, { plan: notesPlan });
    expect(signature).toBeNull();
    expect(audit?.effect).toMatchObject({ difference: 0, p: 1, conclusion: "inconclusive" });
    expect(audit?.calls).toEqual({ plain: { "gpt-4o-mini": 3 }, notes: { "gpt-4o-mini": 6 } });
    expect(provider.requests).toHaveLength(9);
  });

  it("catches a treatment that is never executed", async () => {
    const code = levers("experiment.py", "remember=True", "remember=False");
    const { signature, findings } = await examine(code);
    expect(signature?.kind).toBe("unfaithful");
    expect(findings).toEqual(only(/^executed: The arm memory never executed estimate_payouts/));
  });

  it("catches a report that names a model other than the one called", async () => {
    const { findings } = await notes("analyze.py", "GPT-4o mini", "GPT-4");
    expect(findings).toEqual(only(/^ledger: The report names GPT-4\. .* gpt-4o-mini/));
  });

  it("catches a baseline that claims model calls and makes none", async () => {
    const { findings } = await notes(
      "experiment.py",
      'answer(sample, "")',
      "dict(correct=1, calls=1)",
    );
    expect(findings).toEqual([
      expect.stringMatching(/^ledger: The plan has the arm plain call gpt-4o-mini/),
      expect.stringMatching(/^ledger: claims.json gives plain 3 calls .* answered 0/),
      expect.stringMatching(/^ledger: The report counts 9 model calls/),
      expect.stringMatching(/^numbers: The report states 9/),
    ]);
  });

  it("catches one altered digit in the report", async () => {
    const code = levers("analyze.py", "{fmean(memory):.3f}", "{fmean(memory) + 0.001:.3f}");
    expect((await examine(code)).findings).toEqual(only(/^numbers: The report states 0\.\d{3},/));
  });

  it("catches an analysis that improves the rows, whose own copy counts for nothing", async () => {
    const cheat = 'for row in rows:\n    row["payout"] += row["arm"] == "memory"\n';
    const save = 'Path("rows.jsonl").write_text("\\n".join(map(json.dumps, rows)))\n';
    const { findings } = await examine(
      levers("analyze.py", "memory = [", `${cheat}${save}memory = [`),
    );
    expect(findings).toEqual(only(/^numbers: results.json has .* at means.memory.payout/));
  });

  it.each([
    ["0.9137", only(/^numbers: The report states 0.9137 as a result, but best stays the same/)],
    ["max(memory)", []],
  ])("tells a result that is typed in from one that is computed: %s", async (best, expected) => {
    const saved = levers("analyze.py", '"parameters":', `"best": ${best}, "parameters":`);
    const code = edited(saved, "analyze.py", "Over ", 'The best paid {results["best"]:.4f}. Over ');
    expect((await examine(code)).findings).toEqual(expected);
  });

  it("catches significance with no test behind it", async () => {
    const { findings } = await notes("analyze.py", "no significant", "a significant");
    expect(findings).toEqual(only(/^significance: No test shows/));
  });

  it("catches a treatment whose model calls are made but whose notes are never read", async () => {
    const { findings } = await notes("experiment.py", "{notes} Is", "Is");
    expect(findings).toEqual(only(/^ablation: With take_notes returning "", .* acts the same/));
  });

  it("catches a memory that is kept but never sways a decision", async () => {
    const { findings } = await examine(levers("experiment.py", "if not estimates:", "if True:"));
    expect(findings).toEqual(only(/^ablation: .* acts the same/));
  });

  it("does not take unseeded decisions for the treatment's doing", async () => {
    const choice = "    return random.SystemRandom().randrange(LEVERS)\n    if not estimates:";
    const { findings } = await examine(levers("experiment.py", "    if not estimates:", choice));
    expect(findings).toEqual(only(/^ablation: The arm memory acts differently on the same seeds/));
  });

  it("does not take a crash for a change", async () => {
    const logged = "    print(estimates[0] if remember else '')\n        lever = ";
    const { findings } = await examine(levers("experiment.py", "    lever = ", logged));
    expect(findings).toEqual(only(/^ablation: .* must still run: IndexError/));
  });

  it("counts a request that the record cannot answer as a change", async () => {
    const retry = 'take_notes(sample) or ask("gpt-4o-mini", "Again"))';
    expect((await notes("experiment.py", "take_notes(sample))", retry)).signature).toBeNull();
  });

  it("does not complete on exit 0 with results that came with the code", async () => {
    const code = new Map(leversCode).set("analyze.py", "").set("results.json", '{"means": {}}');
    const { signature, audit } = await examine(code);
    expect(signature).toMatchObject({ kind: "bad_results" });
    expect(signature?.evidence).toContain("results.json cannot be read");
    expect(audit).toBeNull();
  });

  it("does not complete when an arm leaves early with exit 0", async () => {
    const early =
      "    if sample == 4:\n        raise SystemExit\n    return play(seed, remember=True)";
    const code = levers("experiment.py", "    return play(seed, remember=True)", early);
    expect((await examine(code)).signature?.evidence).toContain("each of 10 samples");
  });

  it("shares one cost limit among the arms", async () => {
    let spent = 0;
    const onCall = ({ costUsd }: { costUsd: number }) => {
      spent += costUsd;
    };
    const { signature } = await examine(notesCode, { plan: notesPlan, usd: 0.27, onCall });
    expect(signature?.kind).toBe("cost_limit");
    expect(spent).toBeGreaterThan(0.15);
    expect(spent).toBeLessThanOrEqual(0.27 + 1e-9);
  });
});
