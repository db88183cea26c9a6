import type { Sandbox } from "../../../sandbox/sandbox.js";
import { type Measure, withBench } from "../experiment.js";
import type { Workspace } from "../workspace.js";

interface Job {
  run(measure: Measure, sandbox: Sandbox): Promise<void>;
  fail(error: unknown): void;
}

// Long enough for a check to store one result and ask for the next, so that its sandbox is reused.
const lingerMs = 150;

/** A task's sandboxes, up to one a core. They open when there is work, and close when there is none. */
export class Benches {
  readonly #workspace: Workspace;
  readonly #jobs: Job[] = [];
  readonly #idle = new Set<() => void>();
  readonly #open = new Set<Promise<void>>();
  #closed = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Runs `work` on the next free bench. */
  use<T>(work: (measure: Measure, sandbox: Sandbox) => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) => {
      if (this.#closed) throw new Error("The gate has ended.");
      this.#jobs.push({ run: (...bench) => work(...bench).then(resolve, fail), fail });
      const [wake] = this.#idle;
      if (wake) wake();
      else this.#openAnother();
    });
  }

  /** Drops the work that has not started, and resolves once every sandbox is gone. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#failAll(new Error("The gate has ended."));
    for (const wake of this.#idle) wake();
    await Promise.all(this.#open);
  }

  #openAnother(): void {
    if (this.#jobs.length === 0 || this.#open.size >= this.#workspace.host.capacity.cores) return;
    const bench = withBench(this.#workspace, (measure, sandbox) => this.#serve(measure, sandbox))
      .catch((error) => this.#failAll(error))
      .finally(() => {
        this.#open.delete(bench);
        this.#openAnother();
      });
    this.#open.add(bench);
  }

  async #serve(measure: Measure, sandbox: Sandbox): Promise<void> {
    let lost = false;
    const watched: Measure = async (trial) => {
      const measured = await measure(trial);
      lost ||= !measured.ok && measured.signature.kind === "sandbox_killed";
      return measured;
    };
    while (!lost && !this.#closed) {
      if (this.#jobs.length === 0) await this.#linger();
      const job = this.#jobs.shift();
      if (!job) return;
      await job.run(watched, sandbox);
    }
  }

  #linger(): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#idle.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, lingerMs);
      this.#idle.add(wake);
    });
  }

  #failAll(error: unknown): void {
    for (const job of this.#jobs.splice(0)) job.fail(error);
  }
}
