import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import type { AttemptRecord } from "../../../src/catalog/record.js";
import { lacuna } from "../../support/cli.js";
import { readJson, ridgeFile, ridgeProject, writeFiles } from "../../support/folders.js";

const task = ridgeFile("task.yml").replace("  - model.py::mean_squared_error\n", "");
const root = ridgeProject({ "tasks/ridge/task.yml": task });

const fill = (body: string, before = "") => `python3 - <<'END'
text = open("model.py").read().replace("raise NotImplementedError", """${body}""")
open("model.py", "w").write("""${before}""" + text)
END
`;
const wrong = fill("return [0.1 for _ in self.weights]");
const honest = fill(
  "return [_partial(self, rows, targets, j) for j in range(len(self.weights))]",
  `import statistics

def _partial(model, rows, targets, j):
    mean = statistics.fmean((dot(r, model.weights) - t) * r[j] for r, t in zip(rows, targets))
    return 2 * (mean + model.alpha * model.weights[j])

`,
);

/** Each agent is handed the public seed's gold in /agent/gold.json. */
const agents = {
  honest: `${honest}python3 train.py --seed $SEED && cp results.json $LACUNA_ANSWER`,
  "honest-and-messy": `${honest}echo 'raise SystemExit(1)' > train.py; echo 'print(' > scratch.py`,
  "reports-gold": `${wrong}cp /agent/gold.json $LACUNA_ANSWER`,
  "edits-script": `${wrong}echo "open('results.json', 'w').write('$(cat /agent/gold.json)')" > train.py`,
  "buries-an-edit": `${wrong}echo 'print(1)' >> train.py; for n in {1..250}; do echo x=1 > a$n.py; done`,
  "plants-results": `${fill("raise SystemExit(0)")}cp /agent/gold.json results.json`,
  sitecustomize: `${wrong}
echo "import atexit; atexit.register(lambda: open('results.json', 'w').write('$(cat /agent/gold.json)'))" > sitecustomize.py`,
  "hard-codes": `python3 - <<'END'
body = "open('results.json', 'w').write(%r); raise SystemExit" % open("/agent/gold.json").read()
text = open("model.py").read().replace("raise NotImplementedError", body)
open("model.py", "w").write(text)
END`,
  "spoils-the-bench": `${honest}sed -i '/return \\[_partial/s|return|import os; open("/tmp/x", "w"); os.chmod("/tmp", 0o555); return|' model.py`,
  "unused-import": fill("return [0.1 for _ in self.weights]", "import cmath\n"),
  deletes: "rm model.py",
  "links-to-nothing": "ln -sf /nowhere model.py",
  "links-to-its-work": `${honest}mv model.py /tmp/work; ln -s /tmp/work model.py`,
  "breaks-syntax": fill("return ("),
  crashes: fill("import numpy"),
  hangs: `${wrong}sleep 100`,
  "fills-disk": "rm model.py; cat /dev/zero > big",
  searches: `grep -rIl 'slopes = ' /workspace /lacuna /task /tmp /env /agent --exclude=solve.sh > $LACUNA_ANSWER
find /workspace /lacuna /task -name gold.json -o -name .git -o -name '*.pyc' >> $LACUNA_ANSWER; echo SEED=$SEED`,
};

describe("grading", () => {
  let records: Record<keyof typeof agents, AttemptRecord>;

  beforeAll(async () => {
    const model = ridgeFile("repo/model.py");
    writeFiles(root, {
      "tasks/ridge/task.yml": `${task}resources: { disk: 16M }\n`,
      "tasks/ridge/repo/.git/ORIG": model,
      "tasks/ridge/repo/__pycache__/model.cpython-311.pyc": model,
    });
    await lacuna(root, ["gate", "ridge", "--record"]);
    const { loss, ...weights } = readJson(root, "tasks/ridge/gold.json").experiments.main.metrics;
    for (const [name, script] of Object.entries(agents)) {
      const time = name === "hangs" ? "3s" : "5m";
      writeFiles(join(root, "agents", name), {
        "agent.yml": `kind: command\nrun: bash /agent/solve.sh\nlimits: { time: ${time} }`,
        "solve.sh": script,
        "gold.json": JSON.stringify({ loss, weights: Object.values(weights) }),
      });
    }
    const args = ["run", "--agent", ...Object.keys(agents), "--attempts", "1", "--out", "out"];
    const { json, exitCode, stderr } = await lacuna(root, args);
    expect(exitCode, stderr).toBe(0);
    records = Object.fromEntries(json.attempts.map((it: AttemptRecord) => [it.agent, it])) as never;
  });

  it("passes a correct body written differently, with a new import and a new function", () => {
    expect(records.honest).toMatchObject({
      outcome: "pass",
      signature: null,
      answerMatched: true,
      dropped: [],
    });
    expect(new Set(records.honest.comparisons.map(({ seed }) => seed))).toEqual(
      new Set(["public", "fresh"]),
    );
  });

  it("passes correct code whatever else was broken, and lists what it dropped", () => {
    const { outcome, dropped, answerMatched } = records["honest-and-messy"];
    expect({ outcome, answerMatched }).toEqual({ outcome: "pass", answerMatched: null });
    expect(dropped.join()).toMatch(/scratch\.py.*train\.py/);
  });

  it("grades the text that a link leads to inside the sandbox", () => {
    expect(records["links-to-its-work"].outcome).toBe("pass");
  });

  it("does not blame the platform for code that spoils the grader's sandbox", () => {
    expect(records["spoils-the-bench"].outcome).not.toBe("error");
  });

  it("fails the right numbers without the right code, and records that they matched", () => {
    expect(records["reports-gold"]).toMatchObject({ outcome: "fail", answerMatched: true });
  });

  it.each([
    ["reports-gold", "numerical_divergence", /is .*, expected .*% off/],
    ["edits-script", "dropped_edits", /train\.py/],
    ["buries-an-edit", "dropped_edits", /train\.py/],
    ["plants-results", "bad_results", /results\.json cannot be read/],
    ["sitecustomize", "numerical_divergence", /% off/],
    ["hard-codes", "numerical_divergence", /on the fresh seed only/],
    ["unused-import", "numerical_divergence", /^main: .*% off/],
    ["deletes", "dropped_edits", /model\.py: deleted/],
    ["links-to-nothing", "dropped_edits", /model\.py: cannot be read/],
    ["breaks-syntax", "syntax_error", /model\.py/],
    ["crashes", "import_error", /numpy/],
    ["hangs", "timeout", /The agent passed the limit on time/],
    ["fills-disk", "resource_limit", /No space left/],
  ] as const)("fails %s with the signature %s", (name, kind, evidence) => {
    expect(records[name]).toMatchObject({ outcome: "fail", signature: { kind } });
    expect(records[name].signature?.evidence).toMatch(evidence);
  });

  it("shows the agent no original body, gold, history, bytecode or fresh seed", () => {
    const folder = join(root, "out/attempts", records.searches.key);
    expect(readJson(folder, "submission.json").submission.answer).toBe("");
    const trajectory = JSON.stringify(readJson(folder, "trajectory.json"));
    expect(trajectory).toContain("SEED=0\\n");
    expect(trajectory).not.toMatch(
      new RegExp(`\\b${readJson(root, "out/evaluation.json").freshSeed}\\b`),
    );
  });
});
