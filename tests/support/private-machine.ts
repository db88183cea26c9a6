import { mkdirSync, mkdtempSync, readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync, type Options } from "execa";
import { onTestFinished, vi } from "vitest";
import { tempFolder } from "./folders.js";

function asRoot(command: string[], options: Pick<Options, "reject" | "stdio"> = {}) {
  const [file = "", ...args] = process.getuid?.() === 0 ? command : ["sudo", "-n", ...command];
  return execa(file, args, options);
}

/** Whether to skip a test that mounts disks and starts an engine. In CI none may be skipped. */
export function lacksRoot(): boolean {
  const check = process.getuid?.() === 0 ? "which dockerd" : "sudo -n which dockerd";
  return !process.env.LACUNA_REQUIRE_ALL && execaSync(check, { shell: true, reject: false }).failed;
}

/** A file system of its own, which can be filled without harm to anything else. */
export async function smallDisk(megabytes: number) {
  const folder = tempFolder();
  await asRoot(["mount", "-t", "tmpfs", "-o", `size=${megabytes}m,mode=1777`, "tmpfs", folder]);
  onTestFinished(async () => void (await asRoot(["umount", "--lazy", folder])));
  const ballast = join(folder, "ballast");
  return {
    folder,
    fill(leavingBytes = 0) {
      const { bavail, bsize } = statfsSync(folder);
      try {
        writeFileSync(ballast, Buffer.alloc(bavail * bsize - leavingBytes));
      } catch (error) {
        // Something else has taken the last of it.
        if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(ballast),
  };
}

/** A disk of its own that can lose all that was not flushed, as in a power cut. */
export async function fragileDisk() {
  const [folder, images] = [tempFolder(), tempFolder()];
  const [image, survivor] = [join(images, "before"), join(images, "after")];
  const mount = (from: string) => asRoot(["mount", "-o", "loop", from, folder]);
  const unmount = () => asRoot(["umount", "--lazy", folder]);
  await execa("truncate", ["--size=1G", image]);
  await asRoot(["mkfs.ext4", "-q", "-E", `root_owner=${process.getuid?.()}:0`, image]);
  await mount(image);
  onTestFinished(async () => void (await unmount()));
  // EXT4_IOC_SHUTDOWN, in the mode that keeps files' names and drops their unwritten contents.
  const shutDown = `import fcntl, os, struct, sys
assert os.path.ismount(sys.argv[1])
fcntl.ioctl(os.open(sys.argv[1], os.O_RDONLY), 0x8004587D, struct.pack("I", 1))`;
  return {
    folder,
    async cutPower() {
      await asRoot(["python3", "-c", shutDown, folder]);
      await unmount();
      // A copy, since a sandbox that is still dying may hold the original.
      await execa("cp", ["--sparse=always", image, survivor]);
      await mount(survivor);
    },
  };
}

const listed = "--format={{.ID}} {{.State}} {{.Status}} {{.Labels}}";

/** A Docker engine for one test to kill, with a copy of the usual engine's `image`. */
export async function privateEngine(image: string) {
  // A socket's path may not be long.
  const home = mkdtempSync("/var/tmp/lacuna-e");
  const at = (name: string) => join(home, name);
  mkdirSync(at("run"));
  writeFileSync(at("config"), "{}");
  const env = { DOCKER_HOST: `unix://${at("sock")}`, LACUNA_BASE_IMAGE: image };
  const docker = (...args: string[]) => execa("docker", args, { env, reject: false });
  const namespace = home.slice(-14);
  const command = [
    // In a network of its own, since an engine with no bridge deletes the machine's.
    ["unshare", "--net", "dockerd", "--bridge=none", "--iptables=false", "--ip6tables=false"],
    ["--ip-forward=false", "--ip-masq=false", "--config-file", at("config")],
    ["--data-root", at("data"), "--exec-root", at("run"), "--pidfile", at("pid")],
    ["--containerd-namespace", namespace, "--containerd-plugins-namespace", `${namespace}-p`],
    ["--group", `${process.getgid?.()}`, "--host", env.DOCKER_HOST],
  ].flat();
  let daemon: ReturnType<typeof asRoot> | undefined;
  const isUp = () => daemon?.exitCode === null && daemon.signalCode === null;
  // As a service manager would, since it gives up while its old containerd is still dying.
  const comesUp = async () => {
    if (!isUp()) daemon = asRoot(command, { reject: false, stdio: "ignore" });
    return !(await docker("info")).failed;
  };
  const start = () => vi.waitUntil(comesUp, { timeout: 120_000, interval: 200 });
  const stop = async (signal: string) => {
    if (isUp()) await asRoot(["sh", "-c", `kill -s ${signal} "$(cat "$0")"`, at("pid")]);
    await daemon;
  };
  onTestFinished(async () => {
    await stop("TERM");
    // A killed engine forgets the shims that it was just starting. Each names this engine's socket.
    const shims = await execa("pgrep", ["-f", `address ${home}/`], { reject: false, lines: true });
    for (const shim of shims.stdout) {
      const { stdout: children } = await execa("pgrep", ["-P", shim], {
        reject: false,
        lines: true,
      });
      await asRoot(["kill", "-s", "KILL", ...children, shim], { reject: false });
    }
    const mounts = readFileSync("/proc/self/mounts", "utf8").split(/\s/);
    for (const mount of mounts.filter((it) => it.startsWith(`${home}/`)).reverse()) {
      await asRoot(["umount", "--lazy", mount], { reject: false });
    }
    await asRoot(["rm", "-rf", home]);
  });
  await start();
  await execa("docker", ["save", image], { buffer: false }).pipe("docker", ["load"], { env });
  return {
    env,
    containers: async () => (await execa("docker", ["ps", "--all", listed], { env })).stdout,
    /** Kills it outright, and starts it again. */
    crash: () => stop("KILL").then(start),
  };
}
