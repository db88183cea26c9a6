import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa, execaSync } from "execa";
import { inject } from "vitest";
import { tempFolder } from "./folders.js";
import type { Lab, Run } from "./github-lab.js";
import { releaseFolder } from "./release.js";

/** How the workflows under test name the action. act finds it in a local folder. */
export const actionRef = `example/lacuna@${"a".repeat(40)}`;

const standIns = resolve("tests/action/third-party");

/** Whether to skip a test that needs this program. In CI none may be skipped. */
export function lacksTool(name: string): boolean {
  if (process.env.LACUNA_REQUIRE_ALL) return false;
  return execaSync(name, ["--version"], { reject: false }).failed;
}

/** Writes the real workflows into a repository, as a lab would. */
export function initRepo(root: string): void {
  execaSync("node", [
    join(inject("bundle"), "cli.js"),
    "init",
    "repo",
    root,
    "--action",
    actionRef,
  ]);
}

let folder = "";

/** The action as GitHub would fetch it, with today's source as its dist/. */
function actionFolder(): string {
  folder ||= releaseFolder();
  return folder;
}

/** Each third-party action that the real files pin, and the stand-in for it. */
function pinnedStandIns(): string[] {
  const text = ["action.yml", ".github/workflows/publish.yml"].map((it) =>
    readFileSync(it, "utf8"),
  );
  return readdirSync(standIns).map((name) => {
    return `${new RegExp(`actions/${name}@\\w+`).exec(text.join())}=${join(standIns, name)}`;
  });
}

export interface ActOptions {
  env?: Record<string, string>;
  /** Runner labels besides ubuntu-latest. */
  labels?: string[];
  args?: string[];
}

/** Runs the workflow of a run under act. It has no notion of permissions, so one token has all. */
export async function act(
  lab: Lab,
  run: Run,
  { env = {}, labels = [], args = [] }: ActOptions = {},
) {
  const { url } = lab.github;
  const scratch = tempFolder({ "event.json": JSON.stringify(run.payload) });
  const scopes = ["actions", "checks", "contents", "issues", "pull-requests", "statuses"];
  const token = lab.github.token(Object.fromEntries(scopes.map((scope) => [scope, "write"])));
  const variables = {
    GITHUB_API_URL: url,
    GITHUB_SERVER_URL: url,
    GITHUB_REPOSITORY: "lab/bench",
    GITHUB_RUN_ID: run.id,
    GITHUB_RUN_ATTEMPT: run.run_attempt,
    GITHUB_REF: run.ref,
    SHA_REF: run.sha,
    ...env,
  };
  const each = (flag: string, values: string[]) => values.flatMap((value) => [flag, value]);
  const path = lab.state.runs.find(({ id }) => id === run.id).path;
  const { exitCode, all } = await execa(
    "act",
    [
      ...[run.event, "-W", path, "-e", join(scratch, "event.json"), "-s", `GITHUB_TOKEN=${token}`],
      ...["--action-offline-mode", "--action-cache-path", scratch, "--no-cache-server"],
      ...["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
      ...["--container-daemon-socket", "-", ...args],
      ...each(
        "-P",
        ["ubuntu-latest", ...labels].map((label) => `${label}=-self-hosted`),
      ),
      ...each(
        "--env",
        Object.entries(variables).map(([name, value]) => `${name}=${value}`),
      ),
      ...each("--local-repository", [`${actionRef}=${actionFolder()}`, ...pinnedStandIns()]),
    ],
    { cwd: lab.work, env: { ACT_DISABLE_VERSION_CHECK: "1" }, all: true, reject: false },
  );
  run.status = "completed";
  return { exitCode, log: all };
}
