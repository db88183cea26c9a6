import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readRecords } from "../../src/authoring/importers/autoexperiment/records.js";
import { readYaml, toYaml } from "../../src/catalog/yaml-file.js";
import { flattenLatex } from "../../src/discovery/corpus/latex.js";
import { parseAnswer, scoreAnswer } from "../../src/kinds/setup/answer.js";
import { lacuna } from "../support/cli.js";
import { ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";
import { agentFile, load, refusalOf, taskFile } from "./project.js";

const task = ridgeFile("task.yml");
const model = ridgeFile("repo/model.py");
const modelFile = "tasks/ridge/repo/model.py";
const script = "agents/a/solve.sh";
const decomposed = (name: string) => name.normalize("NFD");

const fuller = `${task}exclude: ["notes/*.md"]\ntolerance: { relative: 0.001, ignore: ['time'] }\n`;

it.each([
  ["CRLF and a BOM", `\uFEFF${fuller.replaceAll("\n", "\r\n")}`],
  ["an exponent", fuller.replace("0.001", "1e-3")],
  ["a tab after a key", fuller.replace("title: ", "title:\t")],
  ["curly quotes", fuller.replace('"notes/*.md"', "“notes/*.md”").replace("'time'", "‘time’")],
])("a task with %s is the same task", async (_, text) => {
  expect(await load({ [taskFile]: text })).toEqual(await load({ [taskFile]: fuller }));
});

it("curly quotes stay where they are text", async () => {
  const agent = `kind: command\ndescription: "“Best”"\nrun: echo "it’s – “fine”" # it’s\n`;
  expect((await load({ [agentFile]: agent })).agent).toMatchObject({
    description: "“Best”",
    run: 'echo "it’s – “fine”"',
  });
});

it("text in curly quotes survives being written by Lacuna", async () => {
  const written = { title: "“Best”", answer: ["‘a’", "1e-3"] };
  const folder = tempFolder({ "a.yml": toYaml(written) });
  expect(await readYaml(join(folder, "a.yml"))).toEqual(written);
});

it.each([
  [{ [taskFile]: task.replace('"$SEED"', "“$SEED”") }, /run: has curly quotes/],
  [{ [taskFile]: task.replace("--seed", "–seed") }, /run: has a long dash/],
  [{ [taskFile]: task.replace("python3 ", "python3\u00a0") }, /run: has a non-breaking space/],
  [{ [taskFile]: task.replace(/title.*/, "title: “Ridge: a study”") }, /line 2: .*not curly/],
  [{ [taskFile]: task.replace("source: ", "source:\t") }, /line 3: .*this line's tabs/],
  [{ [taskFile]: `${task}resources:\n  # cpus: 2\n` }, /resources: is empty.*remove the key/],
  [{ [taskFile]: `${task}tolerance: { relative: .nan }` }, /must be a number, not NaN/],
  [{ [taskFile]: task.replace("results.json", "results.csv") }, /results: Give a JSON file/],
  [{ "lacuna.yaml": "ceilings: { attemptUsd: 0 }" }, /lacuna.yaml: is never read/],
  [{ "tasks/other/task.yaml": task }, /other: has no task.yml/],
  [{ [modelFile]: model.replace("    def fit", "\tdef fit") }, /line 21\. .*tabs or spaces/],
  [{ [modelFile]: model.replace("    return", "\u00a0 return") }, /line 2\. .*non-breaking/],
  [{ [modelFile]: Buffer.from(`# é\n${model}`, "latin1") }, /model.py is not UTF-8/],
  [{ [script]: "cd /workspace\r\n" }, /run: solve.sh has Windows line endings/],
  [{ [script]: "\uFEFFcd /workspace\n" }, /run: solve.sh starts with a byte order mark/],
  [{ [script]: Buffer.from("\uFEFFtrue\n", "utf16le") }, /run: solve.sh is UTF-16/],
  [
    { [script]: '"/agent/bin/next step"\n', "agents/a/bin/next step": "#!/bin/sh\r\n" },
    /run: bin\/next step has Windows line endings/,
  ],
  [
    { [taskFile]: task.replace("python3", "sh go.sh"), "tasks/ridge/repo/go.sh": "true\r\n" },
    /experiments: go.sh has Windows line endings/,
  ],
  [
    {
      [taskFile]: task.replace("paper.md", "résumé.md"),
      [decomposed("tasks/ridge/résumé.md")]: "",
    },
    /paper: .* another Unicode form \(NFD\)/,
  ],
  [
    {
      [taskFile]: task.replace("model.py", "modèle.py"),
      [decomposed("tasks/ridge/repo/modèle.py")]: model,
    },
    /functions\[0\]: .* another Unicode form \(NFD\)/,
  ],
  [
    { [taskFile]: task.replace(".md", ".pdf"), "tasks/ridge/paper.pdf": Buffer.from([37, 0xe2]) },
    /paper.pdf: is not UTF-8 text. Give its text/,
  ],
])("a slip is named by its cause: %#", async (files, cause) => {
  expect(await refusalOf(files)).toMatch(cause);
});

it("Windows line endings are let be in Python, in data, and in scripts that nothing runs", async () => {
  const loaded = load({
    [script]: "python3 /agent/run <<END\na,b\r\nEND\n",
    "agents/a/run": "#!/usr/bin/env python3\r\n",
    "agents/a/unused.sh": "true\r\n",
  });
  await expect(loaded).resolves.toMatchObject({ agent: { kind: "command" } });
});

it("a glob leaves a file out whichever way its accents are encoded", async () => {
  const message = await refusalOf({
    [taskFile]: `${task.replace("model.py", decomposed("modèle.py"))}exclude: [modèle.py]`,
    [decomposed("tasks/ridge/repo/modèle.py")]: model,
  });
  expect(message).toMatch(/functions\[0\]: the source has no file/);
});

it.skipIf(process.platform !== "linux")("a file whose name is not UTF-8 is named", async () => {
  const root = ridgeProject();
  writeFileSync(Buffer.from(join(root, "tasks/ridge/repo/café.txt"), "latin1"), "");
  const { exitCode, stderr } = await lacuna(root, ["gate", "ridge"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/caf.\.txt: .* not UTF-8/)]);
});

it("a tolerance that is typed as a percentage is named", async () => {
  const { exitCode, stderr } = await lacuna(tempFolder(), ["init", "task", ".", "--tolerance=5%"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/'5%'.* 0.05 for 5%/)]);
});

it("an answer with a NaN, as Python writes it, earns its other values", () => {
  const gold = { f1: 0.001, loss: 2 };
  expect(scoreAnswer(gold, parseAnswer('\uFEFF{"f1": 1e-3, "loss": NaN}\r\n', gold))).toBe(0.5);
});

it("a LaTeX input is found whichever way its accents are encoded", () => {
  const main = "\\begin{document}\r\n\\input{résumé}\r\n\\end{document}";
  const files = new Map([
    ["main.tex", main],
    [decomposed("résumé.tex"), "Findings."],
  ]);
  expect(flattenLatex(files)).toEqual({ text: "\\begin{document}\nFindings.\n", missing: [] });
});

it("an imported table may have mixed line endings, blank lines and spaces after commas", async () => {
  const table = `\uFEFFpaper_id, exp_id, description, result, solution\r\n  \n2205.00040, 0, "a, b", 1e-3, x\n`;
  const { experiments } = await readRecords(tempFolder({ "mlrc_exps.csv": table }));
  expect(experiments).toEqual([
    { paper_id: "2205.00040", exp_id: "0", description: "a, b", result: "1e-3", solution: "x" },
  ]);
});
