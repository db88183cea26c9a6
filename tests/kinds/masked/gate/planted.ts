import { join } from "node:path";
import { dump } from "js-yaml";
import { loadSettings } from "../../../../src/catalog/settings.js";
import { isOfKind, loadTask } from "../../../../src/catalog/task.js";
import type { Verdict } from "../../../../src/catalog/verdict.js";
import type { GateOptions } from "../../../../src/kinds/kind.js";
import { masked } from "../../../../src/kinds/masked/masked.js";
import { withHost } from "../../../../src/sandbox/host.js";
import { tempFolder } from "../../../support/folders.js";

export interface Planted {
  /** lib.py, whose functions are masked. */
  lib: string;
  /** Statements that set `out`. They have `lib`, `rng`, and `xs`, ten numbers that follow SEED. */
  main: string;
  /** Names in lib.py, or whole entries. */
  functions: (string | object)[];
  spec?: object;
  /** By their paths from the task's folder. */
  files?: Record<string, string | Uint8Array>;
}

export const spread = `def spread(values):
    mean = sum(values) / len(values)
    squares = [(value - mean) ** 2 for value in values]
    return (sum(squares) / (len(values) - 1)) ** 0.5
`;

export const sound: Planted = {
  lib: spread,
  main: 'out = {"spread": lib.spread(xs), "first": xs[0]}',
  functions: ["spread"],
};

export const mainExperiment = { id: "main", run: "python3 -S main.py", results: "out.json" };

/** The folder of a small task. */
export function plant({ lib, main, functions, spec, files }: Planted): string {
  const task = {
    kind: "masked",
    title: "Planted",
    source: { path: "repo" },
    paper: "paper.md",
    functions: functions.map((it) => (typeof it === "string" ? `lib.py::${it}` : it)),
    experiments: [mainExperiment],
    ...spec,
  };
  const script = `import json, os, random, sys
import lib
rng = random.Random(int(os.environ["SEED"]))
xs = [rng.uniform(1, 9) for _ in range(10)]
${main}
json.dump(out, open("out.json", "w"))
`;
  const all = {
    "task.yml": dump(task),
    "paper.md": "A paper.",
    "repo/lib.py": lib,
    "repo/main.py": script,
    ...files,
  };
  const inTask = Object.entries(all).map(([path, content]) => [`planted/${path}`, content]);
  return join(tempFolder(Object.fromEntries(inTask)), "planted");
}

export async function gateOf(task: Planted | string, options: GateOptions = {}) {
  const root = typeof task === "string" ? task : plant(task);
  const settings = await loadSettings(root);
  const loaded = await loadTask(root, settings);
  if (!isOfKind(loaded, "masked")) throw new Error("A planted task is masked.");
  return withHost({ settings, root }, (host) => masked.gate(loaded, host, options));
}

/** Each function's reasons as one text, by its name. An accepted function's is empty. */
export function reasonsOf({ functions }: Verdict): Record<string, string> {
  return Object.fromEntries(functions.map((it) => [it.id.split("::")[1], it.reasons.join("\n")]));
}
