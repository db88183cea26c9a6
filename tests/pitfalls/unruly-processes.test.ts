import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { strToU8, zipSync } from "fflate";
import { expect, inject, it } from "vitest";
import { sha256 } from "../../src/catalog/digest.js";
import { modelFor, oneProblem, solved } from "../agents/rig.js";
import { lacuna } from "../support/cli.js";
import { readJson, ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";
import { agentFile, commandAgent, taskFile } from "./project.js";

const run = (agent: string) => ["run", "--agent", agent, "--attempts=1", "--out=out"];

const noise = `sleep 600 &
printf 'a\\xff\\xe2\\x82'; sleep 0.05; printf '\\xac\\n'
yes 'é\u{1f600} step' | head -c 50000001
`;

it("a flood of broken text and a child that holds the pipe cost neither gold nor an agent its pass", async () => {
  const root = ridgeProject({
    [taskFile]: oneProblem[taskFile]
      .replace("run: ", "run: . ./noise.sh; ")
      .replace("results: results.json", `metrics: { loss: '€ (\\S+)' }`)
      .concat("resources: { time: 100s }\nunseeded: One run is enough."),
    "tasks/ridge/repo/noise.sh": noise,
    "tasks/ridge/repo/train.py": `${ridgeFile("repo/train.py")}print("€", loss)`,
    [agentFile]: `${commandAgent}limits: { time: 100s }`,
    "agents/a/solve.sh": `${noise}cp /agent/model.py .`,
    "agents/a/model.py": solved,
  });
  const { json, stderr } = await lacuna(root, run("a"));
  expect(json?.attempts, stderr).toMatchObject([
    { outcome: "pass", comparisons: [{ metric: "loss", within: true }] },
  ]);
  const { steps } = readJson(root, "out/attempts", json.attempts[0].key, "trajectory.json");
  const [{ content }] = steps.at(-1).observation.results;
  expect(content).toMatch(/^a\uFFFD€\n.*bytes left out/s);
  expect(content.length).toBeLessThan(2 ** 20);
});

it("an agent that runs out of time stops working and spending, and pays for its last call", async () => {
  // The reply begins, and never ends.
  const model = await modelFor(() => ({ text: "Thinking", pause: new Promise(() => {}) }));
  const marker = `sleep ${process.pid}.7`;
  const ask = `import os, urllib.request as web
body = b'{"model": "gpt-4o", "stream": true, "messages": [{"role": "user", "content": "Hi"}]}'
key = {"authorization": "Bearer " + os.environ["OPENAI_API_KEY"]}
web.urlopen(web.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body, key)).read()`;
  const root = ridgeProject({
    ...oneProblem,
    [agentFile]: `${commandAgent}model: gpt-4o\nlimits: { time: 4s }`,
    // The daemon solves the task the moment that it outlives the agent.
    "agents/a/solve.sh": `trap '' TERM; setsid ${marker} &
setsid bash -c "while kill -0 $$; do sleep 0.001; done; cp /agent/model.py ." &
python3 /agent/ask.py`,
    "agents/a/ask.py": ask,
    "agents/a/model.py": solved,
  });
  const env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "none" };
  const { json, stderr } = await lacuna(root, run("a"), env);
  expect(json?.attempts, stderr).toMatchObject([
    { outcome: "fail", signature: { kind: "timeout" } },
  ]);
  expect(execaSync("pgrep", ["-xf", marker], { reject: false }).stdout).toBe("");
  // On a machine too busy to make the call in time, nothing is owed.
  expect(json.attempts[0].costUsd > 0).toBe(model.requests.length > 0);
});

it.skipIf(lacks("docker"))("what a container writes on the host belongs to the user", async () => {
  const archive = zipSync({ "a/b.txt": strToU8("packed") });
  const data = `data: [{ path: set, file: set.zip, sha256: ${sha256(archive)}, unpack: true }]`;
  const root = ridgeProject({ [taskFile]: oneProblem[taskFile] + data, "data/set.zip": archive });
  const cache = tempFolder();
  // A container's root would pass for a user who is root, but not for that user in another group.
  const gid = process.getuid?.() === 0 ? 4321 : undefined;
  const env = { LACUNA_SANDBOX: "docker", LACUNA_CACHE: cache };
  const cli = [join(inject("bundle"), "cli.js"), ...run("noop")];
  await execa(process.execPath, cli, { cwd: root, env, gid });
  const files = readdirSync(cache, { recursive: true, encoding: "utf8" });
  expect(files.filter((it) => it.endsWith("a/b.txt"))).toHaveLength(1);
  const owners = files.map((it) => lstatSync(join(cache, it))).map((it) => `${it.uid}:${it.gid}`);
  expect([...new Set(owners)]).toEqual([`${process.getuid?.()}:${gid ?? process.getgid?.()}`]);
});
