import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { messageOf } from "../../src/catalog/input-error.js";
import { connect } from "../../src/github/client.js";
import type { Annotation, Inputs, Job } from "../../src/github/job.js";
import { pack, partOf } from "../../src/github/pack.js";
import { type Command, commands } from "../../src/github/stages/commands.js";
import { tempFolder } from "./folders.js";
import type { Json } from "./github-contract.js";
import type { Lab, Run } from "./github-lab.js";
import type { Permissions } from "./github-server.js";

const home = process.cwd();

/** The jobs of the real workflows, by name. */
export const workflowJobs: Record<string, Json> = Object.assign(
  {},
  ...["validate", "evaluate", "publish", "reap", "discover"].map(
    (name) => (load(readFileSync(`.github/workflows/${name}.yml`, "utf8")) as Json).jobs,
  ),
);

/** A job in this process, and all that it says. */
export function jobOf(lab: Lab, run: Run, permissions: Permissions, given: Partial<Inputs> = {}) {
  const said = {
    log: [] as string[],
    failures: [] as string[],
    annotations: [] as Annotation[],
    summary: "",
    outputs: {} as Json,
  };
  const [token, apiUrl] = [lab.github.token(permissions), lab.github.url];
  const log = (message: string) => void said.log.push(message);
  const names = "target pullRequest sha suite shard sandbox runnerToken appId appKey awsRole";
  const blank = Object.fromEntries(names.split(" ").map((name) => [name, ""]));
  const job: Job = {
    repository: {
      api: connect({ baseUrl: apiUrl, auth: token }, log),
      at: { owner: "lab", repo: "bench" },
      url: `${apiUrl}/lab/bench`,
      token,
      warn: log,
    },
    event: { ...run, eventName: run.event, runId: run.id, runAttempt: run.run_attempt },
    apiUrl,
    inputs: { ...blank, agents: [], ...given } as Inputs,
    folder: tempFolder(),
    log,
    output: (name, value) => Object.assign(said.outputs, { [name]: value }),
    summarize: (text) => Object.assign(said, { summary: said.summary + text }),
    annotate: (annotation) => said.annotations.push(annotation),
    fail: (message) => said.failures.push(message),
    idToken: async (audience) => `identity for ${audience}`,
  };
  return { job, said };
}

/** Does what action.yml does: the command, then the packing and the upload, however it ended. */
export async function runCommand(
  lab: Lab,
  run: Run,
  command: Command,
  permissions: Permissions,
  inputs: Partial<Inputs> = {},
) {
  const { job, said } = jobOf(lab, run, permissions, inputs);
  await commands[command](job).catch((error) => job.fail(messageOf(error)));
  process.chdir(home);
  const part = partOf(command, job);
  const artifact = part && (await pack(job, part));
  if (artifact) lab.state.upload(run.id, artifact.name, artifact.path, true);
  return said;
}

/** Runs a job of the real workflows: its command, with its permissions and no others. */
export function runJob(lab: Lab, run: Run, name: string, inputs: Partial<Inputs> = {}) {
  const { permissions, steps } = workflowJobs[name];
  const { command } = steps.find(({ uses }: Json) => uses === "./").with;
  return runCommand(lab, run, command, permissions, inputs);
}

/** Lists a job as GitHub does once it has failed. */
export function failJob(run: Run & { jobs?: object[] }, name: string, more = {}) {
  const { run_attempt } = run;
  const ended = { status: "completed", conclusion: "failure", started_at: `${run_attempt}` };
  run.jobs = [...(run.jobs ?? []), { name, run_attempt, runner_name: "one", ...ended, ...more }];
}

/** Takes a run from its plan to its report. The machines of the shards in `lost` never answer. */
export async function runStages(
  lab: Lab,
  run: Run,
  { lost = [], ...inputs }: Partial<Inputs> & { lost?: string[] } = {},
) {
  const plan = await runJob(lab, run, "plan", inputs);
  const shards: string[] = plan.outputs.matrix.include.map(({ shard }: Json) => shard);
  const ran = [];
  for (const shard of shards.filter((it) => !lost.includes(it))) {
    ran.push(await runJob(lab, run, "run", { shard }));
  }
  const reporter = plan.outputs.approval ? "report" : "report-rot";
  const report = plan.outputs.work ? await runJob(lab, run, reporter) : null;
  run.status = "completed";
  return { plan, shards, ran, report };
}
