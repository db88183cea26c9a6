import { join } from "node:path";
import { connect } from "../../agents/model/model.js";
import type { PilotMode } from "../../catalog/experiment-plan.js";
import type { Signature } from "../../catalog/signature.js";
import type { ModelCall } from "../../gateway/session.js";
import {
  analysisFile,
  type Code,
  codeHash,
  harnessFiles,
  mainFile,
} from "../../kinds/discovery/contract.js";
import { type Audit, type Examined, runAndAudit } from "../../kinds/discovery/run-and-audit.js";
import { writeInto } from "../../kinds/discovery/run-folder.js";
import { loadPython, syntaxError } from "../../python/parser.js";
import { clip } from "../../report/clip.js";
import { plainLine } from "../../report/plain-text.js";
import { signature } from "../../report/signature.js";
import type { SandboxSpec } from "../../sandbox/sandbox.js";
import { applyReply } from "./edits.js";
import { findLoop } from "./loops.js";
import type { BuildOrder } from "./order.js";
import { currentCode, moveTo, type Progress, type Trial, trialOf } from "./progress.js";
import { buildPrompt } from "./prompt.js";
import type { Recording } from "./recording.js";
import { Spending } from "./spending.js";

/** How a build ended. */
export type Ending = { audit: Audit } | { stop: Signature };

/** A pilot that hangs must leave time to mend it. */
const secondsForOneRun: Record<PilotMode, number> = {
  MINI_PILOT: 20 * 60,
  PILOT: 90 * 60,
  FULL_EXPERIMENT: Number.POSITIVE_INFINITY,
};

/** No edit can mend these. */
const finalKinds: Signature["kind"][] = ["cost_limit", "provider", "ceiling", "infrastructure"];
const maxLogCharacters = 20_000;
export const outOfTime = signature("timeout", "The build passed its limit on time");

/** Generates, runs and reflects, one step at a time, within the order's limits. */
export class Builder {
  readonly spending: Spending;
  readonly #order: BuildOrder;
  readonly #progress: Progress;
  readonly #startedMs: number;
  readonly #recording: Recording;

  constructor(order: BuildOrder, progress: Progress, recording: Recording) {
    this.#recording = recording;
    this.#order = order;
    this.#progress = progress;
    this.#startedMs = performance.now() - progress.seconds * 1000;
    this.spending = new Spending(order.folder);
  }

  /** With those of earlier commands. */
  get seconds(): number {
    return (performance.now() - this.#startedMs) / 1000;
  }

  get secondsLeft(): number {
    return this.#order.limits.time - this.seconds;
  }

  get #usdLeft(): number {
    return Math.max(0, this.#order.limits.usd - this.spending.usd);
  }

  /** Runs the code that is waiting, or else asks for an edit. Null if there is more to do. */
  async step(sandbox: SandboxSpec): Promise<Ending | null> {
    const { pending, trials } = this.#progress;
    if (this.secondsLeft <= 0) return { stop: outOfTime };
    if (pending) return this.#run(pending, sandbox);
    const used = trials.filter(({ asked }) => asked).length;
    if (used >= this.#order.limits.iterations) return this.#giveUp("The iterations ran out");
    return this.#edit(used + 1);
  }

  async #edit(iteration: number): Promise<Ending | null> {
    const { plan, model, gateway, codeblocks, folder, calling = { api: "chat" } } = this.#order;
    const progress = this.#progress;
    const onCall = (call: ModelCall) => this.spending.add(call, null);
    const session = gateway.open({ models: [model], usd: this.#usdLeft, onCall });
    const deadline = AbortSignal.timeout(Math.max(0, Math.ceil(this.secondsLeft * 1000)));
    const ask = connect(session, deadline).asker(model, calling);
    const messages = [{ role: "user" as const, text: buildPrompt(this.#order, progress) }];
    const called = await ask({ messages }).finally(() => session.close());
    if (!called.ok) return { stop: deadline.aborted ? outOfTime : called.stop };
    const limit = session.fault() ?? session.limit();
    if (limit) return { stop: limit };

    const { text, cutOff } = called.value;
    writeInto(join(folder, "replies"), `${iteration}.txt`, text);
    const summary = plainLine(text.split("```")[0] ?? "", 200) || "No summary.";
    const refuse = (why: string) => {
      const cause = signature("unusable_reply", why.split("\n")[0] ?? "");
      return this.#note({ summary, asked: true, signature: cause, log: why, findings: null });
    };
    if (cutOff) return refuse("The reply was cut off. Send less: one file, or patches.");
    const fixed = [...harnessFiles(plan).keys(), ...codeblocks.keys()];
    const edited = applyReply(currentCode(progress), text, fixed);
    if (!edited.ok) return refuse(edited.why);
    // A follow-on's plan may need no change to the code.
    const mayStand = progress.parent !== null && !trialOf(progress, codeHash(edited.code));
    if (edited.edits === 0 && !mayStand) return refuse("No fenced block names a file.");
    moveTo(progress, edited.code);
    if (!progress.models.includes(model)) progress.models.push(model);
    progress.pending = { summary, asked: true };
    return null;
  }

  async #run(pending: Pick<Trial, "summary" | "asked">, sandbox: SandboxSpec) {
    const known = trialOf(this.#progress, this.#progress.current);
    if (known) return this.#note({ ...known, ...pending });
    const code = currentCode(this.#progress);
    const flaw = await firstFlaw(code);
    if (flaw) return this.#note({ ...pending, signature: flaw, log: "", findings: null });

    const { signature: cause, log, audit } = await this.#examine(code, sandbox);
    if (cause && finalKinds.includes(cause.kind)) return { stop: cause };
    if (cause && this.secondsLeft <= 0) return { stop: outOfTime };
    const findings = audit?.findings ?? null;
    const looped = this.#note({ ...pending, signature: cause, log, findings });
    return audit && !cause ? { audit } : looped;
  }

  #examine(code: Code, sandbox: SandboxSpec): Promise<Examined> {
    const { plan, mode, seed, host, gateway } = this.#order;
    return runAndAudit({
      plan,
      code,
      mode,
      seed,
      host,
      gateway,
      sandbox,
      usd: this.#usdLeft,
      seconds: Math.min(secondsForOneRun[mode], this.secondsLeft),
      recorded: this.#recording.byArm,
      onCall: (call, arm) => {
        if (call.replayed) return;
        this.spending.add(call, arm);
        this.#recording.add(call, arm);
      },
    });
  }

  /** Adds a trial. The first circle is rolled back, and the second ends the build. */
  #note(outcome: Omit<Trial, "code" | "rolledBack">): Ending | null {
    const progress = this.#progress;
    const log = clip(outcome.log, maxLogCharacters);
    const trial = { ...outcome, log, code: progress.current, rolledBack: false };
    progress.trials.push(trial);
    progress.pending = null;
    const loop = trial.signature && findLoop(progress.trials);
    if (!loop) return null;
    if (progress.trials.some(({ rolledBack }) => rolledBack)) return this.#giveUp(loop.what);
    trial.rolledBack = true;
    progress.current = loop.before?.code ?? progress.first;
    return null;
  }

  #giveUp(why: string): Ending {
    const last = this.#progress.trials.at(-1)?.signature;
    if (last?.kind === "unfaithful") return { stop: last };
    return { stop: signature("debug_exhausted", last ? `${why}: ${last.evidence}` : why) };
  }
}

/** What is plain without running anything, so that no arm is paid for before it shows. */
async function firstFlaw(code: Code): Promise<Signature | null> {
  await loadPython();
  for (const [path, text] of code) {
    const error = path.endsWith(".py") && syntaxError(text);
    if (error) return signature("syntax_error", `${path}, line ${error.line}: ${error.text}`);
  }
  const missing = [mainFile, analysisFile].find((path) => !code.has(path));
  return missing ? signature("unimplemented", `${missing} has not been written`) : null;
}
