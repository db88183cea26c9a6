import { existsSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { guestPaths, type Limits, overlaysWithoutRoot } from "./backend.js";
import withLayers from "./docker-overlay.sh?raw";

// What a container writes here counts towards its memory, which is what limits it.
export const sharedMemory = "/dev/shm";

export function dockerMayOverlay({ disk }: Limits, rootless: boolean): boolean {
  if (!existsSync(sharedMemory) || (rootless && !overlaysWithoutRoot())) return false;
  const { bavail, bsize } = statfsSync(sharedMemory);
  return bavail * bsize >= disk;
}

/** The engine mounts the overlay as a volume, so the container needs no privilege for it. */
export function dockerOverlay(under: string, container: string, rootless: boolean) {
  const layers = join(sharedMemory, container);
  const options = [
    ...["lower", "upper", "work"].map((name) => `${name}dir=${layers}/${name}`),
    // With its index on, a second sandbox on the same folder would be refused. With redirects, a
    // moved folder's files would be missing from the upper layer. Some kernels default to both.
    rootless ? "userxattr" : "index=off,redirect_dir=off",
  ];
  const volume = ["type=overlay", "device=overlay", `o=${options}`].map(
    (it) => `"volume-opt=${it}"`,
  );
  return {
    shellArgs: ["-c", withLayers, "sh", layers, under],
    volumeFlag: `--mount=type=volume,target=${guestPaths.workspace},volume-nocopy,${volume}`,
    upper: { host: `${layers}/upper`, at: guestPaths.upper },
  };
}
