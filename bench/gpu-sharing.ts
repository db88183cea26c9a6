// Attempts an hour when a loop agent leases its GPU by the command, and when it holds it throughout.
// The devices are simulated and a command only sleeps; sandboxes, gateway and grader are real.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loop } from "../src/agents/loop/loop.js";
import { seededRandom } from "../src/catalog/random.js";
import { settingsSchema } from "../src/catalog/settings.js";
import { evaluate } from "../src/run/evaluate.js";
import { loadLineup } from "../src/run/lineup.js";
import { makePlan } from "../src/run/plan.js";
import { Store } from "../src/run/store.js";
import { withHost } from "../src/sandbox/host.js";
import { type Body, startScriptedModel } from "../tests/support/scripted-model.js";
import { simulateGpus } from "../tests/support/simulated-gpus.js";

const commands = 8;
const meanSeconds = 0.5;
const attemptsEachGpu = 12;

const root = mkdtempSync(join(tmpdir(), "lacuna-bench-"));
const task = join(root, "tasks/ridge");
cpSync("tests/fixtures/ridge", task, { recursive: true });
writeFileSync(join(task, "task.yml"), "resources: { gpus: 1, memory: 512M }\n", { flag: "a" });
mkdirSync(join(root, "agents/scripted"), { recursive: true });
writeFileSync(join(root, "agents/scripted/agent.yml"), "kind: loop\nmodel: gpt-4o\n");
const solution = { path: "model.py", content: readFileSync(join(task, "repo/model.py"), "utf8") };

let random = seededRandom("gpu-sharing");
// From half the mean to one and a half times it, so that attempts do not fall into step.
const someSeconds = () => meanSeconds * (0.5 + random());

const model = await startScriptedModel(({ body }) => {
  const turn = body.messages.filter(({ role }: Body) => role === "assistant").length;
  if (turn < commands) {
    const call = { name: "shell", arguments: { command: `sleep ${someSeconds()}` } };
    return { delayMs: someSeconds() * 1000, toolCalls: [call] };
  }
  const finish = { name: "final_answer", arguments: {} };
  return { toolCalls: [{ name: "write_file", arguments: solution }, finish] };
});
process.env.OPENAI_BASE_URL = model.url;
process.env.OPENAI_API_KEY = "sk-benchmark-key";
process.env.LACUNA_CACHE = join(root, "cache");
delete process.env.CUDA_VISIBLE_DEVICES;

async function attemptsAnHour(agent: string, attempts: number, jobs: number): Promise<number> {
  random = seededRandom("gpu-sharing");
  const settings = settingsSchema.parse({});
  // The task has two problems.
  const request = { agents: [agent], tasks: ["ridge"], attempts: attempts / 2 };
  const lineup = await loadLineup(request, root, settings);
  const store = new Store(mkdtempSync(join(root, "results-")));
  const started = performance.now();
  const records = await withHost({ settings, root, sandbox: "bubblewrap" }, (host) =>
    evaluate({ ...lineup, plan: makePlan(lineup), host, store, jobs, freshSeed: 1 }),
  );
  const failed = records.find(({ outcome }) => outcome !== "pass");
  if (failed) throw new Error(JSON.stringify(failed.signature));
  return (records.length * 3_600_000) / (performance.now() - started);
}

for (const count of [1, 2]) {
  const devices = Array.from({ length: count }, (_, minor) => ({ minor }));
  const { env } = simulateGpus(join(root, `gpus-${count}`), devices);
  Object.assign(process.env, { PATH: env.PATH, LACUNA_DEVICE_FOLDER: env.LACUNA_DEVICE_FOLDER });
  const [attempts, jobs] = [attemptsEachGpu * count, 4 * count];
  // Builds the environment and measures the reference values.
  await attemptsAnHour("gold", 2, jobs);
  loop.runsInside = true;
  const held = await attemptsAnHour("scripted", attempts, jobs);
  loop.runsInside = false;
  const leased = await attemptsAnHour("scripted", attempts, jobs);
  console.log(
    `GPUs: ${count}, jobs: ${jobs}, attempts: ${attempts}. Held ${held.toFixed(0)} an hour, ` +
      `leased ${leased.toFixed(0)}: ${(leased / held).toFixed(2)} times as many.`,
  );
}
await model.close();
rmSync(root, { recursive: true, force: true });
