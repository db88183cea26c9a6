// Builds a site from made-up attempts. Variables: ATTEMPTS (100000), AGENTS (100), BRANCH_ONLY.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Plan } from "../src/catalog/plan.js";
import { writeStored } from "../src/catalog/stored-file.js";
import { boardPaths } from "../src/site/board-files.js";
import { appendResults } from "../src/site/board-write.js";
import { buildSite } from "../src/site/build.js";
import type { Merged } from "../src/site/merged.js";
import type { Site } from "../src/site/page-data.js";
import { madeUpPlan, writeResults } from "../tests/support/made-up-results.js";
import { madeUpAttempt } from "./commands/inputs.js";

const total = Number(process.env.ATTEMPTS ?? 100_000);
const agents = Number(process.env.AGENTS ?? 100);
const problems = [["a.py::f"], ["a.py::g"], ["a.py::h"], ["a.py::f", "a.py::g"]];
const attempts = 5;

const named = (noun: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${noun}-${index}`);

/** Publishes the results as if their agents and tasks were merged. */
async function publish(board: string, results: string, plan: Plan): Promise<void> {
  const loaded = ({ name, hash, ...spec }: { name: string; hash: string }) => ({
    name,
    hash,
    spec,
  });
  const [agents, tasks] = [plan.agents.map(loaded), plan.tasks.map(loaded)];
  const merged = { agents, tasks, unloadable: [] } as unknown as Merged;
  await appendResults(board, results, merged, { commit: "0", run: null });
  const [id, time] = ["0".repeat(32), new Date().toISOString()];
  await writeStored(join(board, boardPaths.suites(id)), {
    format: 1,
    name: "default",
    attempts,
    tasks: plan.tasks,
    problems: plan.tasks.flatMap(({ name }) => problems.map((masked) => ({ task: name, masked }))),
  });
  await writeStored(join(board, boardPaths.merges(id)), {
    format: 1,
    commit: "0",
    committedAt: time,
    recordedAt: time,
    agents: plan.agents,
    suite: id,
    clearedFlags: {},
  });
}

async function measure(label: string, folder: string, out: string): Promise<void> {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  const built = await buildSite(folder, out);
  const seconds = (performance.now() - started) / 1000;
  const { user, system } = process.cpuUsage(cpu);
  const html = readFileSync(built.index, "utf8");
  const { packs, first, suites }: Site = JSON.parse(
    html.split('id="site">')[1]?.split("</")[0] ?? "",
  );
  const figures = first && !first.figuresAreLarge ? [`${packs}/${first.figures[0]}.js`] : [];
  const ranking = first ? [] : [`${packs}/${suites[0]?.all[0]}.js`];
  const sizeOf = (paths: string[]) =>
    paths.reduce((sum, path) => sum + statSync(join(out, path)).size, 0);
  const firstPage = sizeOf(["index.html", "badge.svg", `${packs}/page.js`, ...ranking, ...figures]);
  const whole = sizeOf(readdirSync(out, { recursive: true, encoding: "utf8" }));
  console.log(
    `${label}: ${built.attempts} attempts in ${seconds.toFixed(1)} s ` +
      `(${((user + system) / 1e6).toFixed(1)} s of CPU), first page ${Math.round(firstPage / 1e3)} KB, ` +
      `site ${Math.round(whole / 1e6)} MB`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), "lacuna-bench-"));
try {
  const tasks = named("task", Math.ceil(total / agents / problems.length / attempts));
  const names = ["noop", ...named("agent", agents - 1)];
  const plan = madeUpPlan({ agents: names, tasks, problems, attempts, model: "made-up-model" });
  const results = writeResults(join(scratch, "results"), plan, ({ agent }) =>
    madeUpAttempt(names.indexOf(agent) / agents),
  );
  if (!process.env.BRANCH_ONLY) await measure("Results folder", results, join(scratch, "site"));
  await publish(join(scratch, "board"), results, plan);
  await measure("Results branch", join(scratch, "board"), join(scratch, "site"));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
