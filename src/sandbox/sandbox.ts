import { posix } from "node:path";
import { z } from "zod";
import { messageOf } from "../catalog/input-error.js";
import { type Backend, type Confinement, guestPaths, scratchFolders } from "./backend.js";
import { Channel, type Reply } from "./channel.js";
import { fairTimer } from "./fair-timer.js";
import { type GpuClaim, GpuShare } from "./gpu-share.js";
import { guestArgs } from "./guest-args.js";

/** Everything that defines a sandbox. */
export interface SandboxSpec extends Omit<Confinement, "devices" | "under"> {
  /** A folder of the host that `reset` lays out as the workspace. It is outside the disk limit. */
  tree?: { folder: string; bytes: number };
  env?: Record<string, string>;
  /** The search path for commands, in which `$PATH` stands for the system's. */
  path?: string;
  /** Ports on the sandbox's loopback, each leading to a port on the host's. */
  ports?: ReadonlyMap<number, number>;
  /** Opening the sandbox, or each command in it, waits for these. */
  gpus?: GpuClaim;
  /** The cores that it has a right to, 1 by default. Its clocks stop while others have them. */
  cpus?: number;
}

export interface ExecOptions {
  cwd?: string;
  env?: Record<string, string>;
  seconds?: number;
  /** Stops the command as a time-out does. */
  signal?: AbortSignal;
  /** How much output to keep: half from the start, half from the end. */
  keepBytes?: number;
}

export interface ExecResult {
  exitCode: number;
  /** Standard output and error, interleaved. */
  output: string;
  omittedBytes: number;
  /** The limit that ended the command, if one did. */
  stopped: "time" | "memory" | "processes" | null;
  seconds: number;
}

/** Text or bytes, by path. A relative path is in the workspace. */
export type Files = ReadonlyMap<string, string | Uint8Array>;

const execReply = z.object({
  exitCode: z.int(),
  stopped: z.enum(["time", "memory", "processes"]).nullable(),
  head: z.int(),
  total: z.int(),
});

const changesReply = z.object({ changed: z.array(z.string()), deleted: z.array(z.string()) });

const baseEnv = {
  HOME: "/tmp",
  USER: "lacuna",
  LANG: "C.UTF-8",
  PYTHONDONTWRITEBYTECODE: "1",
  PYTHONHASHSEED: "0",
  PYTHONUNBUFFERED: "1",
};

const neverStarted: ExecResult = {
  exitCode: 137,
  output: "",
  omittedBytes: 0,
  stopped: "time",
  seconds: 0,
};

/** A smaller tree is copied sooner than an overlay is mounted. */
const maxCopiedBytes = 2 ** 21;
const maxChanges = 50_000;
const stopSeconds = 15;
const requestSeconds = 300;

/** A confined Linux system with no network, which lives until it is closed. */
export class Sandbox {
  readonly #channel: Channel;
  readonly #spec: SandboxSpec;
  readonly #share?: GpuShare;
  readonly #deadlines: (() => void)[] = [];

  private constructor(channel: Channel, spec: SandboxSpec, share?: GpuShare) {
    this.#channel = channel;
    this.#share = share;
    this.#spec = spec;
  }

  /** Starts a sandbox, for `reset` to lay out. A failure here is never an agent's doing. */
  static async open(backend: Backend, spec: SandboxSpec): Promise<Sandbox> {
    const share = spec.gpus && (await GpuShare.open(spec.gpus));
    const { tree } = spec;
    const limits = { ...spec.limits, disk: spec.limits.disk + (tree?.bytes ?? 0) };
    const start = (under?: string) => Sandbox.#start(backend, { ...spec, limits }, share, under);
    const overlaid = tree && tree.bytes > maxCopiedBytes && backend.mayOverlay(tree.folder, limits);
    try {
      // Only trying tells whether a machine's security rules allow the mount.
      return await (overlaid ? start(tree.folder).catch(() => start()) : start());
    } catch (error) {
      share?.close();
      throw new Error(`Cannot start a ${backend.name} sandbox. ${messageOf(error)}`);
    }
  }

  static async #start(backend: Backend, spec: SandboxSpec, share?: GpuShare, under?: string) {
    const { tree, limits, ports = new Map(), path = "$PATH", cpus = 1 } = spec;
    const mounts = [...spec.mounts, ...(tree ? [{ host: tree.folder, at: guestPaths.tree }] : [])];
    const launch = backend.launch({ ...spec, mounts, under, devices: share?.gpus }, guestArgs);
    const sandbox = new Sandbox(new Channel(launch, ports), spec, share);
    const workspace = {
      root: guestPaths.workspace,
      own: under ? guestPaths.upper : guestPaths.workspace,
      tree: tree ? guestPaths.tree : null,
    };
    const settings = { limits, cpus, threads: launch.threads ?? null, path, workspace };
    await sandbox
      .#ask({ op: "start", ...settings, ports: [...ports.keys()] })
      .catch(async (error) => {
        await sandbox.#channel.close();
        throw error;
      });
    return sandbox;
  }

  /** How long it has waited for GPUs so far. That is on no command's clock. */
  get gpuWaitMs(): number {
    return this.#share?.clock.ms ?? 0;
  }

  /** Aborts after `seconds`, not counting waits for cores, for GPUs, and those of `waitedMs`. */
  deadline(seconds: number, waitedMs = () => 0): AbortSignal {
    const controller = new AbortController();
    const off = { starvedMs: this.#starvedMs, waitedMs: () => this.gpuWaitMs + waitedMs() };
    this.#deadlines.push(fairTimer(seconds, off, () => controller.abort()));
    return controller.signal;
  }

  readonly #starvedMs = () => this.#channel.starvedMs;

  /** Whether the guest is still there. */
  answers(): Promise<boolean> {
    return this.#ask({ op: "ping" }, undefined, stopSeconds).then(
      () => true,
      () => false,
    );
  }

  /** Ends every process, empties every writable folder, and lays out the tree and then `files`. */
  async reset(files: Files = new Map()): Promise<void> {
    const empty = scratchFolders.filter((folder) => folder !== guestPaths.workspace);
    await Promise.all([
      this.#ask({ op: "reset", empty }),
      ...[...files].map(([path, content]) => this.write(path, content)),
    ]);
  }

  /** Runs a command with bash. It returns when bash exits, whatever is left in the background. */
  async exec(command: string, options: ExecOptions = {}): Promise<ExecResult> {
    const share = this.#share;
    if (!share) return this.#run(command, options);
    try {
      await share.enter(options.signal);
      if (options.signal?.aborted) return { ...neverStarted };
      return await this.#run(command, options);
    } finally {
      // A child left in the background keeps the GPUs. If the guest is lost, `close` frees them.
      this.#channel.request({ op: "idle" }).reply.then(
        () => share.leave(),
        () => {},
      );
    }
  }

  async #run(command: string, options: ExecOptions): Promise<ExecResult> {
    const started = performance.now();
    const { id, reply } = this.#channel.request({
      op: "exec",
      command,
      cwd: inWorkspace(options.cwd ?? "."),
      env: { ...baseEnv, ...this.#spec.env, ...options.env },
      keep: Math.ceil((options.keepBytes ?? 2 ** 16) / 2),
    });
    const stop = () =>
      this.#ask({ op: "stop", command: id }, undefined, stopSeconds).catch(() => {});
    const { seconds } = options;
    const off = { starvedMs: this.#starvedMs };
    const cancel = seconds === undefined ? undefined : fairTimer(seconds, off, stop);
    options.signal?.addEventListener("abort", stop);
    if (options.signal?.aborted) void stop();
    try {
      const { header, payload } = await reply;
      const { exitCode, stopped, head, total } = execReply.parse(header);
      const omittedBytes = total - payload.length;
      const output = joinOutput(payload, head, omittedBytes);
      return {
        exitCode,
        output,
        omittedBytes,
        stopped,
        seconds: (performance.now() - started) / 1000,
      };
    } finally {
      cancel?.();
      options.signal?.removeEventListener("abort", stop);
    }
  }

  /** Writes a file, making its folders. Throws `GuestRefusal` if it cannot. */
  async write(path: string, content: string | Uint8Array, mode?: "append"): Promise<void> {
    const request = { op: "write", path: inWorkspace(path), append: mode === "append" };
    await this.#ask(request, typeof content === "string" ? Buffer.from(content) : content);
  }

  /** Reads a regular file. Throws `GuestRefusal` if it is missing or larger than `maxBytes`. */
  async read(path: string, maxBytes = 2 ** 24): Promise<Buffer> {
    return (await this.#ask({ op: "read", path: inWorkspace(path), max: maxBytes })).payload;
  }

  /** Takes the workspace as it is now as the state that `changes` compares with. */
  async mark(): Promise<void> {
    await this.#ask({ op: "mark" });
  }

  /** Ends every process, then lists the workspace's files that were touched since `mark`. */
  async changes(): Promise<{ changed: string[]; deleted: string[] }> {
    return changesReply.parse((await this.#ask({ op: "changes", max: maxChanges })).header);
  }

  /** Resolves once every process inside is gone. */
  async close(): Promise<void> {
    for (const cancel of this.#deadlines) cancel();
    await this.#channel.close();
    this.#share?.close();
  }

  async #ask(request: object, payload?: Uint8Array, seconds = requestSeconds): Promise<Reply> {
    const giveUp = () => void this.#channel.close("The guest stopped answering.");
    const timer = setTimeout(giveUp, seconds * 1000);
    try {
      return await this.#channel.request(request, payload).reply;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Runs `work` in a new sandbox, which is dead by the time that this resolves. */
export function withSandbox<T>(
  backend: Backend,
  spec: SandboxSpec,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  return closedAfter(Sandbox.open(backend, spec), work);
}

/** The same, for a sandbox that comes from elsewhere. */
export async function closedAfter<T>(
  opening: Promise<Sandbox>,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const sandbox = await opening;
  try {
    return await work(sandbox);
  } finally {
    await sandbox.close();
  }
}

function inWorkspace(path: string): string {
  return posix.resolve(guestPaths.workspace, path);
}

function joinOutput(kept: Buffer, headBytes: number, omittedBytes: number): string {
  if (omittedBytes === 0) return kept.toString();
  // The cut may fall inside a character on either side; those halves are dropped.
  const head = kept.toString("utf8", 0, headBytes).replace(/\uFFFD$/, "");
  const tail = kept.toString("utf8", headBytes).replace(/^\uFFFD{1,3}/, "");
  return `${head}\n[${omittedBytes} bytes left out]\n${tail}`;
}
