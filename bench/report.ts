// `lacuna report` as a whole process on 100,000 made-up attempts, and the reading of failures.
import { classifyFailure } from "../src/report/classify-failure.js";
import { tempFolder } from "../tests/support/folders.js";
import { madeUpPlan, writeResults } from "../tests/support/made-up-results.js";
import { madeUpAttempt, times } from "./commands/inputs.js";
import { finish } from "./outside-vitest.js";
import { describeCost, timeLacuna } from "./whole-process.js";

function timed<T>(name: string, job: () => T): T {
  const start = performance.now();
  const result = job();
  console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
  return result;
}

const named = (noun: string, count: number) => times(count, (index) => `${noun}-${index}`);
const plan = madeUpPlan({
  agents: named("agent", 20),
  tasks: named("task", 100),
  problems: named("model.py::f", 10).map((id) => [id]),
  attempts: 5,
});
try {
  // A report opens neither diffs nor trajectories.
  const cwd = writeResults(tempFolder(), plan, () => ({ ...madeUpAttempt(), diff: "", steps: [] }));
  for (const options of [[], ["--markdown"], ["--json"]]) {
    const cost = await timeLacuna(["report", ".", ...options], { cwd });
    console.log(`${["report", ...options].join(" ")} of 100,000 attempts: ${describeCost(cost)}`);
  }
} finally {
  await finish();
}

const log = "epoch 12 loss 0.3412 error 0.03 time 1.2s lr 0.01\n".repeat(200_000);
timed("classify a 10 MB training log", () => classifyFailure(log));
for (const unit of ["a", " ", "a.", "not: ", "1", "\x1b]"]) {
  const output = `x not ${unit.repeat(990 / unit.length)}\n`.repeat(1000);
  timed(`classify 1 MB of ${JSON.stringify(unit)}`, () => classifyFailure(output));
}
