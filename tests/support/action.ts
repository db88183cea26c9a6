import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { inject } from "vitest";
import { tempFolder } from "./folders.js";
import type { Lab, Run } from "./github-lab.js";

/** What a runner tells a step. `RUNNER_TEMP` holds the event and takes the outputs. */
export function runnerVariables(lab: Lab, run: Run) {
  const temp = tempFolder({ "event.json": JSON.stringify(run.payload), outputs: "" });
  return {
    GITHUB_SHA: run.sha,
    GITHUB_REF: run.ref,
    GITHUB_API_URL: lab.github.url,
    GITHUB_SERVER_URL: lab.github.url,
    GITHUB_REPOSITORY: "lab/bench",
    GITHUB_EVENT_NAME: run.event,
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_OUTPUT: join(temp, "outputs"),
    GITHUB_RUN_ID: `${run.id}`,
    GITHUB_RUN_ATTEMPT: "1",
    RUNNER_TEMP: temp,
  };
}

/** Starts the bundle as action.yml does. */
export function startAction(
  lab: Lab,
  run: Run,
  command: string,
  args: string[] = [],
  more: NodeJS.ProcessEnv = {},
) {
  const runner = runnerVariables(lab, run);
  const permissions = { contents: "read", "pull-requests": "write", statuses: "write" };
  const env = {
    INPUT_COMMAND: command,
    INPUT_GITHUB_TOKEN: lab.github.token(permissions),
    INPUT_APP_KEY: "the App's key",
    INPUT_RUNNER_TOKEN: "administrator",
    ...runner,
    GITHUB_STEP_SUMMARY: join(runner.RUNNER_TEMP, "summary"),
    ...more,
  };
  const script = join(inject("bundle"), "action.js");
  const child = execa("node", [script, ...args], { env, reject: false, all: true });
  const output = (name: string) =>
    new RegExp(`^${name}<<.*\n(.*)`, "m").exec(readFileSync(env.GITHUB_OUTPUT, "utf8"))?.[1] ?? "";
  return { child, output };
}
