import { ok } from "node:assert";
import { readFileSync } from "node:fs";
import { runnerVariables } from "../../tests/support/action.js";
import { tempFolder } from "../../tests/support/folders.js";
import { workflowJobs } from "../../tests/support/github-jobs.js";
import { type Lab, openLab, type Run } from "../../tests/support/github-lab.js";
import { onTestFinished } from "../outside-vitest.js";
import { type Cost, door, timeLacuna, timeNode } from "../whole-process.js";
import { madeUpEvaluation } from "./evaluating.js";
import type { Group, Size } from "./group.js";
import { benchmark, idleAgent } from "./inputs.js";

/** Both processes that action.yml starts. The upload, which another action does, is not timed. */
async function stage(lab: Lab, run: Run, job: string, command = job, shard = "") {
  const env = {
    INPUT_COMMAND: command,
    INPUT_SHARD: shard,
    INPUT_GITHUB_TOKEN: lab.github.token(workflowJobs[job].permissions),
    ...runnerVariables(lab, run),
  };
  const cwd = env.RUNNER_TEMP;
  const output = (name: string) => {
    const written = readFileSync(env.GITHUB_OUTPUT, "utf8");
    return [...written.matchAll(new RegExp(`^${name}<<.*\n(.*)`, "gm"))].at(-1)?.[1] ?? "";
  };
  const costs = [await timeNode([door("action.js")], { cwd, env })];
  if (output("part")) {
    const args = [door("action.js"), "pack", output("folder"), output("part")];
    costs.push(await timeNode(args, { cwd, env }));
    lab.state.upload(run.id, output("name"), output("path"), true);
  }
  return { ...inTurn(costs), output };
}

function inTurn(costs: Cost[]): Cost {
  return costs.reduce((sum, cost) => ({
    ...cost,
    seconds: sum.seconds + cost.seconds,
    cpuSeconds: sum.cpuSeconds + cost.cpuSeconds,
    megabytes: Math.max(sum.megabytes, cost.megabytes),
  }));
}

/** Gives the lab a results branch on which every merged agent has completed the suite. */
async function publishHistory(lab: Lab): Promise<void> {
  const board = tempFolder();
  const results = await madeUpEvaluation(lab.work);
  const options = ["--commit", "0", "--committed-at", "2020-01-01"];
  await timeLacuna(["board", "add", board, results, ...options], { cwd: lab.work });
  const git = (...args: string[]) => lab.git("-C", board, ...args);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "History");
  git("push", "--quiet", lab.github.gitDir, "HEAD:refs/heads/lacuna-results");
}

/** A pull request's agent, from its plan to the site. Both the suite and the history grow. */
export const action: Group = async (scale, note) => {
  const settings = { "lacuna.yml": `suites: { main: { attempts: ${scale} } }` };
  const lab = await openLab({ onTestFinished }, { ...benchmark(25), ...settings });
  await publishHistory(lab);
  const size: Size = [40 * scale, `attempts, and ${scale},000 published`];
  const pull = lab.openPull(idleAgent("newcomer"));
  await note("Action: `validate`", size, stage(lab, lab.onPull(pull), "validate"));
  const run = lab.afterValidation(pull);
  const planning = stage(lab, run, "plan");
  await note("Action: `plan`", size, planning);
  const shards: Cost[] = [];
  for (const { shard } of JSON.parse((await planning).output("matrix")).include) {
    shards.push(await stage(lab, run, "run", "run", shard));
  }
  await note("Action: `run`, its shards in turn", size, Promise.resolve(inTurn(shards)));
  await note("Action: `report`", size, stage(lab, run, "report"));
  run.status = "completed";
  const push = lab.merge(pull);
  const publishing = stage(lab, push, "record", "publish");
  await note("Action: `publish`", size, publishing);
  ok((await publishing).output("published") === `${size[0]}`);
  await note("Action: `site`", size, stage(lab, push, "deploy", "site"));
};
