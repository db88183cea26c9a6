import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, it, onTestFinished, vi } from "vitest";
import { readRecords } from "../../src/authoring/importers/autoexperiment/records.js";
import { readSuper } from "../../src/authoring/importers/super.js";
import { sha256 } from "../../src/catalog/digest.js";
import { OversizedJson, parseJson } from "../../src/catalog/parse-json.js";
import { flattenLatex } from "../../src/discovery/corpus/latex.js";
import { parseAnswer, scoreAnswer } from "../../src/kinds/setup/answer.js";
import { loadPython } from "../../src/python/parser.js";
import { submit } from "../python/submission.js";
import { lacuna } from "../support/cli.js";
import { ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";
import { startIndex } from "../support/package-index.js";
import { agentFile, commandAgent, load, refusalOf, taskFile } from "./project.js";

const task = ridgeFile("task.yml");
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const sweep = (text: string) => ({ [agentFile]: `${commandAgent}sweep:\n${text}` });
const pins = (count: number) => ({
  [taskFile]: `${task}environment: { pip: pins.txt }`,
  "tasks/ridge/pins.txt": lines(count, (at) => `p${at}==1`),
});
const mistakes = `{"experiments": {"a": {"metrics": {${lines(200_000, (at) => `"${at}": [],`)} "a": 1}}}}`;
const tripled = lines(16, (at) => `  - &a${at + 1} [*a${at}, *a${at}, *a${at}]`);

it.each([
  ["aliases that multiply", sweep(`  model:\n  - &a0 [x]\n${tripled}`), /50000 values/],
  ["an alias of itself", sweep("  model: &a [*a]"), /32 levels/],
  ["aliases of a long text", sweep(`  model: [&a ${"x".repeat(600_000)}, *a]`), /1 MiB of text/],
  ["10,000 levels of YAML", sweep(`  model: ${nested(10_000)}`), /line 4: .*32/],
  ["a sweep of many keys", sweep(lines(33, (at) => `  k${at}: [1]`)), /limit of 32 keys/],
  ["a sweep of a deep key", sweep(`  ${"a.".repeat(400)}a: [1]`), /cannot be swept/],
  ["a long command", { [agentFile]: `kind: command\nrun: ${"x".repeat(40_001)}` }, /40000 char/],
  ["a long path", { [taskFile]: task.replace("paper.md", "p".repeat(1001)) }, /1000 characters/],
  ["a glob that backtracks", { [taskFile]: `${task}exclude: ['${"*a".repeat(6)}']` }, /5 wild/],
  ["too many packages", pins(1001), /limit of 1000 packages/],
  ["deep gold", { "tasks/ridge/gold.json": nested(10_000) }, /limit of 256 levels/],
  ["gold of many values", { "tasks/ridge/gold.json": `[${"0,".repeat(500_000)}0]` }, /500000 val/],
  ["gold of endless mistakes", { "tasks/ridge/gold.json": mistakes }, /too many mistakes/],
  ["deep folders", { [`tasks/ridge/repo/${"a/".repeat(64)}b`]: "" }, /64 levels of folders/],
  ["a long paper", { "tasks/ridge/paper.md": "x".repeat(2 ** 22 + 1) }, /limit of 4 MiB/],
  ["dense Python", { "tasks/ridge/repo/model.py": "1,".repeat(250_001) }, /500000 words/],
  ["deep Python", { "tasks/ridge/repo/model.py": nested(10_000) }, /does not parse at line 1/],
])("%s is refused at its limit", async (_, files, limit) => {
  expect(await refusalOf(files)).toMatch(limit);
});

it("input at the limits is read", async () => {
  const run = "x".repeat(40_000);
  const files = { ...pins(1000), [agentFile]: `kind: command\nrun: &r ${run}\ndescription: *r` };
  expect((await load(files)).agent).toMatchObject({ run, description: run });
});

it("thousands of mistakes make a message of a hundred lines", async () => {
  const unknown = lines(5000, (at) => `k${at}: 1`);
  const message = await refusalOf({
    [taskFile]: `${task}${unknown}tolerance:\n  ignore:\n${lines(5000, () => "  - 1")}`,
  });
  expect(message.split("\n")).toHaveLength(100);
  expect(message).toMatch(/There are more problems. Fix these first.$/);
  expect((await refusalOf({ [taskFile]: task + unknown })).length).toBeLessThan(3000);
});

it.each([
  [["--attempts", "1e9"], /at most nine digits/],
  [["--attempts", "999999999"], /over the limit of 1000000/],
  [["--n", "999999999"], /no task here has 999999999 functions/],
])("the option %j is refused in one line", async (option, limit) => {
  const { exitCode, stderr } = await lacuna(ridgeProject(), ["run", "--agent", "noop", ...option]);
  expect([exitCode, stderr.split("\n")]).toEqual([2, [expect.stringMatching(limit)]]);
});

it("a stored file is refused by its size, unread", async () => {
  const root = tempFolder({ "out/plan.json": "" });
  truncateSync(join(root, "out/plan.json"), 501 * 2 ** 20);
  const { exitCode, stderr } = await lacuna(root, ["report", "out"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/plan.json: .*limit of 500 MiB$/)]);
});

it("JSON is refused exactly when it is deeper than the limit, whatever its strings hold", () => {
  const depthOf = (value: unknown): number =>
    typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const values = fc.jsonValue({ stringUnit: fc.constantFrom(...'[]{}",\\a'), depthSize: "large" });
  const property = fc.property(values, (value) => {
    const [text, depth] = [JSON.stringify([value]), depthOf([value])];
    expect(parseJson(text, { depth })).toEqual(JSON.parse(text));
    expect(() => parseJson(text, { depth: depth - 1 })).toThrow(OversizedJson);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("a deep answer scores nothing, and a deep row or LaTeX project is refused", async () => {
  const gold = { errors: [] };
  expect(scoreAnswer(gold, parseAnswer(`{"errors": ${nested(100_000)}}`, gold))).toBe(0);
  const rows = join(tempFolder({ rows: `{"answer": ${nested(100_000)}}` }), "rows");
  await expect(readSuper(rows)).rejects.toThrow(/line 1: is nested over the limit of 128 levels/);
  const chain = Array.from({ length: 40 }, (_, at) => [`${at}.tex`, `\\input{${at + 1}}`] as const);
  const files = new Map([["main.tex", "\\begin{document}\\input{0}"], ...chain]);
  expect(() => flattenLatex(files)).toThrow(/limit of 32 levels/);
});

it("a table of too many rows is refused before any is imported", async () => {
  const folder = tempFolder({
    "super.jsonl": "{}\n".repeat(20_001),
    "mlrc_exps.csv": `paper_id\n${"a\n".repeat(20_001)}`,
  });
  await expect(readSuper(join(folder, "super.jsonl"))).rejects.toThrow(/limit of 20000 lines/);
  await expect(readRecords(folder)).rejects.toThrow(/limit of 20000 records/);
});

it("a submission's oversized Python fails it only if a masked function needs it", async () => {
  await loadPython();
  const table = (tokens: number) => "1,".repeat(tokens / 2);
  const graded = (body: string, others: Record<string, string>) =>
    submit({ "m.py": "def f():\n  return 1\n" }, ["m.py::f"], {
      "m.py": `def f():\n  ${body}\n`,
      ...others,
    });
  const two = { "a.py": table(700_000), "b.py": table(700_000) };
  expect(graded("return 2", two)).toMatchObject({ ok: true });
  expect(graded("import a", two).message).toMatch(/^a.py: is over the limit of 600000 words/);
  expect(graded("import b", two).message).toMatch(/^b.py: .* 1200000 .* in all changed files/);
});

it("an archive is refused by what it would unpack to", async () => {
  const bytes = Buffer.from(zipSync({ a: new Uint8Array(99), b: new Uint8Array(99) }));
  // Each member's record in the directory now claims 3 GiB.
  for (const { index } of bytes.toString("latin1").matchAll(/PK\cA\cB/g)) {
    bytes.writeUInt32LE(3 * 2 ** 30, index + 24);
  }
  const index = await startIndex({ "big-1.0-py3-none-any.whl": bytes });
  onTestFinished(index.close);
  vi.stubEnv("PIP_INDEX_URL", index.url);
  const source = `pypi: big==1.0, sha256: ${sha256(bytes)}`;
  const message = await refusalOf({ [taskFile]: task.replace("path: repo", source) });
  expect(message).toMatch(/unpacks to over the limit of 4 GiB/);
});
