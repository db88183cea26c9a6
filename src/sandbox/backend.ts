import { release } from "node:os";
import type { Capacity } from "./capacity.js";
import type { Gpu } from "./gpu-devices.js";

/** A folder or file of the host, seen at `at` inside. Read-only unless it says otherwise. */
export interface Mount {
  host: string;
  at: string;
  writable?: boolean;
}

/** Bytes, and a count. */
export interface Limits {
  memory: number;
  disk: number;
  processes: number;
}

/** What a back end confines the guest to. */
export interface Confinement {
  mounts: Mount[];
  limits: Limits;
  /** A folder of the host that shows through the workspace, which starts as an overlay on it. */
  under?: string;
  /** The only GPUs that the guest sees. */
  devices?: Gpu[];
  /** The id of an image to use in place of the base image. Only Docker can. */
  image?: string;
  /** A name by which the engine can be told to join its network. */
  name?: string;
}

/** How to start one guest, whose standard input and output are the channel. */
export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** A cap on threads for the guest to set, where the back end has none of its own. */
  threads?: number;
  /** The container that holds the guest, which could outlive the launching process. */
  container?: string;
  /** Whether the service that ran the guest has been started again since. */
  restarted?(): Promise<boolean>;
}

/** A way to confine a process. It only builds command lines; `Sandbox` does the rest. */
export interface Backend {
  name: string;
  /** Changes whenever the system or the Python that sandboxes see does. */
  identity: string;
  /** That of the machine which runs the guests, where it may be another, or a virtual one. */
  capacity?: Capacity;
  launch(confinement: Confinement, pythonArgs: string[]): Launch;
  /** Whether it is worth trying to launch with `under`. */
  mayOverlay(under: string, limits: Limits): boolean;
  /** Whether the back end still works, which tells a killed guest from a broken machine. */
  answers(): Promise<boolean>;
}

/** What a back end needs to know to open. */
export interface BackendOptions {
  /** Folders that hold answers or keys. They stay hidden even if they lie among system files. */
  hidden: string[];
  progress(message: string): void;
}

/** A back end cannot be used here. The message says why, and how to get it. */
export class Unavailable extends Error {}

/** Where things are inside every sandbox. */
export const guestPaths = {
  workspace: "/workspace",
  /** The prompt, the paper and the agent's answer. */
  task: "/task",
  tree: "/lacuna/tree",
  /** The upper layer of a workspace that is an overlay. */
  upper: "/lacuna/upper",
} as const;

/** The only places that can be written, each a memory file system as large as the disk limit. */
export const scratchFolders = [guestPaths.workspace, guestPaths.task, "/tmp", "/dev/shm"];

/** The kernel's cap on threads. It stands behind the guest's own count of processes. */
export function threadCap({ processes }: Limits): number {
  return processes * 8;
}

/** Before Linux 6.6, an overlay in memory needs root to record that a folder was replaced. */
export function overlaysWithoutRoot(): boolean {
  return release().localeCompare("6.6", "en", { numeric: true }) >= 0;
}
