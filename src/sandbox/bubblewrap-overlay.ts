import { statSync } from "node:fs";
import { join, relative } from "node:path";
import { isInside } from "../catalog/folder.js";
import { guestPaths, type Limits, type Mount, overlaysWithoutRoot } from "./backend.js";

const layers = "userxattr,lowerdir=lower,upperdir=upper,workdir=work";
const mountAndRun = `mount -n -t overlay -o ${layers} overlay merged && exec "$@"`;

/** The namespace knows only this process's user and group, so it could not edit another's files. */
export function bubblewrapMayOverlay(under: string): boolean {
  const { uid, gid } = statSync(under);
  return overlaysWithoutRoot() && uid === process.getuid?.() && gid === process.getgid?.();
}

/**
 * An outer bubblewrap mounts the overlay, in a namespace of its own, and starts the sandbox's.
 * bubblewrap's own overlays have no limit on size, and many distributions' versions lack them.
 */
export function bubblewrapOverlay(under: string, { disk }: Limits) {
  const layer = (name: string) => join(under, name);
  // The layers cover `under`, so any mount that would show it needs the folder put back.
  const uncovered = (mount: Mount): Mount[] => {
    if (!isInside(mount.host, under)) return [mount];
    const lower = { host: layer("lower"), at: join(mount.at, relative(mount.host, under)) };
    return mount.host === under ? [lower] : [mount, lower];
  };
  return {
    args: [
      ["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL", "--die-with-parent"],
      ["--dev-bind", "/", "/", "--size", `${disk}`, "--tmpfs", under],
      ["--ro-bind", under, layer("lower")],
      ["upper", "work", "merged"].flatMap((name) => ["--dir", layer(name)]),
      ["--chdir", under, "sh", "-c", mountAndRun, "sh"],
      ["bwrap", "--uid", `${process.getuid?.()}`, "--gid", `${process.getgid?.()}`],
    ].flat(),
    /** The sandbox's mounts, as the inner bubblewrap finds them. */
    mounts: (mounts: Mount[]): Mount[] => [
      ...mounts.flatMap(uncovered),
      { host: layer("merged"), at: guestPaths.workspace, writable: true },
      { host: layer("upper"), at: guestPaths.upper },
    ],
  };
}
