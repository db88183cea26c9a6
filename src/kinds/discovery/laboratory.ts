import { z } from "zod";
import { digest } from "../../catalog/digest.js";
import {
  type ExperimentOutput,
  isOutputFile,
  outputFiles,
  type Row,
} from "../../catalog/experiment-output.js";
import type { Arm, ExperimentPlan, PilotMode } from "../../catalog/experiment-plan.js";
import type { Signature } from "../../catalog/signature.js";
import type { Gateway, Grant, ModelCall } from "../../gateway/session.js";
import { gatewayPort } from "../../gateway/session.js";
import { signature } from "../../report/signature.js";
import { guestPaths } from "../../sandbox/backend.js";
import { failureOf } from "../../sandbox/failure.js";
import type { Host } from "../../sandbox/host.js";
import type { Sandbox, SandboxSpec } from "../../sandbox/sandbox.js";
import type { Spare } from "../../sandbox/spare.js";
import { BadResults } from "../metrics.js";
import { type Code, harnessFiles } from "./contract.js";
import { parseWritten, readAnalysis, readRows, readWritten, rowsText } from "./read-output.js";
import watchSource from "./watch.py?raw";

/** One version of an experiment's code, and all that it runs on. */
export interface Experiment {
  plan: ExperimentPlan;
  /** Codeblocks included. A harness file or an output among them is ignored. */
  code: Code;
  mode: PilotMode;
  seed: number;
  host: Host;
  /** The environment and the limits. */
  sandbox: SandboxSpec;
  /** Opens `sandbox` as it stands, so only for an experiment that calls no model. */
  spare?: Spare;
  /** Null will do if no arm names a model. */
  gateway: Gateway | null;
  /** For the model calls of all arms together. The audit's replays are free. */
  usd: number;
  /** For all arms, the analysis and the audit's replays together. */
  seconds: number;
  /** Earlier calls, by arm. An equal request gets the same reply, at no cost. */
  recorded?: ReadonlyMap<string, ModelCall[]>;
  onCall?(call: ModelCall, arm: string): void;
}

/** What the platform saw of one run of one arm. */
export interface ArmTrace {
  arm: Arm;
  /** The plan's functions that were entered. */
  executed: string[];
  /** A hash of all that the action returned, in order. */
  actions: string;
  /** The gateway's record. */
  calls: readonly ModelCall[];
}

/** A run of an arm on recorded replies. */
export type Replay =
  { ok: true; trace: ArmTrace } | { ok: false; missed: boolean; signature: Signature };

/** The run cannot go on. `log` is what the failing step printed. */
export class StepFailed extends Error {
  constructor(
    readonly signature: Signature,
    readonly log = "",
  ) {
    super(signature.evidence);
  }
}

const watchPath = `${guestPaths.task}/watch.py`;
const tracePath = `${guestPaths.task}/trace.json`;
const traceSchema = z.object({ executed: z.array(z.string()), actions: z.string() });
const recordEnded = signature("resource_limit", "The replay asked for more than was recorded.");

/** Runs an experiment's steps in one sandbox, which is laid out afresh for each. */
export class Laboratory {
  readonly #experiment: Experiment;
  readonly #sandbox: Sandbox;
  readonly #deadline: AbortSignal;
  #spent = 0;

  constructor(experiment: Experiment, sandbox: Sandbox) {
    this.#experiment = experiment;
    this.#sandbox = sandbox;
    this.#deadline = sandbox.deadline(Math.max(0, experiment.seconds));
  }

  /** Runs an arm against the real models. Each arm has its own token, and so its own ledger. */
  async measure(arm: Arm): Promise<{ trace: ArmTrace; rows: Row[] }> {
    const { plan, mode, usd, recorded, onCall } = this.#experiment;
    const trace = await this.#runArm(arm, null, {
      usd: Math.max(0, usd - this.#spent),
      replay: { calls: recorded?.get(arm.name) ?? [], onMiss: "call" },
      onCall: (call) => {
        this.#spent += call.costUsd;
        onCall?.(call, arm.name);
      },
    });
    return { trace, rows: await readRows(this.#sandbox, plan, arm.name, plan.samples[mode]) };
  }

  /** Runs an arm again on its recorded replies, with its treatment on or off. */
  async replay({ arm, calls }: ArmTrace, treatment: "on" | "off"): Promise<Replay> {
    const switched = treatment === "off" ? arm.treatment : null;
    const seen: ModelCall[] = [];
    const replay: Grant["replay"] = { calls: [...calls], onMiss: "next", ending: recordEnded };
    try {
      const grant = { usd: 0, replay, onCall: (call: ModelCall) => seen.push(call) };
      return { ok: true, trace: await this.#runArm(arm, switched, grant) };
    } catch (error) {
      if (!(error instanceof StepFailed) || this.#deadline.aborted) throw error;
      const recorded = new Set(requestsOf(calls));
      const missed =
        error.signature === recordEnded || requestsOf(seen).some((it) => !recorded.has(it));
      return { ok: false, missed, signature: error.signature };
    }
  }

  async analyze(rows: Row[]): Promise<ExperimentOutput> {
    await this.#layOut([outputFiles.rows, rowsText(rows)]);
    const result = await this.#exec("python3 analyze.py", {});
    const failure = failureOf(result, "analyze.py");
    if (failure) throw new StepFailed(failure, result.output);
    return readAnalysis(this.#sandbox, rows);
  }

  /** The results that other rows give. Null if the analysis cannot take them. */
  async reanalyze(rows: Row[]): Promise<ExperimentOutput["results"] | null> {
    try {
      return (await this.analyze(rows)).results;
    } catch (error) {
      const isRefused = error instanceof StepFailed || error instanceof BadResults;
      if (isRefused && !this.#deadline.aborted) return null;
      throw error;
    }
  }

  async #runArm(
    arm: Arm,
    switched: Arm["treatment"] | null,
    grant: Omit<Grant, "models">,
  ): Promise<ArmTrace> {
    const { plan, gateway } = this.#experiment;
    const orders = {
      functions: requiredFunctions(plan, arm),
      action: plan.action ?? null,
      switch: switched ?? null,
      trace: tracePath,
    };
    await this.#layOut([watchPath, watchSource]);
    const session = gateway?.open({ ...grant, models: arm.models });
    const result = await this.#exec(`python3 ${watchPath} ${arm.name}`, {
      LACUNA_WATCH: JSON.stringify(orders),
      LACUNA_MODEL: arm.models[0] ?? "",
      OPENAI_BASE_URL: `http://127.0.0.1:${gatewayPort}/v1`,
      OPENAI_API_KEY: session?.token ?? "no-model-declared",
    }).finally(() => session?.close());
    // Code that swallows a refused call exits with 0, but its rows are not the planned ones.
    const failure =
      session?.fault() ?? session?.limit() ?? failureOf(result, `The arm ${arm.name}`);
    if (failure) throw new StepFailed(failure, result.output);
    const written = await readWritten(this.#sandbox, tracePath);
    return { arm, ...parseWritten(traceSchema, written, tracePath), calls: session?.calls ?? [] };
  }

  #layOut(extra: [path: string, text: string]): Promise<void> {
    const { code, plan } = this.#experiment;
    // A file that came with the code must not pass for one that this run wrote.
    const own = [...code].filter(([path]) => !isOutputFile(path));
    return this.#sandbox.reset(new Map([...own, ...harnessFiles(plan), extra]));
  }

  #exec(command: string, env: Record<string, string>) {
    const { mode, seed } = this.#experiment;
    return this.#sandbox.exec(command, {
      env: { ...env, PILOT_MODE: mode, SEED: `${seed}` },
      signal: this.#deadline,
    });
  }
}

/** The functions that an arm must execute, besides its own. */
export function requiredFunctions({ action }: ExperimentPlan, { uses, treatment }: Arm): string[] {
  const treated = treatment ? [treatment.function, action ?? []].flat() : [];
  return [...new Set([...uses, ...treated])];
}

/** A key for each request, in a fixed order. What the provider broke off is not replayed. */
export function requestsOf(calls: readonly ModelCall[]): string[] {
  return calls
    .filter(({ interrupted }) => !interrupted)
    .map(({ api, request }) => digest(api, request))
    .sort();
}
