import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { utimes } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { atExit } from "../../catalog/at-exit.js";
import { digest } from "../../catalog/digest.js";
import { namesIn, removeAll, unlessGone } from "./disk.js";

// All that a process owns in the cache has a name that starts with its id:
//   .users/ID          a named pipe, which has a reader for exactly as long as the process lives
//   .users/ID.held     the keys of the entries that it uses, one a line
//   .users/ID.N        its drafts, and the entries that it is deleting
//   .removing/ID.KEY   says that it is about to take KEY away
// A process id would not do: it is reused, and means nothing in another container.

const heartbeatMs = 60_000;
/** A pipe tells nothing across machines, so there a process counts as dead once it falls silent. */
const silenceMs = 30 * heartbeatMs;

// A kernel's containers share its boot id, and its pipes.
const bootId = () => readFileSync("/proc/sys/kernel/random/boot_id", "utf8");
const machine = digest(unlessGone(bootId) ?? hostname()).slice(0, 8);

const ownerOf = (name: string) => name.split(".")[0] as string;

/** One process's presence in the cache. What it holds stays until it leaves or dies. */
export class CacheUser {
  readonly id = `${machine}-${randomBytes(6).toString("hex")}`;
  readonly #root: string;
  readonly #pipe: string;
  #reader?: number;
  #heartbeat?: NodeJS.Timeout;
  #drafts = 0;
  readonly #stayAtExit = atExit(() => this.leave());

  private constructor(root: string) {
    this.#root = root;
    this.#pipe = join(root, ".users", this.id);
  }

  /** Takes no block of the disk, so that a full one can be pruned. */
  static async enter(root: string): Promise<CacheUser> {
    const user = new CacheUser(root);
    // Only this account may look in: the cache holds answers, and files that strangers built.
    for (const folder of [".users", ".removing"]) {
      mkdirSync(join(root, folder), { recursive: true, mode: 0o700 });
    }
    while (!(await user.#openPipe())) if (user.#reader !== undefined) closeSync(user.#reader);
    const beat = () => utimes(user.#pipe, new Date(), new Date()).catch(() => {});
    user.#heartbeat = setInterval(beat, heartbeatMs).unref();
    return user;
  }

  /**
   * Until it is open a pipe looks dead, so it starts under the name of a user that owns nothing.
   * False if another process has cleared that away meanwhile.
   */
  async #openPipe(): Promise<boolean> {
    const unopened = `${this.#pipe}-new`;
    await promisify(execFile)("mkfifo", [unopened]).catch((error) => {
      const remedy = "Set LACUNA_CACHE to a folder on a Unix file system with room.";
      throw new Error(`Cannot use the cache: ${error.stderr?.trim() || error.message}. ${remedy}`);
    });
    this.#reader = unlessGone(() => openSync(unopened, constants.O_RDONLY | constants.O_NONBLOCK));
    unlessGone(() => renameSync(unopened, this.#pipe));
    return !this.evicted;
  }

  /**
   * Keeps `key` from being removed. A holder writes and then looks for removers, and a remover
   * writes and then looks for holders, so one of the two always sees the other.
   */
  async hold(key: string): Promise<void> {
    appendFileSync(`${this.#pipe}.held`, `${key}\n`);
    const threatens = (name: string) =>
      name.endsWith(`.${key}`) && isAlive(this.#root, ownerOf(name));
    while (namesIn(join(this.#root, ".removing")).some(threatens)) await sleep(20);
  }

  /** Calls `take` with those of `entries` that nobody holds. Nobody can until it ends. */
  async withUnheld<Entry extends { key: string }, T>(
    entries: Entry[],
    take: (unheld: Entry[]) => Promise<T>,
  ): Promise<T> {
    const notices = entries.map(({ key }) => join(this.#root, ".removing", `${this.id}.${key}`));
    try {
      for (const notice of notices) writeFileSync(notice, "");
      const held = heldKeys(this.#root);
      return await take(entries.filter(({ key }) => !held.has(key)));
    } finally {
      for (const notice of notices) rmSync(notice, { force: true });
    }
  }

  /** A path with nothing at it. What is put there counts as abandoned once this process is gone. */
  draftPath(): string {
    return `${this.#pipe}.${++this.#drafts}`;
  }

  /** Whether it was taken for dead, or the cache was deleted. Its drafts may then lack files. */
  get evicted(): boolean {
    return !existsSync(this.#pipe);
  }

  leave(): void {
    this.#stayAtExit();
    clearInterval(this.#heartbeat);
    for (const ending of [".held", "-new", ""]) rmSync(this.#pipe + ending, { force: true });
    if (this.#reader !== undefined) closeSync(this.#reader);
  }
}

function isAlive(root: string, id: string): boolean {
  const pipe = join(root, ".users", id);
  const isRecent = (file: string) =>
    Date.now() - (unlessGone(() => statSync(file))?.mtimeMs ?? 0) < silenceMs;
  if (!id.startsWith(machine)) return isRecent(pipe);
  try {
    closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch (error) {
    return !["ENXIO", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  }
}

/** The keys of the entries that live processes use. */
export function heldKeys(root: string): Set<string> {
  const lists = namesIn(join(root, ".users")).filter(
    (name) => name.endsWith(".held") && isAlive(root, ownerOf(name)),
  );
  const read = (name: string) => unlessGone(() => readFileSync(join(root, ".users", name), "utf8"));
  return new Set(lists.flatMap((name) => read(name)?.split("\n") ?? []));
}

/** What dead processes left: the paths, by the owner's id. */
export function abandoned(root: string): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const folder of [".users", ".removing"]) {
    for (const name of namesIn(join(root, folder))) {
      paths.set(ownerOf(name), [...(paths.get(ownerOf(name)) ?? []), join(root, folder, name)]);
    }
  }
  return new Map([...paths].filter(([id]) => !isAlive(root, id)));
}

/** The pipe goes first, so that an owner who was only asleep finds itself evicted. */
export async function clearAbandoned(root: string, id: string, paths: string[]): Promise<void> {
  rmSync(join(root, ".users", id), { force: true });
  await removeAll(paths);
}
