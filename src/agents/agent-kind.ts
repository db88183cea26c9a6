import type { Agent } from "../catalog/agent.js";
import type { AgentSpec } from "../catalog/agent-spec.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Signature } from "../catalog/signature.js";
import type { Step } from "../catalog/trajectory.js";
import type { Session } from "../gateway/session.js";
import type { PosedProblem } from "../kinds/kind.js";
import type { Notebook } from "../kinds/notebook/notebook.js";
import type { Mount } from "../sandbox/backend.js";
import type { Host } from "../sandbox/host.js";
import type { Sandbox } from "../sandbox/sandbox.js";

/** One problem, laid out in a sandbox, with the means to work on it. */
export interface Assignment {
  sandbox: Sandbox;
  problem: PosedProblem;
  /** Null for an agent that names no model. */
  session: Session | null;
  /** Aborted when the agent's time is up. */
  deadline: AbortSignal;
  /** The trajectory so far. It is saved however the attempt ends. */
  steps: Step[];
  /** The same for an attempt on every machine, and different between attempts. */
  seed: string;
  /** On a set-up task: the kernel, and the record of steps that is the submission. */
  notebook?: Notebook;
  /** Puts the sandbox back as it was at the start, with a new notebook if it had one. */
  startOver(): Promise<Notebook | undefined>;
}

/** How an agent's work ended. What it left in the sandbox is graded either way. */
export interface Ending {
  /** The limit that cut it short, or its own crash. */
  stop: Signature | null;
  firstRun: AttemptRecord["firstRun"];
}

/** What an agent brings into the sandbox. */
export interface Equipment {
  mounts: Mount[];
  /** Searched for programs after the task's environment and the system. */
  bin?: string;
  /** The same, built on a task's own image, whose Python is another. */
  inImage?(image: string): Promise<Equipment>;
}

/** A kind of agent. */
export interface AgentKind<Spec extends AgentSpec> {
  /** It is a process in the sandbox, so it keeps its GPUs throughout and needs a way to the gateway. */
  runsInside?: boolean;
  equip?(agent: Agent<Spec>, host: Host): Promise<Equipment>;
  work(agent: Agent<Spec>, assignment: Assignment): Promise<Ending>;
}
