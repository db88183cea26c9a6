import type { Backend } from "./backend.js";
import { Sandbox, type SandboxSpec } from "./sandbox.js";

/** Keeps one unused sandbox started for as long as somebody expects to need it. */
export class Spare {
  readonly #backend: Backend;
  readonly #spec: SandboxSpec;
  #started?: Promise<Sandbox | undefined>;
  #expecting = 0;

  constructor(backend: Backend, spec: SandboxSpec) {
    this.#backend = backend;
    this.#spec = spec;
  }

  /** Runs `work`, which will probably call `open`. A GPU is never held for that. */
  async during<T>(work: () => Promise<T>): Promise<T> {
    if (this.#spec.gpus) return work();
    this.#expecting++;
    this.#started ??= Sandbox.open(this.#backend, this.#spec).catch(() => undefined);
    try {
      return await work();
    } finally {
      if (--this.#expecting === 0) await (await this.#take())?.close();
    }
  }

  /** The spare, or else a new sandbox. One that died while it waited is nobody's failure. */
  async open(): Promise<Sandbox> {
    const spare = await this.#take();
    if (spare && (await spare.answers())) return spare;
    await spare?.close();
    return Sandbox.open(this.#backend, this.#spec);
  }

  #take(): Promise<Sandbox | undefined> | undefined {
    const started = this.#started;
    this.#started = undefined;
    return started;
  }
}
