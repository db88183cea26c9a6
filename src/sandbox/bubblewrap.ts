import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { isInside } from "../catalog/folder.js";
import {
  type Backend,
  type BackendOptions,
  type Confinement,
  type Launch,
  scratchFolders,
  threadCap,
  Unavailable,
} from "./backend.js";
import { bubblewrapMayOverlay, bubblewrapOverlay } from "./bubblewrap-overlay.js";
import { bubblewrapGpuArgs } from "./gpu-args.js";
import { findHostPython, type HostPython } from "./host-python.js";

const systemPaths = [
  ["bin", "sbin", "lib", "lib64"].flatMap((name) => [`/usr/${name}`, `/${name}`]),
  ["/usr/libexec", "/usr/include", "/usr/share", "/etc/alternatives", "/etc/ld.so.cache"],
].flat();

const trial: Confinement = { mounts: [], limits: { memory: 2 ** 28, disk: 2 ** 20, processes: 8 } };

/** Sandboxes as namespaces over the host's programs, read-only. It needs no daemon and no image. */
export async function openBubblewrap({ hidden }: BackendOptions): Promise<Backend> {
  if (process.platform !== "linux") throw new Unavailable("bubblewrap needs Linux. Use Docker.");
  const python = await findHostPython();
  const system = systemArgs(python, hidden);
  const launch = (confinement: Confinement, pythonArgs: string[]): Launch => {
    const { limits, devices, under } = confinement;
    const overlay = under === undefined ? undefined : bubblewrapOverlay(under, limits);
    const mounts = overlay?.mounts(confinement.mounts) ?? confinement.mounts;
    const args = [
      overlay?.args ?? [],
      ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--hostname", "lacuna"],
      ["--as-pid-1", "--die-with-parent", "--new-session", "--clearenv"],
      ["--setenv", "PATH", `${dirname(python.executable)}:/usr/bin:/bin:/usr/sbin:/sbin`],
      ["--proc", "/proc", "--dev", "/dev"],
      scratchFolders.flatMap((at) => ["--size", `${limits.disk}`, "--tmpfs", at]),
      system,
      bubblewrapGpuArgs(devices),
      mounts.flatMap(({ host, at, writable }) => [writable ? "--bind" : "--ro-bind", host, at]),
      ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"],
      [python.executable, ...pythonArgs],
    ].flat();
    return { command: "bwrap", args, env: { PATH: process.env.PATH }, threads: threadCap(limits) };
  };
  const attempt = () => {
    const { command, args } = launch(trial, ["-I", "-S", "-c", "pass"]);
    return execa(command, args, { reject: false, timeout: 30_000 });
  };
  const { failed, code, stderr } = await attempt();
  if (failed) throw new Unavailable(remedy(code === "ENOENT", stderr));
  return {
    name: "bubblewrap",
    identity: python.identity,
    launch,
    mayOverlay: bubblewrapMayOverlay,
    answers: async () => !(await attempt()).failed,
  };
}

function systemArgs(python: HostPython, hidden: string[]): string[] {
  const ownPrefix =
    python.prefix === "/usr" ? [] : ["bin", "lib"].map((it) => join(python.prefix, it));
  const present = [...systemPaths, ...ownPrefix].filter((path) => existsSync(path));
  const links = present.filter((path) => lstatSync(path).isSymbolicLink());
  const bound = present.filter((path) => !links.includes(path));
  // A global install of Lacuna, with its tasks and their gold, lies under /usr/lib.
  const secret = [...hidden, ...python.packageFolders, "/usr/lib/node_modules"]
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path))
    .filter((path) => bound.some((folder) => folder !== path && isInside(folder, path)));
  const outermost = [...new Set(secret)].filter(
    (path) => !secret.some((other) => other !== path && isInside(other, path)),
  );
  return [
    ...bound.flatMap((path) => ["--ro-bind", path, path]),
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...outermost.flatMap((path) => ["--tmpfs", path, "--remount-ro", path]),
  ];
}

function remedy(missing: boolean, stderr: string): string {
  if (missing) {
    return "bubblewrap is not installed. Install it, for example with: sudo apt-get install bubblewrap";
  }
  if (/unknown option/i.test(stderr)) return "bubblewrap is too old. Install version 0.7 or later.";
  if (existsSync("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")) {
    return (
      `bubblewrap cannot start (${stderr}). AppArmor restricts user namespaces here. Allow them ` +
      "for /usr/bin/bwrap with a profile (see docs/security.md#sandboxes), or use Docker."
    );
  }
  return (
    `bubblewrap cannot start (${stderr}). It needs user namespaces: set the sysctl ` +
    "user.max_user_namespaces above 0, or use Docker."
  );
}
