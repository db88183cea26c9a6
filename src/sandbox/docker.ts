import {
  type Backend,
  type BackendOptions,
  type Confinement,
  guestPaths,
  type Launch,
  type Mount,
  scratchFolders,
  threadCap,
  Unavailable,
} from "./backend.js";
import { containerName, ownerFlag, sweepContainers } from "./containers.js";
import { docker } from "./docker-client.js";
import { dockerMayOverlay, dockerOverlay } from "./docker-overlay.js";
import { dockerGpuArgs } from "./gpu-args.js";

const defaultImage = "python:3.12-slim";
const eventsKept = 256;

// The client copies its configured proxies, passwords included, into every container.
export const proxyVariables = ["HTTP", "HTTPS", "FTP", "ALL", "NO"].flatMap((scheme) => [
  `${scheme}_PROXY`,
  `${scheme.toLowerCase()}_proxy`,
]);

/** Sandboxes as containers of `LACUNA_BASE_IMAGE`, or of a public Python image. */
export async function openDocker({ progress }: BackendOptions): Promise<Backend> {
  const name = process.env.LACUNA_BASE_IMAGE || defaultImage;
  const [info, found] = await Promise.all([engineInfo(), imageId(name)]);
  if (info === null) {
    throw new Unavailable(
      "No Docker engine answers. Install and start one, and give this user access to it, " +
        "or set DOCKER_HOST.",
    );
  }
  const image = found ?? (await pull(name, progress));
  const rootless = info.includes("rootless");
  const [, cores, memory] = info.split(" ").map(Number);
  // Nothing waits for this, and what it misses is left for the next run.
  sweepContainers().catch(() => {});
  return {
    name: "docker",
    identity: image,
    capacity: cores && memory ? { cores, memory } : undefined,
    launch: (confinement, pythonArgs) =>
      launch(confinement.image ?? image, rootless, confinement, pythonArgs),
    mayOverlay: (_, limits) => dockerMayOverlay(limits, rootless),
    answers: async () => (await engineInfo()) !== null,
  };
}

async function engineInfo(): Promise<string | null> {
  const format = "{{.OSType}} {{.NCPU}} {{.MemTotal}} {{.SecurityOptions}}";
  const { failed, stdout } = await docker(["info", "--format", format]);
  return !failed && stdout.startsWith("linux") ? stdout : null;
}

/** The id of an image that the engine has, or null. */
export async function imageId(name: string): Promise<string | null> {
  const { failed, stdout } = await docker(["image", "inspect", "--format", "{{.Id}}", "--", name]);
  return failed ? null : stdout;
}

/** Pulls an image. The id is null if that failed, and `stderr` says why. */
export async function pullImage(
  name: string,
  seconds: number,
  progress: BackendOptions["progress"],
) {
  progress(`Pulling ${name}`);
  const { stderr } = await docker(["pull", "--quiet", "--", name], seconds);
  return { id: await imageId(name), stderr };
}

async function pull(name: string, progress: BackendOptions["progress"]): Promise<string> {
  const { id, stderr } = await pullImage(name, 3600, progress);
  if (id) return id;
  throw new Unavailable(
    `Cannot pull ${name} (${stderr.split("\n").at(-1)}). ` +
      "Set LACUNA_BASE_IMAGE to an image that has bash and Python 3.9 or later.",
  );
}

function launch(
  image: string,
  rootless: boolean,
  { mounts, limits, devices, under, name = containerName() }: Confinement,
  pythonArgs: string[],
): Launch {
  // In a rootless engine the container's root is the host's user.
  const user = rootless ? "0:0" : `${process.getuid?.()}:${process.getgid?.()}`;
  const overlay = under === undefined ? undefined : dockerOverlay(under, name, rootless);
  // Files in the scratch folders count as the container's memory.
  const memory = limits.memory + limits.disk + 2 ** 26;
  const args = [
    ["run", "--rm", "--interactive", "--name", name, "--label", "lacuna", ownerFlag],
    ["--init=false", "--sig-proxy=false", "--log-driver=none", "--no-healthcheck"],
    ["--network=none", "--ipc=none", "--hostname=lacuna", "--read-only", `--user=${user}`],
    ["--cap-drop=ALL", "--security-opt=no-new-privileges"],
    [`--memory=${memory}`, `--memory-swap=${memory}`, `--pids-limit=${threadCap(limits)}`],
    scratchFolders.map((at) =>
      overlay && at === guestPaths.workspace
        ? overlay.volumeFlag
        : `--tmpfs=${at}:rw,exec,mode=1777,size=${limits.disk}`,
    ),
    [...mounts, ...(overlay ? [overlay.upper] : [])].map(mountFlag),
    dockerGpuArgs(devices),
    proxyVariables.map((variable) => `--env=${variable}=`),
    ["--workdir=/", "--entrypoint=python3", image, ...pythonArgs, ownerFlag],
  ].flat();
  const line = overlay
    ? { command: "sh", args: [...overlay.shellArgs, "docker", ...args] }
    : { command: "docker", args };
  return { ...line, env: process.env, container: name, restarted: () => forgot(name) };
}

/** An engine keeps its last events in memory. With room to spare, only a restart loses one. */
async function forgot(container: string): Promise<boolean> {
  const format = "{{.Action}} {{.Actor.Attributes.name}}";
  // A relative time would be cut to whole seconds, and miss a container made in this one.
  const now = `--until=${(Date.now() / 1000).toFixed(3)}`;
  const { stdout } = await docker(["events", "--since=1", now, `--format=${format}`]);
  const events = stdout.split("\n");
  return events.length < eventsKept && !events.includes(`create ${container}`);
}

function mountFlag({ host, at, writable }: Mount): string {
  const fields = ["type=bind", `source=${host}`, `target=${at}`, `readonly=${!writable}`];
  return `--mount=${fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(",")}`;
}
