import type { Equipment } from "../agents/agent-kind.js";
import { agentKindOf } from "../agents/agent-kinds.js";
import { type Agent, modelsOf } from "../catalog/agent.js";
import { digest } from "../catalog/digest.js";
import type { PlannedAttempt } from "../catalog/plan.js";
import type { Signature } from "../catalog/signature.js";
import type { Step, Trajectory } from "../catalog/trajectory.js";
import { replyText } from "../gateway/call-steps.js";
import type { Gateway, Session } from "../gateway/session.js";
import { gatewayPort } from "../gateway/session.js";
import type { PreparedTask, Stage } from "../kinds/kind.js";
import type { Notebook } from "../kinds/notebook/notebook.js";
import { sumOf } from "../report/grouping.js";
import { signature } from "../report/signature.js";
import { GuestRefusal } from "../sandbox/channel.js";
import { blameLoss } from "../sandbox/failure.js";
import type { Host } from "../sandbox/host.js";
import { type Sandbox, type SandboxSpec, withSandbox } from "../sandbox/sandbox.js";
import type { Spend } from "./ledger.js";
import { replayOf } from "./replay.js";
import type { Store, Work } from "./store.js";

/** All that one attempt runs on. */
export interface Job {
  planned: PlannedAttempt;
  agent: Agent;
  equipment: Equipment;
  task: PreparedTask;
  gateway: Gateway | null;
  host: Host;
  store: Store;
  /** A results folder whose recorded replies stand in for the models. */
  replay?: Store;
}

/** A fault that the gateway has confirmed is not the agent's. */
export class Fault extends Error {
  readonly signature: Signature;

  constructor(cause: Signature) {
    super(cause.evidence);
    this.signature = cause;
  }
}

// An agent that provokes rate limits must not be able to hold a runner for ever.
const maxWaitMs = 3_600_000;

/** Lets an agent work on its problem. Its sandbox and its token are dead when this resolves. */
export async function runAgent(given: Job): Promise<Work> {
  const { image } = given.task.sandbox;
  const rebuilt = image === undefined ? undefined : await given.equipment.inImage?.(image);
  const job = { ...given, equipment: rebuilt ?? given.equipment };
  const { planned, agent, store } = job;
  const session = await openSession(job);
  const backend = await job.host.backend();
  const steps: Step[] = [];
  const { runsInside = false } = await agentKindOf(agent);
  const started = performance.now();
  let opened: Sandbox | undefined;
  let result: Pick<Work, "submission" | "stop" | "firstRun">;
  let stage: Stage | undefined;
  try {
    stage = await job.task.stage?.(planned.masked);
    const spec = sandboxSpec(stage?.sandbox ?? job.task.sandbox, job, session, runsInside);
    result = await withSandbox(backend, spec, (sandbox) => {
      opened = sandbox;
      return workIn(sandbox, { ...job, stage }, session, steps);
    });
  } catch (error) {
    result = { submission: null, stop: await blameLoss(error, backend), firstRun: null };
  } finally {
    await Promise.all([session?.close(), stage?.close()]);
    if (stage?.requests.size) {
      steps.push({
        source: "system",
        message: ["Network requests:", ...stage.requests].join("\n"),
      });
    }
    await store.saveTrajectory(planned.key, trajectory(planned, agent, steps, session));
  }
  const fault = session?.fault();
  if (fault) throw new Fault(fault);
  const outage = stage?.outage();
  if (outage && !outage.over) throw new Fault(signature("infrastructure", outage.message));
  const seconds = (performance.now() - started - (opened?.gpuWaitMs ?? 0)) / 1000;
  const flags = await flagsOf(job, result.submission, session);
  return { format: 1, ...result, flags, seconds, ...(session && { spend: spendOf(session) }) };
}

/** A reply that a fault broke off gave the agent nothing, so it is no part of what its work costs. */
function spendOf(session: Session): Spend {
  const whole = session.calls.filter(({ interrupted, abandoned }) => !interrupted || abandoned);
  const paid = whole.filter(({ replayed }) => !replayed);
  return {
    usd: sumOf(paid, ({ costUsd }) => costUsd),
    input: sumOf(paid, ({ usage }) => usage.input),
    output: sumOf(paid, ({ usage }) => usage.output),
  };
}

/** Signs of copying. Reference agents are exempt, since copying is their job. */
async function flagsOf(job: Job, submission: Work["submission"], session: Session | null) {
  const { planned, agent, equipment, task } = job;
  if (!submission || agent.spec.kind === "reference") return [];
  const installed = equipment.mounts.filter(({ at }) => at !== "/agent");
  const replies = (session?.calls ?? []).map(replyText);
  return (await task.flags?.(planned.masked, submission, { agent, installed, replies })) ?? [];
}

async function openSession(job: Job): Promise<Session | null> {
  const { gateway, agent, planned, store } = job;
  const models = modelsOf(agent);
  if (!gateway || models.length === 0) return null;
  const halted = gateway.halted();
  if (halted) throw new Fault(halted);
  const { usd, tokens } = agent.spec.limits;
  const replay = job.replay && (await replayOf(job.replay, planned.key));
  return gateway.open({ models, usd, tokens, replay, ...store.startLog(planned.key) });
}

function sandboxSpec(
  base: SandboxSpec,
  { equipment }: Job,
  session: Session | null,
  runsInside: boolean,
): SandboxSpec {
  return {
    ...base,
    gpus: base.gpus && { ...base.gpus, perCommand: !runsInside },
    mounts: [...base.mounts, ...equipment.mounts],
    path: [base.path ?? "$PATH", equipment.bin].filter(Boolean).join(":"),
    ports: new Map([
      ...(base.ports ?? []),
      ...(session && runsInside ? [[gatewayPort, session.port] as const] : []),
    ]),
  };
}

async function workIn(
  sandbox: Sandbox,
  job: Job & { stage?: Stage },
  session: Session | null,
  steps: Step[],
) {
  const { planned, agent, task } = job;
  const problem = task.pose(planned.masked, { paper: agent.spec.paper });
  let notebook: Notebook | undefined;
  const startOver = async () => {
    await sandbox.reset(problem.files);
    notebook = await job.stage?.restore(sandbox);
    await sandbox.mark();
    return notebook;
  };
  await startOver();
  const kind = await agentKindOf(agent);
  const seed = digest(planned.masked, planned.attempt);
  // The agent's clock also stands still while the gateway waits out a rate limit.
  const waitedMs = () => Math.min(session?.waitedMs() ?? 0, maxWaitMs);
  const deadline = sandbox.deadline(agent.spec.limits.time, waitedMs);
  const assignment = { sandbox, problem, session, deadline, steps, seed, notebook, startOver };
  const ending = await kind.work(agent, assignment);
  const stop = session?.limit() ?? ending.stop;
  try {
    const staged = notebook && { masked: planned.masked, notebook };
    return { ...ending, stop, submission: await task.collect(sandbox, problem.files, staged) };
  } catch (error) {
    if (!(error instanceof GuestRefusal)) throw error;
    const wrecked = signature("sandbox_killed", `The workspace cannot be read: ${error.message}`);
    return { ...ending, stop: wrecked, submission: null };
  }
}

function trajectory(
  planned: PlannedAttempt,
  agent: Agent,
  steps: Step[],
  session: Session | null,
): Trajectory {
  const calls = session?.calls ?? [];
  return {
    schema_version: "ATIF-v1.8",
    session_id: planned.key,
    agent: { name: agent.name, version: agent.hash, model_name: agent.spec.model },
    steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
    final_metrics: {
      total_prompt_tokens: sumOf(calls, ({ usage }) => usage.input),
      total_completion_tokens: sumOf(calls, ({ usage }) => usage.output),
      total_cached_tokens: sumOf(calls, ({ usage }) => usage.cached),
      total_cost_usd: sumOf(calls, ({ costUsd }) => costUsd),
      total_steps: steps.length,
    },
    extra: { format: 1 },
  };
}
