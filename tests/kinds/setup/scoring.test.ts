import { execa } from "execa";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileLandmark } from "../../../src/catalog/landmark.js";
import { scoreAnswer } from "../../../src/index.js";
import { applyEdit } from "../../../src/kinds/notebook/edit.js";
import { parseAnswer } from "../../../src/kinds/setup/answer.js";
import { setupFailure } from "../../../src/kinds/setup/failures.js";
import { scriptExecuted } from "../../../src/kinds/setup/published-scores.js";
import { cleanOutput } from "../../../src/report/clean-output.js";

describe("accuracy", () => {
  test.each<[unknown, unknown, number]>([
    [0.1, 0.11, 1],
    [0, 0.01, 0],
    [1, "1", 0],
    [1, true, 0],
    [" a\n", "a", 1],
    ["a", "A", 0],
    [{ a: 1, b: 2 }, { a: 1 }, 0.5],
    [{ a: 1 }, { a: 1, extra: null }, 1],
    [{ a: 1, b: { c: 1, d: 2 } }, { a: 1, b: { c: 1 } }, 0.75],
    [[1, 2, 3, 4], [1, 3], 0.25],
    [[1], { 0: 1 }, 0],
    [{ constructor: 1, length: 1 }, [1], 0],
    [{ a: 1 }, null, 0],
    [{ a: 1 }, { a: Number.NaN }, 0],
  ])("of gold %j and the answer %j is %d", (gold, submitted, score) => {
    expect(scoreAnswer(gold, submitted)).toBe(score);
  });

  test("follows the task's own tolerance", () => {
    expect(scoreAnswer(0.0048, 0)).toBe(1);
    expect(scoreAnswer(0.0048, 0, { relative: 0.05 })).toBe(0);
    expect(scoreAnswer(1000, 1040, { relative: 0.05 })).toBe(1);
  });

  test("is exactly 1 for gold itself, and within 0 and 1 for anything", () => {
    const holds = fc.property(fc.jsonValue(), fc.jsonValue(), (gold, other) => {
      const score = scoreAnswer(gold, other);
      return scoreAnswer(gold, gold) === 1 && score >= 0 && score <= 1;
    });
    fc.assert(holds, { seed: 6 });
  });

  test("takes a text answer with or without its quotes", () => {
    expect(['"42"', "42"].map((it) => parseAnswer(it, "42"))).toEqual(["42", "42"]);
    expect(parseAnswer('\uFEFF{"a": 1}\r\n', {})).toEqual({ a: 1 });
  });
});

test("landmarks match as they do in Python", async () => {
  const patterns = String.raw`{'loss':~a.*b~\d+~^\w+$~a\sb~[^\W\d]{3}~[\s\S]b~[INFO] x~[[:a]b~[]a]b~ba{,2}c~\u00e9~b\Z~(?i)LOSS~(?P<n>\d)%~\S\S\S~\D\D\D\D~a\ b~\W`;
  const texts = [
    "{'loss': 1}",
    "a\rb",
    "a\nb",
    "a\u2028b",
    "a\u00a0b",
    "٣",
    "été",
    "I x",
    ":b",
    "]b",
    "baac",
    "5%",
    "_",
  ];
  const script = `import json, re, sys
patterns, texts = json.load(sys.stdin)
print(json.dumps([[bool(re.search(p, t.replace("\\n", " "))) for t in texts] for p in patterns]))`;
  const input = JSON.stringify([patterns.split("~"), texts]);
  const { stdout } = await execa("python3", ["-W", "ignore", "-c", script], { input });
  const ours = patterns.split("~").map((it) => texts.map(compileLandmark(it)));
  expect(ours).toEqual(JSON.parse(stdout));
});

test.each([
  ["!python src/train.py", "done", 10, 1],
  ["!python -m src.train", "done", 10, 1],
  ["!sleep 10 # train.py", "", 10, 1],
  ["!python train.py", "done", 9, 0],
  ["!python train.py", "Traceback", 10, 0],
  ["!python train.py", "train.py: error: no", 10, 0],
])("SUPER's script-executed for %j, %j and %d s is %d", (action, observation, seconds, score) => {
  expect(scriptExecuted("src/train.py", [{ action, observation, seconds }])).toBe(score);
});

describe("an edit", () => {
  const text = "def f(x):\n    y = x + 1\n  \n    return y\n\nprint(f(1))\nprint(f(1))\n";
  const edit = (before: string, given = text) =>
    applyEdit(given, { file: "m.py", before, after: "    $&\n" });

  test("replaces whole lines, takes blank ones as equal and keeps the line endings", () => {
    expect(edit("    y = x + 1\n\n    return y\n", text.replaceAll("\n", "\r\n"))).toEqual({
      line: 2,
      text: "def f(x):\r\n    $&\r\n\r\nprint(f(1))\r\nprint(f(1))\r\n",
    });
  });

  test.each([
    ["y = x+1", /Only the white space differs at line 2:\n {4}y = x \+ 1$/],
    ["x + 1", /whole lines.* at line 2/],
    ["    return z", /nearest match is at line 4:\n {4}return y$/],
    ["print(f(1))", /2 times in m.py, at lines 6, 7/],
    ["import something_else", /Nothing is close/],
  ])("of %j is refused with a hint", (before, hint) => {
    expect(edit(before)).toEqual({ refusal: expect.stringMatching(hint) });
  });
});

test.each([
  ["ERROR: ResolutionImpossible: for help visit the guide", "version_conflict"],
  ["AttributeError: `np.mat` was removed in the NumPy 2.0 release.", "version_conflict"],
  ["AttributeError: module 'numpy' has no attribute 'float'.", "version_conflict"],
  ["AttributeError: 'list' object has no attribute 'shape'", "crash"],
  ["train.py: error: the following arguments are required: --settings", "missing_configuration"],
  ["KeyError: 'DATA_DIR'", "missing_configuration"],
  ["KeyError: 'data_dir'", "crash"],
  ["run.sh: line 4: LM_CORPUS: unbound variable", "missing_configuration"],
  [
    "FileNotFoundError: [Errno 2] No such file or directory: 'conf/a.yaml'",
    "missing_configuration",
  ],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'a.csv'", "missing_file"],
  ["ModuleNotFoundError: No module named 'nltk'", "import_error"],
])("%j is classed as %s", (output, kind) => {
  expect(setupFailure(output)?.kind).toBe(kind);
});

test("observations lose colours and progress bars, and keep results", () => {
  const output =
    "\x1b[31mred\x1b[0m\r\n 50%|██   | 1/2\r100%|████| 2/2 [00:01]\r\nstep 1\rstep 2\r\nacc 50%\n";
  expect(cleanOutput(output)).toBe("red\nstep 2\nacc 50%\n");
});
