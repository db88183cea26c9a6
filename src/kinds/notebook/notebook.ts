import { posix } from "node:path";
import { GuestRefusal } from "../../sandbox/channel.js";
import type { CellResult, Kernel } from "../../sandbox/kernel/kernel.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { applyEdit } from "./edit.js";
import type { ScriptStep } from "./script.js";

/** One step of an agent, or one pre-executed cell. */
export interface Observed {
  action: string;
  observation: string;
  seconds: number;
}

/** How one step of a script went. */
export type Performed = Omit<CellResult, "status">;

const forEver = 120 * 3600;

/** A sandbox with a kernel, and the record of what an agent has done in it. */
export class Notebook {
  /** The agent's cells, commands and edits, which are its submission. */
  readonly script: ScriptStep[] = [];
  readonly observed: Observed[] = [];
  /** By file, until that file is written. */
  readonly failedEdits = new Map<string, string>();
  #current?: { step: { run: string; stopAfter?: number }; started: number };

  constructor(
    readonly sandbox: Sandbox,
    readonly kernel: Kernel,
  ) {}

  /** Runs a cell for the agent. As in SUPER, one that is still running is interrupted first. */
  async execute(code: string, seconds: number, signal: AbortSignal): Promise<CellResult> {
    const earlier = this.kernel.busy ? await this.interrupt(signal) : null;
    this.#current = { step: { run: code }, started: performance.now() };
    this.script.push(this.#current.step);
    const result = this.#settle(await this.kernel.run(code, seconds, signal));
    if (!earlier) return result;
    const end = earlier.status === "dead" ? "killed with its kernel" : "interrupted";
    const note = earlier.exitCode === 0 ? "The last cell has ended." : `The last cell was ${end}.`;
    return {
      ...result,
      output: `${earlier.output}\n[${note}]\n${result.output}`,
    };
  }

  async wait(seconds: number, signal: AbortSignal): Promise<CellResult> {
    return this.#settle(await this.kernel.wait(seconds, signal));
  }

  async interrupt(signal: AbortSignal): Promise<CellResult> {
    // A cell that has ended meanwhile must not be cut short in the replay.
    const last = await this.wait(0, signal);
    if (last.status !== "running") return last;
    const result = await this.kernel.interrupt(signal);
    return { ...result, output: last.output + result.output };
  }

  /** The replay stops a cell that the agent never saw end, where the agent last saw it. */
  #settle(result: CellResult): CellResult {
    if (this.#current) {
      const { step, started } = this.#current;
      const isCut = result.status === "running" || result.stopped === "time";
      step.stopAfter = isCut ? (performance.now() - started) / 1000 : undefined;
    }
    return result;
  }

  /** Carries out one step of a script, without recording it. */
  async perform(step: ScriptStep, signal: AbortSignal): Promise<Performed> {
    try {
      return await this.#perform(step, signal);
    } catch (error) {
      if (!(error instanceof GuestRefusal)) throw error;
      return { output: error.message, exitCode: 1, stopped: null };
    }
  }

  async #perform(step: ScriptStep, signal: AbortSignal): Promise<Performed> {
    const { sandbox, kernel } = this;
    if ("run" in step) {
      const result = await kernel.run(step.run, step.stopAfter ?? forEver, signal);
      if (result.status !== "running") return result;
      const rest = await kernel.interrupt(signal);
      return { ...rest, output: result.output + rest.output };
    }
    if ("bash" in step) {
      const options = { cwd: step.cwd, seconds: step.stopAfter, signal, keepBytes: 2 ** 18 };
      return sandbox.exec(step.bash, options);
    }
    if ("write" in step) {
      await sandbox.write(step.write, step.content, step.append ? "append" : undefined);
      return { output: "", exitCode: 0, stopped: null };
    }
    const file = posix.resolve(kernel.state.cwd, step.edit.file);
    const edited = applyEdit(String(await sandbox.read(file)), step.edit);
    if ("refusal" in edited) return { output: edited.refusal, exitCode: 1, stopped: null };
    return this.#perform({ write: file, content: edited.text }, signal);
  }
}
