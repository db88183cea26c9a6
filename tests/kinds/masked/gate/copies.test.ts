import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { strToU8, zipSync } from "fflate";
import { beforeAll, expect, it } from "vitest";
import { CopyScan, descriptionLeak } from "../../../../src/kinds/copies/copy-scan.js";
import { listFunctions } from "../../../../src/python/functions.js";
import { loadPython } from "../../../../src/python/parser.js";
import { tempFolder } from "../../../support/folders.js";
import { gateOf, type Planted, reasonsOf, sound, spread } from "./planted.js";

beforeAll(loadPython);

const disguised = `def deviation(data):
    centre = sum(data) / len(data)  # the mean
    parts = [
        (x-centre)**2.0
        for x in data
    ]
    # Bessel's correction, for a sample
    return (sum(parts) / (len(data) - 1)) ** .5
`;

const objections = async (change: Partial<Planted>) =>
  reasonsOf(await gateOf({ ...sound, ...change }, { static: true })).spread;

function bytecode(): Uint8Array {
  const folder = tempFolder({ "lib.py": spread });
  const compile =
    "import py_compile, sys; sys.stdout.buffer.write(open(py_compile.compile('lib.py'), 'rb').read())";
  return execaSync("python3", ["-c", compile], {
    cwd: folder,
    encoding: "buffer",
    stripFinalNewline: false,
  }).stdout;
}

const notebook = JSON.stringify({ cells: [{ source: disguised.split(/(?<=\n)/) }] }, null, 1);

it.each<[string, Partial<Planted>]>([
  ["old.py::deviation", { files: { "repo/old.py": disguised } }],
  ["lib.py::deviation", { lib: spread + disguised }],
  ["lib.py, near line 8", { lib: spread + disguised.replace(/^(?=.)/gm, "# ") }],
  ["try.ipynb", { files: { "repo/try.ipynb": notebook } }],
  ["notes.txt, near line 3", { files: { "repo/notes.txt": `Try:\n${disguised}` } }],
  ["fix.patch", { files: { "repo/fix.patch": disguised.replace(/^/gm, "+") } }],
  ["old.zip/a.py", { files: { "repo/old.zip": zipSync({ "a.py": strToU8(disguised) }) } }],
  ["cache.bin", { files: { "repo/cache.bin": bytecode() } }],
  ["paper.md", { files: { "paper.md": `# Method\n\n~~~\n${disguised}~~~` } }],
  ["its docstring", { lib: spread.replace(":\n", `:\n    """${disguised}"""\n`) }],
  ["task.yml", { functions: [{ id: "lib.py::spread", description: disguised }] }],
])("finds a renamed and reformatted copy in %s", async (place, change) => {
  expect(await objections(change)).toContain(`could copy its body from ${place}`);
});

it.each<[string, Partial<Planted>]>([
  ["is excluded", { files: { "repo/old.py": disguised }, spec: { exclude: ["old.py"] } }],
  ["never reaches a sandbox", { files: { "repo/__pycache__/lib.pyc": bytecode() } }],
  [
    "is masked as a twin",
    {
      files: { "repo/old.py": disguised },
      functions: [{ id: "lib.py::spread", twins: ["old.py::deviation"] }],
    },
  ],
  [
    "shares only a line",
    { lib: `${spread}def centred(a):\n    m = sum(a) / len(a)\n    return [v - m for v in a]\n` },
  ],
  [
    "is a short idiom",
    {
      lib: "def spread(a, b):\n    return sum(x * y for x, y in zip(a, b))\n",
      files: { "repo/other.py": "total = lambda p, q: sum(i * j for i, j in zip(p, q))\n" },
    },
  ],
])("lets through what %s", async (_, change) => {
  expect(await objections(change)).toBe("");
});

it("masks awkward definitions without fault, and rejects one that is already a stub", async () => {
  const lib = `class A:\n\t@staticmethod\n\tdef f(x,\n  y): return x - y\n\tdef g(self):\n\t\tdef h(): return 2\n\t\treturn h\n\tdef f(self):\n\t\traise NotImplementedError\n`;
  const functions = ["A.f", "A.g", "A.g.h", "A.f#2"];
  const verdict = await gateOf({ lib, main: "raise SystemExit(1)", functions }, { static: true });
  expect(verdict).toMatchObject({ staticOnly: true, reasons: [], gold: null });
  expect(Object.values(reasonsOf(verdict))).toEqual(["", "", "", expect.stringMatching(/raises/)]);
});

it("runs nothing of a task that needs more GPUs than there are", async () => {
  const task = { ...sound, main: "raise SystemExit(1)", spec: { resources: { gpus: 16 } } };
  const verdict = await gateOf(task, { record: true });
  expect(verdict).toMatchObject({ accepted: true, staticOnly: true, gold: null });
  expect(verdict.notes.join()).toMatch(/lacks the GPUs/);
});

it("searches installed packages without following links, and forgives their idioms", async () => {
  const sigmoid = "def sigmoid(x):\n    return 1 / (1 + np.exp(-x * 2))\n";
  const folder = tempFolder({ "pkg/stats.py": disguised + sigmoid, "own/lib.py": sigmoid });
  const outside = tempFolder({ "secret.py": spread });
  symlinkSync(outside, join(folder, "folder"));
  symlinkSync(join(outside, "secret.py"), join(folder, "file.py"));
  const bodies = listFunctions(spread + sigmoid).map(
    (it) => [`lib.py::${it.name}`, it.body] as const,
  );
  const copies = await new CopyScan(new Map(bodies)).inMounts([{ host: folder, at: "/env" }], null);
  expect(copies.map(({ id, path }) => `${id} ${path}`).sort()).toEqual([
    "lib.py::sigmoid /env/own/lib.py",
    "lib.py::spread /env/pkg/stats.py",
  ]);
});

it("tells a description that holds the body from one that explains it", () => {
  const body = listFunctions(spread)[0]?.body ?? "";
  expect(descriptionLeak(`Computes:\n${disguised}`, body)).toMatch(/holds 100% of the body/);
  expect(descriptionLeak("The sample deviation, dividing by len(values) - 1.", body)).toBeNull();
});
