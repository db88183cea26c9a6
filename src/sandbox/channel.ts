import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { connect, type Socket } from "node:net";
import { z } from "zod";
import type { Launch } from "./backend.js";
import { removeContainers } from "./containers.js";
import { startLauncher } from "./launchers.js";

/** The guest is gone. Whose fault that is depends on when, and on whether the back end answers. */
export class SandboxLost extends Error {
  readonly restarted: Launch["restarted"];

  constructor(message: string, restarted?: Launch["restarted"]) {
    super(message);
    this.restarted = restarted;
  }
}

/** The guest could not do one thing, such as read a missing file. The sandbox lives on. */
export class GuestRefusal extends Error {}

const headerSchema = z.looseObject({
  id: z.int().optional(),
  error: z.string().optional(),
  tunnel: z.int().optional(),
  event: z.enum(["open", "data", "delivered", "end"]).optional(),
  port: z.int().optional(),
  starved: z.number().optional(),
});

export interface Reply {
  header: z.infer<typeof headerSchema>;
  payload: Buffer;
}

const maxFrameBytes = 2 ** 27;
const maxTunnels = 512;
const graceMs = 5000;

/** The one connection to a guest: requests, replies, and TCP tunnels to the host's loopback. */
export class Channel {
  readonly #launch: Launch;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #ports: ReadonlyMap<number, number>;
  readonly #pending = new Map<
    number,
    { resolve(reply: Reply): void; reject(error: Error): void }
  >();
  readonly #tunnels = new Map<number, Socket>();
  readonly #exited: Promise<void>;
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = 8;
  #lastId = 0;
  #stderr = "";
  #lost: Error | null = null;
  #starvedMs = 0;

  /** `ports` maps a port on the guest's loopback to one on the host's. */
  constructor(launch: Launch, ports: ReadonlyMap<number, number>) {
    this.#launch = launch;
    this.#ports = ports;
    this.#process = startLauncher(launch);
    const { stdin, stdout, stderr } = this.#process;
    stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-2000);
    });
    stdin.on("error", () => {});
    this.#exited = new Promise((resolve) => {
      this.#process.on("error", (error) => this.#lose(error.message));
      this.#process.on("close", async (code, signal) => {
        // Nothing inside can signal the launcher, so this is not for the agent to answer for.
        if (signal) this.#lost ??= new Error(`The sandbox was stopped from outside (${signal}).`);
        this.#lose(`The sandbox ended (exit code ${code}). ${this.#stderr}`.trim());
        if (code !== 0) await this.#destroy();
        resolve();
      });
    });
  }

  /** How long the guest's processes have waited for cores that other work had. */
  get starvedMs(): number {
    return this.#starvedMs;
  }

  /** Sends a request at once. Requests are served in order, so they need not wait on each other. */
  request(header: object, payload?: Uint8Array): { id: number; reply: Promise<Reply> } {
    const id = ++this.#lastId;
    const reply = new Promise<Reply>((resolve, reject) => {
      if (this.#lost) return reject(this.#lost);
      this.#pending.set(id, { resolve, reject });
      this.#send({ ...header, id }, payload);
    });
    return { id, reply };
  }

  /** Ends the guest, and with it every process inside. Resolves when they are gone. */
  async close(reason = "The sandbox was closed."): Promise<void> {
    this.#lose(reason);
    this.#process.stdin.end();
    const force = setTimeout(async () => {
      await this.#destroy();
      this.#process.kill("SIGKILL");
    }, graceMs);
    await this.#exited;
    clearTimeout(force);
  }

  async #destroy(): Promise<void> {
    if (this.#launch.container) await removeContainers(this.#launch.container);
  }

  #lose(reason: string): void {
    this.#lost ??= new SandboxLost(reason, this.#launch.restarted);
    for (const { reject } of this.#pending.values()) reject(this.#lost);
    this.#pending.clear();
    for (const socket of this.#tunnels.values()) socket.destroy();
  }

  #send(header: object, payload: Uint8Array = Buffer.alloc(0)): void {
    if (this.#lost) return;
    const text = Buffer.from(JSON.stringify(header));
    const lengths = Buffer.alloc(8);
    lengths.writeUInt32BE(text.length, 0);
    lengths.writeUInt32BE(payload.length, 4);
    this.#process.stdin.write(Buffer.concat([lengths, text, payload]));
  }

  #receive(chunk: Buffer): void {
    if (this.#lost) return;
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let data = Buffer.concat(this.#chunks);
    try {
      while (true) {
        this.#needed = data.length < 8 ? 8 : 8 + data.readUInt32BE(0) + data.readUInt32BE(4);
        if (this.#needed > maxFrameBytes) throw new Error("The frame is too large.");
        if (data.length < this.#needed) break;
        const middle = 8 + data.readUInt32BE(0);
        const header = headerSchema.parse(JSON.parse(data.toString("utf8", 8, middle)));
        this.#dispatch({ header, payload: data.subarray(middle, this.#needed) });
        data = data.subarray(this.#needed);
      }
    } catch {
      void this.close("The guest sent something other than a frame.");
    }
    this.#chunks = [data];
    this.#buffered = data.length;
  }

  #dispatch({ header, payload }: Reply): void {
    if (header.id !== undefined) {
      const waiting = this.#pending.get(header.id);
      this.#pending.delete(header.id);
      if (header.error === undefined) waiting?.resolve({ header, payload });
      else waiting?.reject(new GuestRefusal(header.error));
    } else if (header.starved !== undefined) {
      this.#starvedMs = header.starved * 1000;
    } else if (header.tunnel !== undefined) {
      const { tunnel, event, port } = header;
      const socket = this.#tunnels.get(tunnel);
      if (event === "open") this.#openTunnel(tunnel, port);
      if (event === "data")
        socket?.write(payload, () => this.#send({ tunnel, event: "delivered" }));
      if (event === "delivered") socket?.resume();
      if (event === "end") socket?.destroy();
    }
  }

  #openTunnel(tunnel: number, guestPort = 0): void {
    const port = this.#ports.get(guestPort);
    if (port === undefined || this.#tunnels.size >= maxTunnels) throw new Error("Not allowed.");
    const socket = connect({ host: "127.0.0.1", port, noDelay: true });
    this.#tunnels.set(tunnel, socket);
    socket.on("data", (data) => {
      socket.pause();
      this.#send({ tunnel, event: "data" }, data);
    });
    socket.on("error", () => {});
    socket.on("close", () => {
      this.#tunnels.delete(tunnel);
      this.#send({ tunnel, event: "end" });
    });
  }
}
