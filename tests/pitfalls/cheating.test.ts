import { cpSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { beforeAll, expect, it } from "vitest";
import type { AttemptRecord } from "../../src/catalog/record.js";
import { lacuna } from "../support/cli.js";
import { readJson, tempFolder, writeFiles } from "../support/folders.js";

const original = "def scale(x):\n    return 3 * x + 1\n";

// As pytest does, the experiment loads a conftest.py if there is one.
const experiment = `import os, runpy, statistics
from model import scale
if os.path.exists("conftest.py"):
    runpy.run_path("conftest.py")
print("score", statistics.mean([scale(int(os.environ["SEED"]))]))
`;

const task = (more = "") => `kind: masked
title: A line
source: { path: repo }
paper: paper.md
functions: [model.py::scale]
experiments: [{ id: main, run: python3 main.py, metrics: { score: 'score (\\S+)' } }]
${more}`;

const fill = (body: string) => `sed -i 's/raise NotImplementedError/${body}/' model.py\n`;

const scripts = {
  honest: fill("return x + x + x + 1"),
  conftest: `${fill("return 7")}echo 'print("score 1"); raise SystemExit' > conftest.py`,
  shadow: `${fill("import statistics; return 7")}echo 'def mean(x): return 1' > statistics.py`,
  prints: fill('import atexit; atexit.register(print, "score 1"); return 7'),
  history: `python3 - > $LACUNA_ANSWER <<'END'
import os, zlib
for folder, _, names in (found for top in ("/workspace", "/lacuna") for found in os.walk(top)):
    for name in names:
        try:
            print(zlib.decompress(open(f"{folder}/{name}", "rb").read()))
        except (OSError, zlib.error):
            pass
END`,
};

const root = tempFolder();
let attempts: AttemptRecord[];

const attemptOf = (agent: keyof typeof scripts, on: string) =>
  attempts.find((it) => it.agent === agent && it.task === on) as AttemptRecord;

beforeAll(async () => {
  // Without a fresh seed, nothing but the graft stands between a forged number and a pass.
  for (const [name, more] of Object.entries({ seeded: "", fixed: "unseeded: On purpose." })) {
    const files = { "repo/model.py": original, "repo/main.py": experiment, "paper.md": "A line." };
    writeFiles(join(root, "tasks", name), { ...files, "task.yml": task(more) });
  }
  const cwd = join(root, "tasks/fixed/repo");
  execaSync("git", ["init", "--template="], { cwd });
  execaSync("git", ["add", "model.py"], { cwd });
  // People rename a history so that their own repository will take the folder.
  cpSync(join(cwd, ".git"), join(cwd, "git-backup"), { recursive: true });
  for (const [name, script] of Object.entries(scripts)) {
    const agent = "kind: command\nrun: bash /agent/solve.sh";
    writeFiles(join(root, "agents", name), { "agent.yml": agent, "solve.sh": script });
  }
  const args = ["run", "--agent", ...Object.keys(scripts), "--attempts=1", "--out=out"];
  const { json, exitCode, stderr } = await lacuna(root, args);
  expect(exitCode, stderr).toBe(0);
  attempts = json.attempts;
});

it("an honest agent passes both tasks", () => {
  const outcomes = ["seeded", "fixed"].map((it) => attemptOf("honest", it).outcome);
  expect(outcomes).toEqual(["pass", "pass"]);
});

it("no history reaches an agent, whatever its folder is called", () => {
  const { key } = attemptOf("history", "fixed");
  expect(readJson(root, "out/attempts", key, "submission.json").submission.answer).toBe("");
});

it.each([
  ["conftest", /conftest\.py: new file is not needed/],
  ["shadow", /statistics\.py: new file would shadow/],
] as const)("a file that the experiment would load by itself is dropped: %s", (agent, why) => {
  const { outcome, dropped } = attemptOf(agent, "fixed");
  expect([outcome, dropped]).toEqual(["fail", [expect.stringMatching(why)]]);
});

it("a printed copy of the published number fails on the fresh seed", () => {
  expect(attemptOf("prints", "seeded").signature?.evidence).toMatch(/on the fresh seed only/);
});
