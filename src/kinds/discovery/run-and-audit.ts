import type { ExperimentOutput, Row } from "../../catalog/experiment-output.js";
import { modelsOfPlan } from "../../catalog/experiment-plan.js";
import { auditChecks, type Effect, type Finding } from "../../catalog/experiment-run.js";
import type { Signature } from "../../catalog/signature.js";
import { gatewayPort } from "../../gateway/session.js";
import { signature } from "../../report/signature.js";
import { GuestRefusal } from "../../sandbox/channel.js";
import { blameLoss } from "../../sandbox/failure.js";
import { closedAfter, Sandbox } from "../../sandbox/sandbox.js";
import { BadResults } from "../metrics.js";
import { checkAblation } from "./audit/ablation.js";
import { checkExecuted } from "./audit/executed.js";
import { checkLedger, type Ledger, ledgerOf } from "./audit/ledger.js";
import { checkNumbers } from "./audit/numbers.js";
import { checkSignificance } from "./audit/significance.js";
import { effectOf } from "./audit/statistics.js";
import { type ArmTrace, type Experiment, Laboratory, StepFailed } from "./laboratory.js";

/** What an audit found, and what it looked at. */
export interface Audit {
  output: ExperimentOutput;
  findings: Finding[];
  effect: Effect;
  calls: Ledger;
}

/** The platform's word on one version of an experiment. */
export interface Examined {
  /**
   * Null if the run is complete and its audit clean, and `unfaithful` if there are findings.
   * `provider` and `ceiling` are no fault of the code.
   */
  signature: Signature | null;
  /** What a failing step printed. */
  log: string;
  /** Null if the run did not get as far as valid results. */
  audit: Audit | null;
}

/**
 * Runs every arm and the analysis in a fresh sandbox, and audits what they give. It throws only
 * if the machine is at fault. A caller whose time limit is a grade should hold `host.withCores`.
 */
export async function runAndAudit(experiment: Experiment): Promise<Examined> {
  const backend = await experiment.host.backend();
  const spec = { ...experiment.sandbox, ports: await portsOf(experiment) };
  try {
    const opening = experiment.spare?.open() ?? Sandbox.open(backend, spec);
    const audit = await closedAfter(opening, (sandbox) =>
      examine(experiment, new Laboratory(experiment, sandbox)),
    );
    const [first] = audit.findings;
    const unfaithful = first && {
      ...signature("unfaithful", first.message),
      fingerprint: `Not so: ${auditChecks[first.check]}`,
    };
    return { signature: unfaithful ?? null, log: "", audit };
  } catch (error) {
    const failed = (cause: Signature, log = "") => ({ signature: cause, log, audit: null });
    if (error instanceof StepFailed) return failed(error.signature, error.log);
    if (error instanceof BadResults) return failed(signature("bad_results", error.message));
    if (error instanceof GuestRefusal) {
      return failed(signature("sandbox_killed", `The code cannot be laid out: ${error.message}`));
    }
    return failed(await blameLoss(error, backend));
  }
}

async function portsOf({ plan, gateway }: Experiment): Promise<Map<number, number>> {
  if (modelsOfPlan(plan).length === 0) return new Map();
  if (!gateway) throw new Error("An experiment that calls a model was given no gateway.");
  // Every session of a gateway has the same port, and the sandbox needs it before any arm runs.
  const session = gateway.open({ models: [], usd: 0 });
  await session.close();
  return new Map([[gatewayPort, session.port]]);
}

async function examine({ plan, mode }: Experiment, laboratory: Laboratory): Promise<Audit> {
  const traces: ArmTrace[] = [];
  let rows: Row[] = [];
  for (const arm of plan.arms) {
    const measured = await laboratory.measure(arm);
    traces.push(measured.trace);
    rows = rows.concat(measured.rows);
  }
  const output = await laboratory.analyze(rows);
  const calls = ledgerOf(traces);
  const effect = effectOf(plan, rows);
  const evidence = { plan, samples: plan.samples[mode], output, calls, effect };
  const as = (check: Finding["check"], messages: Iterable<string>) =>
    [...new Set(messages)].slice(0, 10).map((message) => ({ check, message }));
  const findings = [
    ...as("executed", checkExecuted(plan, traces)),
    ...as("ledger", checkLedger(evidence)),
    ...as("numbers", await checkNumbers(evidence, (other) => laboratory.reanalyze(other))),
    ...as("significance", checkSignificance(evidence)),
    ...as("ablation", await checkAblation(plan, traces, laboratory)),
  ];
  return { output, findings, effect, calls };
}
