import { randomInt } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished, type TestContext } from "vitest";
import { startAction } from "./action.js";
import { startLacuna } from "./cli.js";
import { discoveryProject, madeUpIdea } from "./discovery.js";
import { edited, leversCode, leversPlan, replyWriting } from "./experiments.js";
import { ridgeFile, ridgeProject, tempFolder } from "./folders.js";
import { agent, bench } from "./github-bench.js";
import { openLab } from "./github-lab.js";
import { containersOf, processesWith, temporariesIn } from "./leftovers.js";

/** The files below a folder that have this name. */
export function filesNamed(name: string, folder: string): string[] {
  if (!existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => path.endsWith(`/${name}`)).map((path) => join(folder, path));
}

/** Solves one problem, and hangs on the other. */
const stalling = (hang: string) =>
  agent("half", { first: `grep -q '::mean_squared_error' $LACUNA_PROMPT || ${hang}` });

/** Each starts a command in which a sandbox gets to `hang`, and says where its work is kept. */
const starters = {
  async run(hang: string, env: NodeJS.ProcessEnv) {
    const root = ridgeProject(stalling(hang));
    const args = ["run", "--agent", "half", "--attempts", "1", "--jobs", "2"];
    return { child: startLacuna(root, args, env), folder: () => root, finishes: 1 };
  },
  async gate(hang: string, env: NodeJS.ProcessEnv) {
    const task = ridgeFile("task.yml").replace("run: ", `run: ${hang}; `);
    const root = ridgeProject({ "tasks/ridge/task.yml": task });
    const child = startLacuna(root, ["gate", "ridge", "--record"], env);
    return { child, folder: () => root, finishes: 0 };
  },
  async discover(hang: string, env: NodeJS.ProcessEnv) {
    const stalled = `import os, random\nos.system("${hang}")`;
    const code = () => replyWriting(edited(leversCode, "experiment.py", "import random", stalled));
    const files = {
      "discovery/ideas/idea.yml": JSON.stringify(madeUpIdea(1)),
      "discovery/plans/idea.yml": JSON.stringify(leversPlan),
    };
    const { root } = await discoveryProject({ attempts: 2 }, files, { code });
    return { child: startLacuna(root, ["discover"], env), folder: () => root, finishes: 0 };
  },
  async action(hang: string, env: NodeJS.ProcessEnv) {
    const lab = await openLab({ onTestFinished } as TestContext, bench);
    const run = lab.onPull(lab.openPull(stalling(hang), "branch"), "lacuna");
    const { child, output } = startAction(lab, run, "evaluate", [], env);
    return { child, folder: () => join(output("folder") || tempFolder(), "dossier"), finishes: 1 };
  },
};

export const busyCommands = Object.keys(starters) as (keyof typeof starters)[];

/** Starts a command on a cold cache, and resolves when it is in the middle of long work. */
export async function startBusy(command: keyof typeof starters, sandbox: string) {
  // It names the cache too, and so shows in the mounts of every sandbox.
  const token = `600.${randomInt(1e12)}`;
  const cache = join(tempFolder(), token);
  const env = { LACUNA_CACHE: cache, LACUNA_SANDBOX: sandbox };
  const { child, folder, finishes } = await starters[command](`sleep ${token}`, env);
  onTestFinished(() => void child.kill("SIGKILL"));
  const isBusy = () =>
    processesWith(token).some((it) => /^\d+ sleep /.test(it)) &&
    filesNamed("record.json", folder()).length === finishes;
  while (!isBusy()) {
    const ended = await Promise.race([child, sleep(200)]);
    if (ended) throw new Error(`It ended too soon.\n${ended.stdout}\n${ended.stderr}`);
  }
  const leftovers = async () => [
    ...processesWith(token),
    ...(sandbox === "docker" ? await containersOf(child.pid) : []),
    ...temporariesIn(cache, folder()),
  ];
  return { child, folder: folder(), finishes, leftovers };
}
