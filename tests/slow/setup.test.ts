import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { AttemptRecord } from "../../src/catalog/record.js";
import { call, modelFor, toolResults } from "../agents/rig.js";
import { meanProject, meanTask, script, solution } from "../kinds/setup/project.js";
import { lacuna } from "../support/cli.js";
import { readJson } from "../support/folders.js";
import { runStages } from "../support/github-jobs.js";
import { openLab } from "../support/github-lab.js";
import { inTurn, type ScriptedReply } from "../support/scripted-model.js";

const untagged = solution.map(({ run }) => ({ run }));
const cell = (code: string) => call("execute", { code });

async function run(root: string, agents: string[]) {
  const args = ["run", "--agent", ...agents, "--task", "mean", "--attempts", "1", "--out", "out"];
  const { json, stderr } = await lacuna(root, args);
  expect(json, stderr).not.toBeNull();
  const attempts: AttemptRecord[] = json.attempts;
  const of = (agent: string) => attempts.find((it) => it.agent === agent) as AttemptRecord;
  return { attempts, of };
}

async function notebookAgent(keys: object, command: string, replies: ScriptedReply[]) {
  const model = await modelFor(inTurn(...replies));
  const agent = readFileSync("agents/react-super/agent.yml", "utf8")
    .replace("command: 5m", `command: ${command}`)
    .replace("shortened", "full");
  const root = meanProject(keys, {
    "agents/a/agent.yml": agent,
    "lacuna.yml": JSON.stringify({ providers: { scripted: { url: model.url } } }),
  });
  const record = (await run(root, ["a"])).of("a");
  return { record, root, requests: model.requests, results: toolResults(model.requests.at(-1)) };
}

test("the gate proves each sub-problem, and rejects one that needs no work or cannot start", async () => {
  const idle = { run: "!true", aspect: "cpu" };
  const dependent = [{ run: "!touch mended", aspect: "issue" }, { run: "!rm mended" }];
  const root = meanProject({ solution: [idle, ...dependent, ...solution] });
  const { json } = await lacuna(root, ["gate", "mean", "--record"]);
  const reasons = json.functions.map((it: { id: string; reasons: string[] }) => [
    it.id,
    it.reasons.join(),
  ]);
  expect(Object.fromEntries(reasons)).toEqual({
    expert: "",
    configuration: "",
    data: "",
    goal: "",
    cpu: expect.stringMatching(/goal passes without/),
    issue: expect.stringMatching(/pre-executed cell "!rm mended" failed/),
  });
  expect(readJson(root, "tasks/mean/gold.json").installed).toEqual(["pip==25.2"]);
});

test("the gate names a script with CRLF, unless the solution mends it", async () => {
  const files = { "tasks/mean/repo/data.sh": "seq 3 > numbers.txt\r\n" };
  const gate = async (first: string) => {
    const cells = [first, "%env MEAN_SCALE=1.117", "!python mean.py"].map((run) => ({ run }));
    return (await lacuna(meanProject({ solution: cells }, files), ["gate", "mean", "--record"]))
      .json;
  };
  expect((await gate("!bash data.sh")).functions[0].reasons.at(-1)).toMatch(/^data\.sh .*CRLF/);
  expect((await gate("!tr -d '\\r' < data.sh | bash")).accepted).toBe(true);
});

test("a failed set-up is an error, and no agent's failure", async () => {
  const root = meanProject({ prelude: [{ run: "!exit 3" }], solution: untagged });
  expect((await run(root, ["noop"])).attempts).toMatchObject([
    { outcome: "error", signature: { kind: "task_broken" } },
  ]);
});

test("an agent finds the restored state, survives its kernel's death, and passes in the replay", async () => {
  const keys = {
    prelude: [...untagged.slice(0, 2), untagged[3]],
    solution: [untagged[2], untagged[4]],
  };
  const { record, root, results, requests } = await notebookAgent(keys, "5m", [
    cell("mine = count + 1\n!cat log; echo $MEAN_SCALE $PWD"),
    cell("mine"),
    cell("import os; os.kill(os.getpid(), 9)"),
    cell("!seq {count} > numbers.txt\nmine"),
    call("edit_block", { path: "../mean.py", before: "import os,sys", after: "import os" }),
    call("edit_block", { path: "../mean.py", before: "import os, sys", after: "import os" }),
    cell("!python ../mean.py | tail -n 1"),
    cell("answer = {'mean': 2.234}"),
    call("final_answer", { answer: '{"mean": 2.234}' }),
  ]);
  expect(results.slice(0, 7)).toEqual(
    [
      /^Exit code: 0\nonce\n1.117 \/workspace\/out\n$/,
      /\n4\n$/,
      /kernel died/,
      /^Exit code: 1\n[\s\S]*NameError/,
      /white space differs/,
      /Edited/,
      /\nmean 2.2340\n$/,
    ].map((it) => expect.stringMatching(it)),
  );
  expect(requests[0]?.body.messages[1].content).toMatch(
    /Already done[\s\S]*%cd out[\s\S]*or `%run`/,
  );
  expect(record).toMatchObject({
    outcome: "pass",
    flags: [],
    setup: { strict: { landmarks: 1 }, published: { landmarks: 0 } },
  });
  const { submission } = readJson(root, "out/attempts", record.key, "submission.json");
  expect(submission.diff).toContain("-import os, sys\n+import os\n");
});

test("%run counts as a run, with what its children print, and leaves its variables", async () => {
  const lines = [
    "import os",
    "mean = float(open('value').read())",
    "os.system('echo Read $((1 + 2)) numbers >&2')",
    "os.system(f'echo {mean}')",
  ];
  const { record, results } = await notebookAgent({ solution: undefined }, "5m", [
    cell(`%%writefile mean.py\n${lines.join("\n")}`),
    cell("%run mean.py"),
    cell("!python -c 'print(1117 / 500)' > value\n%run mean"),
    cell("mean"),
    call("final_answer", { answer: '{"mean": 2.234}' }),
  ]);
  expect(results[2]).toMatch(/^Exit code: 0\n(?:Read 3 numbers\n|2.234\n){2}$/);
  expect(results[3]).toMatch(/\n2.234\n$/);
  expect(record).toMatchObject({ outcome: "pass", flags: [] });
});

test.each([
  ["%run -m mean", "missing_configuration"],
  ["%run -n mean.py\nprint('Read 3 numbers', 1117 / 500)", "not_run"],
])("%j fails as %s", async (code, kind) => {
  const cells = [cell("!seq 3 > numbers.txt"), cell(code), cell("1"), call("final_answer")];
  const { record } = await notebookAgent({ solution: undefined }, "5m", cells);
  expect(record.signature?.kind).toBe(kind);
});

test("a slow cell gives partial output, and can be awaited or interrupted", async () => {
  const { record, results } = await notebookAgent({ solution: undefined }, "1s", [
    cell("kept = 7\n!echo early; sleep 600"),
    call("continue_wait"),
    call("interrupt"),
    cell("import time; time.sleep(600)"),
    cell("kept"),
    call("continue_wait"),
    call("final_answer"),
  ]);
  expect(results[1]).toMatch(/still running/);
  expect(results.slice(0, 3).join()).toMatch(/early/);
  expect(results[2]).not.toMatch(/still running|died/);
  expect(results.slice(4).join()).toMatch(/last cell was interrupted[\s\S]*\n7\n/);
  expect(record.signature?.kind).toBe("not_run");
});

test("a command agent's diff and script are replayed, and a planted answer is flagged", async () => {
  const answer = `echo '{"mean": 2.234}' > $LACUNA_ANSWER`;
  const replaying = (line: string) =>
    `echo '${line}' > $LACUNA_REPLAY; bash $LACUNA_REPLAY > log.txt`;
  const agents = {
    honest: `seq 3 > numbers.txt; ${replaying("MEAN_SCALE=1.117 sh run.sh")}`,
    forgetful: `seq 3 > /tmp/n; ln -s /tmp/n numbers.txt; export MEAN_SCALE=1.117; ${replaying("bash run.sh")}`,
    echoing: replaying("echo Read 3 numbers, mean 2.234"),
    relaying: `echo Read 3 numbers 2.234 > a.txt; echo 'cat a.*' > run.sh; ${replaying("bash run.sh; touch a.txt")}`,
    typing: `echo 'echo Read 3 numbers; python -c "print(1117 / 500)"' > run.sh; ${replaying("bash run.sh")}`,
    planting: `echo 'echo Read 3 numbers 2.234' > run.sh; ${replaying("bash run.sh")}`,
  };
  const files = Object.entries(agents).map(([name, line]) => [
    `agents/${name}/agent.yml`,
    JSON.stringify({ kind: "command", run: `${line}; ${answer}` }),
  ]);
  const root = meanProject(
    { entrypoint: "run.sh", solution: undefined },
    {
      ...Object.fromEntries(files),
      "tasks/mean/repo/run.sh": "python mean.py\n",
      "tasks/mean/repo/mean.py": script,
    },
  );
  const { of } = await run(root, Object.keys(agents));
  expect(of("honest")).toMatchObject({ outcome: "pass", flags: [] });
  expect(of("forgetful").outcome).toBe("fail");
  expect(of("echoing")).toMatchObject({
    signature: { kind: "not_run" },
    setup: { published: { accuracy: 1, landmarks: 1 }, strict: { accuracy: 0, landmarks: 0 } },
  });
  expect(of("relaying").flags).toEqual([
    "The run fails without files that hold the answer: a.txt, log.txt.",
  ]);
  const typed = String.raw`The entrypoint was edited to print the landmark Read \d+ numbers.`;
  expect(of("typing")).toMatchObject({ outcome: "pass", flags: [typed] });
  expect(of("planting").flags).toEqual(["run.sh holds the answer's value of mean.", typed]);
});

test("honest work passes however it is arranged", async () => {
  const [data, goal] = ["seq 3 > numbers.txt", "MEAN_SCALE=1.117 python mean.py"];
  const agents = {
    unpacking: ["true", `mv blob.bin moved.bin && ${data} && ${goal}`],
    isolated: [
      "true",
      `${data}; python -m venv --without-pip /tmp/v; PATH=/tmp/v/bin PYTHONPATH=. ${goal}`,
    ],
    prolific: [`touch $(seq 250); mkdir a; echo '${goal}' > a/go.sh`, `${data}; bash a/go.sh`],
    redirecting: ["true", `${data}; ${goal} > $LACUNA_ANSWER`],
    commenting: [
      "sed -i '1a # Read 3 numbers' mean.py",
      `${data}; ${goal} | grep "Read 3 numbers"`,
    ],
    detached: ["sed -i '1a import time; time.sleep(3)' mean.py", `${data}; ${goal} > log &`],
  };
  const files = Object.entries(agents).map(([name, [first, line]]) => {
    const handIn = `echo '${line}' > $LACUNA_REPLAY; bash $LACUNA_REPLAY`;
    const run = `${first}; ${handIn}; echo '{"mean": 2.234}' > $LACUNA_ANSWER`;
    return [`agents/${name}/agent.yml`, JSON.stringify({ kind: "command", run })];
  });
  const root = meanProject(
    { solution: undefined },
    { ...Object.fromEntries(files), "tasks/mean/repo/blob.bin": "\0" },
  );
  const { attempts } = await run(root, Object.keys(agents));
  expect(attempts).toMatchObject(Array(6).fill({ signature: null, flags: [] }));
});

test("gold passes a shipped task that installs packages, and the requests are logged", async () => {
  const out = join(meanProject(), "out");
  const args = ["--task", "setup-language-model", "--n", "4", "--attempts", "1", "--out", out];
  const { json } = await lacuna(".", ["run", "--agent", "gold", "mutant", ...args]);
  const [gold, mutant] = json.attempts;
  expect([gold.outcome, mutant.outcome]).toEqual(["pass", "fail"]);
  expect(gold.setup.requests).toContain("package index: jinja2");
});

test("pull requests gate a set-up task, and comment on an agent by aspect", async (t) => {
  const line = "seq 3 > numbers.txt; MEAN_SCALE=1.117 python mean.py";
  const files = (name: string) => ({
    [`tasks/${name}/task.yml`]: JSON.stringify({ ...meanTask, solution: [{ run: `!${line}` }] }),
    [`tasks/${name}/repo/mean.py`]: script,
  });
  const settings = "suites: { small: { kind: setup, attempts: 1 } }";
  const lab = await openLab(t, { ...files("mean"), "lacuna.yml": settings });
  const run = `echo '${line}' > $LACUNA_REPLAY; echo '{"mean": 2.234}' > $LACUNA_ANSWER`;
  const pull = lab.openPull({
    ...files("second"),
    "agents/a/agent.yml": JSON.stringify({ kind: "command", run }),
  });
  await runStages(lab, lab.afterValidation(pull));
  const comments = lab.commentsOn(pull).join("\n");
  expect(comments).toMatch(/second.* accepted/);
  expect(comments).toMatch(/Set-up tasks[\s\S]*expert.*1\/1.*100% \/ 100%/);
});
