import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, it, onTestFinished } from "vitest";
import { lacuna } from "../support/cli.js";
import { readJson, ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";
import { type Script, startScriptedModel } from "../support/scripted-model.js";

async function modelEnv(script: Script) {
  const model = await startScriptedModel(script);
  onTestFinished(model.close);
  return { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "key" };
}

const body = `    mean = sum(values) / len(values)
    squares = [(value - mean) ** 2 for value in values]
    return 1000 * sum(squares) / (len(values) - 1)
`;
const research = {
  "README.md": "# Spread\n\nA thousand times the sample variance.\n",
  "src/spread.py": `def variance(values):\n${body}\ndef log(text):\n    len(text)\n\ndef unused():\n    return 1\n`,
  "train.py": [
    "import random, time",
    "from spread import log, variance",
    "log('start')",
    "print(f'variance: {variance([random.expovariate(1) ** 2 for _ in range(4)])}')",
    "print(f'time: {time.time()}')",
  ].join("\n"),
  "notes.md": body,
  ".env": "KEY=secret",
  "venv/pyvenv.cfg": "",
};

it("makes an accepted task of unseeded code, and refuses a description that leaks", async () => {
  const env = await modelEnv(({ index }) => (index === 0 ? body : "The scaled sample variance."));
  const root = tempFolder(research);
  const args = ["init", "task", ".", "--name", "spread", "--run", "python train.py"];
  const { json, stderr } = await lacuna(root, [...args, "--model", "gpt-4o"], env);
  expect(json, stderr).toMatchObject({ accepted: true, notRun: 1 });
  expect(json.leftOut).toEqual([{ id: "src/spread.py::log", reasons: expect.any(Array) }]);
  const folder = join(root, "tasks/spread");
  const text = readFileSync(join(folder, "task.yml"), "utf8");
  expect(load(text)).toMatchObject({
    title: "Spread",
    exclude: ["notes.md"],
    functions: [{ id: "src/spread.py::variance", description: "The scaled sample variance." }],
  });
  expect(text).not.toContain("unseeded");
  expect(Object.keys(readJson(folder, "gold.json").experiments.main.metrics)).toEqual(["variance"]);
  expect(readdirSync(join(folder, "repo"))).toEqual(["README.md", "notes.md", "src", "train.py"]);
  expect(readJson(folder, /\$schema=(.*)/.exec(text)?.[1] ?? "").title).toContain("task.yml");

  const again = await lacuna(root, args);
  expect(again).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("exists already") });
  expect(readFileSync(join(folder, "task.yml"), "utf8")).toBe(text);
}, 120_000);

it.each([
  ["python -c 'print(1 / 0)'", /fails with SEED=0.*ZeroDivisionError/s],
  ["echo done", /reports no number/],
])("writes nothing when the command is %s", async (command, message) => {
  const root = tempFolder();
  const { exitCode, stderr } = await lacuna(root, [
    "init",
    "task",
    tempFolder(research),
    "--run",
    command,
  ]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(join(root, "tasks"))).toEqual([]);
});

it("scaffolds an agent of each kind that runs as it is", async () => {
  const env = await modelEnv(({ body: { tools } }) => {
    if (!tools) return `\`\`\`python\n${ridgeFile("repo/model.py")}\`\`\``;
    const write = { path: "model.py", content: ridgeFile("repo/model.py") };
    const calls = { write_file: write, final_answer: {} };
    return { toolCalls: Object.entries(calls).map(([name, it]) => ({ name, arguments: it })) };
  });
  const root = ridgeProject();
  const kinds = ["command", "loop", "agentless"];
  const init = (kind: string) =>
    lacuna(root, ["init", "agent", kind, "--kind", kind, "--model", "gpt-4o"]);
  await Promise.all(kinds.map(init));
  const run = ["run", "--agent", ...kinds, "--task", "ridge", "--attempts", "1"];
  const { json, stderr } = await lacuna(root, run, env);
  expect(json?.attempts, stderr).toMatchObject(Array(6).fill({ outcome: "pass" }));
}, 120_000);

it.each([["../up"], ["gold"]])("refuses the agent's name %s", async (name) => {
  const root = tempFolder();
  expect((await lacuna(root, ["init", "agent", name])).exitCode).toBe(2);
  expect(existsSync(join(root, "agents"))).toBe(false);
});

it("hides a file that holds the results, and says so when nothing follows SEED", async () => {
  const train = "from spread import variance\nprint(f'variance: {variance([1.3, 2.9, 7.71])}')";
  const source = tempFolder({
    "README.md": research["README.md"],
    "spread.py": `def variance(values):\n${body}`,
    "train.py": train,
    "log.txt": "variance: 11130.699999999999\n",
  });
  const root = tempFolder();
  const args = ["init", "task", source, "--name", "fixed", "--run", "python train.py"];
  const { json, stderr } = await lacuna(root, args);
  expect(json, stderr).toMatchObject({ accepted: true });
  expect(load(readFileSync(join(root, "tasks/fixed/task.yml"), "utf8"))).toMatchObject({
    exclude: ["log.txt"],
    unseeded: expect.any(String),
  });
});

it("keeps the fresh seed, at a tighter tolerance, when seeds give close numbers", async () => {
  const source = tempFolder({
    "README.md": research["README.md"],
    "spread.py": `def variance(values):\n${body}`,
    // Any other seed gives a variance 3% above the public seed's.
    "train.py": `import os
from spread import variance
scale = 1 if os.environ["SEED"] == "0" else 1.015
print(f"variance: {variance([scale * x for x in [1.3, 2.9, 7.71]])}")`,
  });
  const root = tempFolder();
  const args = ["init", "task", source, "--name", "close", "--run", "python train.py"];
  const { json, stderr } = await lacuna(root, args);
  expect(json, stderr).toMatchObject({ accepted: true });
  const spec = load(readFileSync(join(root, "tasks/close/task.yml"), "utf8"));
  expect(spec).toMatchObject({ tolerance: { relative: 0.01 } });
  expect(spec).not.toHaveProperty("unseeded");
});
