import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, removeAll } from "./cache/disk.js";
import { docker } from "./docker-client.js";
import { sharedMemory } from "./docker-overlay.js";
import { owner, ownerLives } from "./owner.js";

/** Every container that Lacuna makes gets this flag, and so does its guest, as a last argument. */
export const ownerFlag = `--label=lacuna.owner=${owner}`;

/** No live run takes this long to start a container, or to remove one that has ended. */
const staleMs = 24 * 3_600_000;
const removal = ["rm", "--force", "--volumes"];

/** A new name. It holds the owner too, since an overlay's layers have a name but no label. */
export function containerName(): string {
  return `lacuna-${owner}-${randomUUID()}`;
}

export async function removeContainers(...names: string[]): Promise<void> {
  if (names.length > 0) await docker([...removal, ...names]);
}

/** For a process that is exiting, and so can await nothing. */
export function removeContainersNow(...names: string[]): void {
  if (names.length === 0) return;
  spawnSync("docker", [...removal, ...names], { timeout: 2000, killSignal: "SIGKILL" });
}

/** Removes what killed runs have left: containers, started or not, guests, and overlays' layers. */
export async function sweepContainers(): Promise<void> {
  const format = '--format={{.ID}}\t{{.Label "lacuna.owner"}}\t{{.State}}\t{{.CreatedAt}}';
  const { failed, stdout } = await docker(["ps", "--all", "--filter=label=lacuna.owner", format]);
  if (failed) return;
  const rows = stdout.split("\n").map((line) => line.split("\t"));
  await removeContainers(...rows.filter(isAbandoned).map(([id = ""]) => id));
  await killForgottenGuests();
  const layers = namesIn(sharedMemory).filter(
    (name) => name.startsWith("lacuna-") && ownerLives(name.slice("lacuna-".length)) === false,
  );
  await removeAll(layers.map((name) => join(sharedMemory, name)));
}

/** An engine that dies while it starts a container forgets it, and never ends its guest's input. */
async function killForgottenGuests(): Promise<void> {
  const guest = /^python3\0.*\0--label=lacuna\.owner=([^\0]+)\0$/s;
  for (const pid of namesIn("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      const [, itsOwner] = guest.exec(await readFile(`/proc/${pid}/cmdline`, "utf8")) ?? [];
      if (itsOwner && ownerLives(itsOwner) === false) process.kill(Number(pid), "SIGKILL");
    } catch {
      // It has just ended, or it is another user's.
    }
  }
}

function isAbandoned([, itsOwner = "", state, createdAt = ""]: string[]): boolean {
  // The engine adds the name of its time zone, which not every parser knows, to the offset.
  const age = Date.now() - Date.parse(createdAt.replace(/ \S+$/, ""));
  return !(ownerLives(itsOwner) ?? (state === "running" || !(age > staleMs)));
}
