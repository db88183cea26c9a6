import { expect, it } from "vitest";
import { findNumbers, patternsIn } from "../../src/authoring/find-numbers.js";
import { declaredVersion } from "../../src/authoring/requirements.js";
import { listFolder } from "../../src/catalog/folder.js";
import { matchMetrics } from "../../src/kinds/metrics.js";
import { tempFolder } from "../support/folders.js";

it.each([
  ["epoch 9 loss 2.5\nepoch 10 loss  0.25", { loss: 0.25 }],
  ["val loss: 1e-03\r\nloss: -.5\r\n", { val_loss: 0.001, loss: -0.5 }],
  ["Accuracy (test): 93.5% in 1.2s, of 200", { accuracy_test: 93.5 }],
  ["weights [0.5, 1.5]", { weights: 0.5, weights_2: 1.5 }],
  ["numpy 2.2.6\na.py:3: UserWarning: lr 0.1\n 50%|##| loss 0.3", {}],
])("reads the output %j", (output, numbers) => {
  expect(matchMetrics(patternsIn(output), output)).toEqual(numbers);
});

it("prefers a results file, and grades neither timings nor what differs between reruns", () => {
  const run = (noise: number) => ({
    output: "loss: 0.5",
    files: new Map<string, Record<string, number>>([
      ["config.json", { rate: 0.1, steps: 5, depth: 2 }],
      ["out.json", { loss: 0.5, train_time: 1, noise }],
    ]),
  });
  expect(findNumbers([run(1), run(2), run(3)])).toEqual({
    results: "out.json",
    ignore: ["train_time", "noise"],
    unstable: ["noise"],
    graded: 1,
  });
});

it.each([
  ["requirements.txt", "numpy-stl==3\r\nNumPy >= 1.2, <2 # why\r\n", ">=1.2,<2"],
  ["pyproject.toml", 'dependencies = ["scipy", "numpy==2.2.6"]', "==2.2.6"],
  ["PKG-INFO", "Requires-Dist: numpy (>=1.16)", ">=1.16"],
  ["setup.py", "install_requires=['numpy']", ""],
  ["requirements.txt", "# numpy==1\nnumpydoc==1", null],
])("finds the declared version in %s: %j", (file, text, versions) => {
  expect(declaredVersion("numpy", listFolder(tempFolder({ [file]: text })))).toBe(versions);
});
