import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startAction } from "../support/action.js";
import { tempFolder } from "../support/folders.js";
import { agent, bench } from "../support/github-bench.js";
import { openLab } from "../support/github-lab.js";

test("a stranger's text cannot issue a workflow command", async (t) => {
  const lab = await openLab(t, bench);
  const key = JSON.stringify("x\n::add-mask::y ##[stop-commands]z");
  const pull = lab.openPull(agent("half", { more: `${key}: 1` }));
  const { exitCode, all } = await startAction(lab, lab.onPull(pull), "validate").child;
  expect(exitCode).toBe(1);
  expect(all).toContain("add-mask");
  expect(all).not.toContain("##[");
  for (const line of all.split("\n")) expect(line).toMatch(/^::error( file=agents\/half\/|::)/);
});

test("a lab's own commands inherit none of the action's secrets, which sbatch would pass on", async (t) => {
  const seen = join(tempFolder(), "seen");
  const list = `env | grep -o '^INPUT_[A-Z_]*' > ${seen}`;
  const cpu = { provider: "command", launch: "exit", stop: "exit", list };
  const lab = await openLab(t, { "lacuna.yml": JSON.stringify({ runners: { cpu } }) });
  const { exitCode, all } = await startAction(lab, lab.startRun("reap", "schedule"), "reap").child;
  expect(exitCode, all).toBe(0);
  expect(readFileSync(seen, "utf8")).toContain("INPUT_COMMAND");
  expect(readFileSync(seen, "utf8")).not.toMatch(/TOKEN|KEY/);
});

test("a mistyped command is named, with the nearest one", async (t) => {
  const lab = await openLab(t, {});
  const { all } = await startAction(lab, lab.startRun("x", "push"), "reprot").child;
  expect(all).toBe("::error::command: there is no command reprot. Did you mean report?");
});

test("attempts that had finished survive a job that is killed", async (t) => {
  const lab = await openLab(t, bench);
  const first = "if grep -q '::mean_squared_error' $LACUNA_PROMPT; then sleep 600; fi";
  const run = lab.onPull(lab.openPull(agent("half", { first }), "branch"), "lacuna");
  const { child, output } = startAction(lab, run, "evaluate");
  t.onTestFinished(() => void child.kill());
  const recordsIn = (folder: string) =>
    existsSync(folder)
      ? readdirSync(folder, { recursive: true }).filter((it) => `${it}`.endsWith("record.json"))
      : [];
  await vi.waitUntil(() => recordsIn(`${output("folder")}/dossier/attempts`).length > 0, {
    timeout: 100_000,
    interval: 200,
  });
  child.kill("SIGKILL");
  await child;
  const packing = startAction(lab, run, "", ["pack", output("folder"), output("part")]);
  await packing.child;
  expect(packing.output("name")).toBe("lacuna-pr-1.results");
  expect(recordsIn(packing.output("path"))).toHaveLength(1);
});
