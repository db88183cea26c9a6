import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { load } from "js-yaml";
import { expect, test, vi } from "vitest";
import { loadSettings } from "../../src/catalog/settings.js";
import { initRepo } from "../../src/github/init-repo.js";
import { tempFolder } from "../support/folders.js";
import { actionRef as action, lacksTool } from "../support/github-act.js";
import type { Json } from "../support/github-contract.js";
import { workflowJobs } from "../support/github-jobs.js";

const yaml = (...path: string[]): Json => load(readFileSync(join(...path), "utf8"));
const names = ["discover.yml", "evaluate.yml", "publish.yml", "reap.yml", "validate.yml"];

test("init repo writes this repository's own workflows, with the action named by commit", async () => {
  const root = tempFolder();
  await initRepo(root, { action });
  expect(readdirSync(join(root, ".github/workflows")).sort()).toEqual(names);
  for (const name of names) {
    const own = yaml(".github/workflows", name);
    for (const job of Object.values<Json>(own.jobs)) {
      job.steps = job.steps
        .filter(({ uses }: Json) => !uses?.startsWith("actions/checkout@"))
        .map((step: Json) => (step.uses === "./" ? { ...step, uses: action } : step));
    }
    expect(yaml(root, ".github/workflows", name)).toEqual(own);
  }
  expect((await loadSettings(root)).suites.default?.attempts).toBe(5);
});

test("init repo keeps a lab's settings, and its edits unless forced", async () => {
  const root = tempFolder({ "lacuna.yml": "suite: mine", ".github/workflows/reap.yml": "a: b" });
  await expect(initRepo(root, { action })).rejects.toThrow(/reap\.yml: exists.*--force/);
  expect(readdirSync(join(root, ".github/workflows"))).toEqual(["reap.yml"]);
  await initRepo(root, { action, force: true, branch: "trunk" });
  await initRepo(root, { action, branch: "trunk" });
  expect(yaml(root, ".github/workflows/publish.yml").on.push.branches).toEqual(["trunk"]);
  expect(yaml(root, "lacuna.yml")).toEqual({ suite: "mine" });
});

test("init repo pins a branch or a tag of the action to its commit", async ({ onTestFinished }) => {
  const server = tempFolder({ "example/lacuna/action.yml": "" });
  vi.stubEnv("GITHUB_SERVER_URL", pathToFileURL(server).href);
  onTestFinished(() => void vi.unstubAllEnvs());
  const shell = execa({ cwd: join(server, "example/lacuna") });
  const git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await shell`${git} init --initial-branch=main`;
  await shell`${git} commit --allow-empty -m First`;
  await shell`${git} tag --annotate v1 -m Release`;
  await shell`${git} commit --allow-empty -m Second`;
  const [second, first] = (await shell`${git} log --format=%H`).stdout.split("\n");
  const pin = async (given: string) => (await initRepo(tempFolder(), { action: given })).action;
  expect(await pin("example/lacuna")).toBe(`example/lacuna@${second}`);
  expect(await pin("example/lacuna@main")).toBe(`example/lacuna@${second}`);
  expect(await pin("example/lacuna@v1")).toBe(`example/lacuna@${first}`);
  await expect(pin("example/lacuna@v2")).rejects.toThrow("git finds no v2");
  await expect(pin("lacuna")).rejects.toThrow("owner/repo");
});

test("a Windows checkout of a new repository keeps a task's bytes, and results stay out of git", async () => {
  const root = tempFolder({ "tasks/a/task.yml": "kind: masked\n", "lacuna-results/seed": "" });
  await initRepo(root, { action });
  const shell = execa({ cwd: root });
  await shell`git init`;
  await shell`git add --all`;
  await shell`git -c core.autocrlf=true checkout-index --all --prefix=copy/`;
  expect(readFileSync(join(root, "copy/tasks/a/task.yml"), "utf8")).toBe("kind: masked\n");
  expect(readdirSync(join(root, "copy"))).not.toContain("lacuna-results");
});

test("only the jobs that run a model's code are self-hosted or have a key, and they write nothing", () => {
  const having = (pattern: RegExp) =>
    Object.keys(workflowJobs).filter((name) => pattern.test(JSON.stringify(workflowJobs[name])));
  expect(having(/"runs-on":"(?!ubuntu-latest")/)).toEqual(["run", "discover"]);
  expect(having(/API_KEY/)).toEqual(["run", "discover"]);
  expect(having(/"contents":"write"/)).toEqual(["record", "propose"]);
  for (const name of having(/API_KEY/)) {
    expect(Object.values(workflowJobs[name].permissions)).not.toContain("write");
  }
  expect(workflowJobs.run.strategy["fail-fast"]).toBe(false);
  expect(workflowJobs.record.concurrency).toBeUndefined();
  for (const name of having(/secrets\./)) expect(workflowJobs[name].environment).toBeDefined();
  for (const name of ["report", "teardown"]) expect(workflowJobs[name].if).toMatch(/^always\(\)/);
  for (const name of names) {
    const text = readFileSync(join(".github/workflows", name), "utf8");
    expect(text).not.toMatch(/pull_request_target|actions\/cache|cancel-in-progress: true/);
  }
});

test.skipIf(lacksTool("actionlint") || lacksTool("zizmor"))(
  "actionlint and zizmor find nothing, here or in what init repo writes",
  async () => {
    const root = tempFolder();
    await initRepo(root, { action });
    const files = [".", root].flatMap((folder) => {
      const workflows = join(folder, ".github/workflows");
      return readdirSync(workflows).map((name) => join(workflows, name));
    });
    const options = { reject: false, all: true } as const;
    const results = await Promise.all([
      execa("actionlint", files, options),
      execa("zizmor", ["--offline", "--strict-collection", "action.yml", ...files], options),
    ]);
    for (const { exitCode, all } of results) expect(exitCode, all).toBe(0);
  },
);
