import { resolve } from "node:path";
import { cacheFolder, cacheRoot } from "../catalog/cache-folder.js";
import { packageRoot } from "../catalog/locate.js";
import { once } from "../catalog/once.js";
import type { Settings } from "../catalog/settings.js";
import type { EgressProxy } from "../gateway/egress-proxy.js";
import type { PackageIndex } from "../gateway/package-index.js";
import type { Backend } from "./backend.js";
import { chooseBackend } from "./backends.js";
import { capacity } from "./capacity.js";
import { MachineGpus } from "./gpu-grant.js";
import { Slots } from "./slots.js";
import { Snapshots } from "./snapshots.js";

export interface HostOptions {
  settings: Settings;
  /** The folder with `lacuna.yml`, `tasks/` and `agents/`. */
  root: string;
  sandbox?: string;
  /** Told of each piece of long work as it starts. */
  progress?(message: string): void;
}

/** This machine's means of running things. Each is started when first needed, and only once. */
export class Host {
  readonly settings: Settings;
  readonly snapshots = new Snapshots(cacheRoot(), (message) => this.progress(message));
  /** `await host.gpus.grant(task)` refuses a task that cannot run here. Ask before any fetch. */
  readonly gpus = new MachineGpus();
  readonly progress: (message: string) => void;
  readonly capacity = capacity();
  readonly #cores = new Slots(this.capacity.cores);
  readonly #options: HostOptions;
  #backend?: Promise<Backend>;
  readonly #proxies = new Map<string, Promise<EgressProxy>>();
  #index?: Promise<PackageIndex>;

  constructor(options: HostOptions) {
    this.#options = options;
    this.settings = options.settings;
    this.progress = options.progress ?? (() => {});
  }

  backend(): Promise<Backend> {
    const hidden = [packageRoot, this.#options.root, cacheFolder(), this.dataFolder];
    this.#backend ??= chooseBackend(this.#options.sandbox, { hidden, progress: this.progress });
    return this.#backend;
  }

  /** Timed work waits for its cores, so that load does not turn a pass into a time-out. */
  withCores<T>(count: number, work: () => Promise<T>): Promise<T> {
    return this.#cores.hold(count, work);
  }

  /** Where the maintainers keep data that may not be passed on. */
  get dataFolder(): string {
    return resolve(this.#options.root, process.env.LACUNA_DATA || "data");
  }

  /** `alsoAllowed` comes from this machine's own configuration, never from a submission. */
  proxy(alsoAllowed: string[] = []): Promise<EgressProxy> {
    return once(this.#proxies, alsoAllowed.join(), async () => {
      const { startEgressProxy } = await import("../gateway/egress-proxy.js");
      return startEgressProxy([...this.settings.egress, ...alsoAllowed]);
    });
  }

  index(): Promise<PackageIndex> {
    this.#index ??= import("../gateway/package-index.js").then(({ startPackageIndex }) =>
      startPackageIndex(),
    );
    return this.#index;
  }

  async close(): Promise<void> {
    const servers = [...this.#proxies.values(), this.#index];
    await Promise.allSettled(servers.map(async (it) => (await it)?.close()));
    await this.snapshots.close();
  }
}

/** Runs `work` with a host, and afterwards stops its servers and keeps the cache within its cap. */
export async function withHost<T>(
  options: HostOptions,
  work: (host: Host) => Promise<T>,
): Promise<T> {
  const host = new Host(options);
  try {
    return await work(host);
  } finally {
    await host.close();
  }
}
