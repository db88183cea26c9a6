import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { expect, it } from "vitest";
import { importAutoExperiment } from "../../src/authoring/import-tasks.js";
import { convertExperiment } from "../../src/authoring/importers/autoexperiment/experiments.js";
import { settingsSchema } from "../../src/catalog/settings.js";
import { loadTask } from "../../src/catalog/task.js";
import { matchMetrics } from "../../src/kinds/metrics.js";
import { tempFolder } from "../support/folders.js";

const code = `class Near:
    def __init__(self):
        self.a = 1
        self.b = 2
        self.c = 3

    def __call__(self, x):
        return x + 1

class Far:
    def __init__(self):
        self.a = 1
        self.b = 2
        self.c = 3

    def __call__(self, x):
        y = x * 2
        return y

def load_data_list(
    folder,
):
    print(f"Final loss: {folder}")
`;

const paper = "0001.00010";
// The id, name, header and end of: a header at the class, whose nearest namesake is another's;
// a range that has moved; a misspelt name; a range that fits two; and a name that is gone.
const quirks = [
  [0, "__call__", 10, 18],
  [1, "__call__", 27, 28],
  [2, "load_datalist", 21, 23],
  [3, "__init__", 40, 43],
  [4, "gone", 1, 2],
] as const;
const functions = (as: (line: number) => unknown) =>
  quirks.map(([id, name, header, end]) => ({
    paper_id: paper,
    func_id: `${id}`,
    file: "losses.py",
    name,
    header_line: as(header),
    line_end: as(end),
    description: `Function ${id}.`,
  }));
const experiment = (result: string, exp_id = "0") => ({
  paper_id: paper,
  exp_id,
  description: 'Return the loss in this format {"loss": 0.0}. Replace 0.0.',
  result,
  func_dependencies: "0,1",
  solution: "python a.py\npython b.py",
});
const lines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const shared = {
  [`${paper}/code/losses.py`]: code,
  [`${paper}/code/requirements.txt`]: "six\n",
  [`${paper}/paper.txt`]: "The paper.",
  [`${paper}/experiments.jsonl`]: lines([experiment('{"loss": 99}')]),
  "mlrc_main.csv": `Title,github,paper_id,conda_env\r\n"Losses, Again",,${paper},x\r\n,,,\r\n`,
};
const gold = [experiment("{'loss': [0.25]}"), experiment("see the plot", "1")];
const layouts = {
  march: {
    [`${paper}/functions.jsonl`]: lines(functions(String)),
    "mlrc_exps.csv": stringify(gold, { header: true, bom: true }),
  },
  later: {
    "functions.jsonl": lines(functions(Number)),
    "experiments.jsonl": lines(gold),
    "mlrc_exps.csv": stringify([experiment('{"loss": 77}')], { header: true }),
    [`${paper}/own.yml`]: "dependencies: [python=3.9]\nprefix: /home/someone",
  },
};

function checkout(files: Record<string, string>) {
  const all = Object.entries({ ...shared, ...files });
  return tempFolder(Object.fromEntries(all.map(([path, it]) => [`dataset/MLRC/${path}`, it])));
}

it.each([
  ["march", "python=3\n"],
  ["later", "python=3.9\n"],
] as const)("imports the %s layout, with gold from the right file", async (layout, python) => {
  const where = { out: "tasks", root: tempFolder() };
  const [result] = await importAutoExperiment(checkout(layouts[layout]), where);
  const { spec, folder } = await loadTask(result?.folder ?? "", settingsSchema.parse({}));
  expect(spec.title).toBe("Losses, Again");
  expect(spec.functions).toEqual([
    { id: "losses.py::Far.__call__", description: "Function 0." },
    { id: "losses.py::Near.__call__", description: "Function 1." },
    { id: "losses.py::load_data_list", description: "Function 2." },
  ]);
  expect(spec.experiments).toMatchObject([
    {
      description: "Return the loss.",
      run: "set -e\npython a.py\npython b.py",
      published: { "loss[0]": 0.25 },
    },
  ]);
  expect(result?.unresolved).toEqual([
    expect.stringMatching(/^Function 3 .* Near.__init__, Far.__init__/),
    expect.stringMatching(/^Function 4 .* defines no gone/),
    expect.stringMatching(/^Experiment 1: /),
  ]);
  expect(result?.notes).toEqual([expect.stringContaining("depends on losses.py::load_data_list")]);
  const conda = readFileSync(join(folder, "environment.yml"), "utf8");
  expect(conda).toContain(`${python}  - pip:\n      - six`);
  expect(conda).not.toContain("someone");
  expect(existsSync(join(folder, "gold.json"))).toBe(false);
  const again = importAutoExperiment(checkout(layouts[layout]), where);
  await expect(again).rejects.toThrow("exists already");
});

it("lists the data that a known paper lacks, and not what is there", async () => {
  const files = Object.entries({ ...shared, ...layouts.march }).map((entry) =>
    entry.map((text) => text.replaceAll(paper, "2205.00048")),
  );
  const present = { "2205.00048/code/src/datasets/ml-1m/users.dat": "" };
  const folder = tempFolder({ ...Object.fromEntries(files), ...present });
  const [result] = await importAutoExperiment(folder, { out: "tasks", root: tempFolder() });
  expect(result?.missingData.join()).toContain("ratings.dat");
  expect(result?.missingData.join()).not.toContain("users.dat");
});

it("refuses a paper's own folder, whose gold is stale", async () => {
  const folder = join(checkout(layouts.march), "dataset/MLRC", paper);
  const importing = importAutoExperiment(folder, { out: "tasks", root: tempFolder() });
  await expect(importing).rejects.toThrow("Give the root of a checkout");
});

it.each([
  ['{"last_sparse_loss": 0.5}', "Final loss sparse: 0.9\nFinal loss sparse: 0.5"],
  ['{"IoU": 0.001}', "Metrics: {'Loc': 0.3, 'Box-IoU': tensor(1e-03), 'Loss': 2.0}"],
  ['{"FID score": 41.5}', "FID Score is 41.5"],
  ['{"total loss": 0.75}', "Total loss: 0.75000    Other loss: 0.1"],
  ["{'A': [1.5, 2e-07], 'BA': [3]}", "{'A': [1.5, np.float64(2e-07)], 'BA': [3.0]}"],
])("reads %s from the output that gave it", (result, output) => {
  const converted = convertExperiment(experiment(result));
  if (typeof converted === "string") throw new Error(converted);
  expect(matchMetrics(converted.metrics ?? {}, output)).toEqual(converted.published);
});
