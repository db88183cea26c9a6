import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { execa } from "execa";
import picomatch from "picomatch";
import { atExit } from "../catalog/at-exit.js";
import { copyEntries } from "../catalog/copy-entries.js";
import type { Instruction } from "../catalog/dockerfile.js";
import type { Recipe } from "../catalog/environment-files.js";
import { hashEntries } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import {
  blamingIndex,
  buildMemory,
  buildSeconds,
  lastLines,
  networkAccess,
} from "./build-sandbox.js";
import { builtImages, removeUntagged } from "./cache/images.js";
import { ownerFlag, removeContainers, removeContainersNow } from "./containers.js";
import { overDisk, withinDisk } from "./disk-watch.js";
import { imageId, proxyVariables, pullImage } from "./docker.js";
import { docker } from "./docker-client.js";
import type { Host } from "./host.js";
import { withSandbox } from "./sandbox.js";
import type { ImageDraft } from "./snapshots.js";

type Dockerfile = NonNullable<Recipe["dockerfile"]>;

/** The id of the image that a recipe names or describes, if it has one. */
export async function imageFor({ image, dockerfile }: Recipe, host: Host) {
  if (!image && !dockerfile) return undefined;
  const key = `environment.${image ? "image" : "dockerfile"}`;
  const backend = await host.backend();
  if (backend.name !== "docker") {
    throw new InputError(
      `${key}: needs Docker, and this run uses ${backend.name}. Pass --sandbox docker; ` +
        "`lacuna doctor` says what that lacks. pip and conda work in either.",
    );
  }
  return dockerfile ? fromDockerfile(dockerfile, host) : allowedImage(image as string, key, host);
}

/** The engine pulls past the proxy, and holds others' images, so the maintainers list what is allowed. */
async function allowedImage(name: string, key: string, host: Host): Promise<string> {
  const repositoryOf = (image: string) => image.replace(/(:[\w.-]+)?(@.*)?$/, "");
  const repository = repositoryOf(name);
  const listed =
    repository === repositoryOf(process.env.LACUNA_BASE_IMAGE ?? "") ||
    host.settings.images.some((glob) => picomatch.isMatch(repository, glob));
  if (repository === "sha256" || repository.split("/").at(-1) === builtImages) {
    throw new InputError(`${key}: ${name} may be another task's image. Name a published one.`);
  }
  if (!listed) {
    throw new InputError(`${key}: ${repository} is not allowed. Add it to images in lacuna.yml.`);
  }
  const id = (await imageId(name)) ?? (await pull(name, key, host));
  const format = "{{json .Config}}";
  const config = JSON.parse((await docker(["image", "inspect", "--format", format, id])).stdout);
  if (Object.keys({ ...config?.Volumes, ...config?.OnBuild }).length > 0) {
    throw new InputError(`${key}: ${name} has volumes or ONBUILD steps. Use an image without.`);
  }
  return id;
}

async function pull(name: string, key: string, host: Host): Promise<string> {
  const { id, stderr } = await pullImage(name, buildSeconds, host.progress);
  if (id) return id;
  const message = `Cannot pull ${name}:\n${lastLines(stderr)}`;
  const wrongName = /not found|manifest unknown|access denied/i.test(stderr);
  throw wrongName ? new InputError(`${key}: Check the name. ${message}`) : new Error(message);
}

async function fromDockerfile({ instructions, context }: Dockerfile, host: Host): Promise<string> {
  const pinned: Instruction[] = [];
  for (const it of instructions) {
    const image =
      it.word === "FROM" && (await allowedImage(it.image, "environment.dockerfile", host));
    pinned.push(image ? { ...it, image } : it);
  }
  const copies = pinned.some((it) => it.word === "OTHER" && /^COPY (?!--from)/.test(it.text));
  const used = copies ? context : [];
  const bases = pinned.flatMap((it) => (it.word === "FROM" ? [it.image] : []));
  return host.snapshots.image([pinned, await hashEntries(used)], bases, (draft) =>
    build(draft, { instructions: pinned, context: used }, host),
  );
}

/** Each step joins the network of an idle sandbox, whose only ways out are the relay and the proxy. */
async function build(draft: ImageDraft, dockerfile: Dockerfile, host: Host): Promise<string> {
  const { tag, label, folder } = draft;
  host.progress("Building the Dockerfile");
  const { ports, env = {} } = await networkAccess(host);
  const name = `lacuna-${randomUUID()}`;
  const limits = { memory: 2 ** 28, disk: 2 ** 20, processes: 8 };
  const [key, limit] = ["environment.dockerfile", host.settings.ceilings.disk];
  const variables = [...proxyVariables, "PIP_INDEX_URL"];
  const args = [
    ["build", "--no-cache", "--force-rm", `--network=container:${name}`],
    [`--memory=${buildMemory}`, `--memory-swap=${buildMemory}`],
    variables.map((it) => `--build-arg=${it}=${env[it] ?? env[it.toLowerCase()] ?? ""}`),
    ["--iidfile", join(folder, "id"), "--file", join(folder, "Dockerfile"), join(folder, "files")],
  ].flat();
  const run = async (cancelSignal: AbortSignal) => {
    // BuildKit cannot join a container's network.
    const options = { env: { DOCKER_BUILDKIT: "0" }, cancelSignal, timeout: buildSeconds * 1000 };
    const { failed, all } = await execa("docker", args, { ...options, all: true, reject: false });
    if (failed) throw new InputError(`${key}: cannot be built. Docker said:\n${lastLines(all)}`);
  };
  try {
    await mkdir(join(folder, "files"));
    await copyEntries(dockerfile.context, join(folder, "files"));
    const labels = `lacuna.build=${name} ${label}`;
    await writeFile(join(folder, "Dockerfile"), render(dockerfile.instructions, labels));
    await withSandbox(await host.backend(), { name, mounts: [], ports, limits }, () =>
      withinDisk({ key, limit, measure: () => largestStep(name) }, (signal) =>
        blamingIndex(host, () => run(signal)),
      ),
    );
    const id = (await readFile(join(folder, "id"), "utf8")).trim();
    const { stdout: size } = await docker(["image", "inspect", "--format", "{{.Size}}", id]);
    if (Number(size) > limit) throw overDisk(key, limit);
    // Another run may have built it meanwhile, and be using its own.
    const earlier = await imageId(tag);
    if (earlier) return earlier;
    await docker(["tag", id, tag]);
    return id;
  } finally {
    await removeUntagged(`lacuna.build=${name}`);
  }
}

function render(instructions: readonly Instruction[], labels: string): string {
  const lines = instructions.flatMap((it) => {
    if (it.word === "OTHER") return [it.text];
    const from = "text" in it ? it.text : `FROM ${it.image}${it.stage ? ` AS ${it.stage}` : ""}`;
    return [from, `LABEL ${labels}`, "ARG PIP_INDEX_URL"];
  });
  return `${lines.join("\n")}\n`;
}

async function largestStep(build: string): Promise<number> {
  const listed = await docker(["ps", "--quiet", "--filter", `label=lacuna.build=${build}`]);
  const steps = listed.stdout.split("\n").filter(Boolean);
  if (steps.length === 0) return 0;
  const format = ["--size", "--format", "{{.SizeRootFs}}"];
  const { stdout } = await docker(["container", "inspect", ...format, ...steps], 300);
  return Math.max(...stdout.split("\n").map((size) => Number(size) || 0));
}

/** A folder of the image's files that may hold Python code, for the gate to search. */
export async function codeInImage(image: string, host: Host): Promise<string> {
  const mayHoldCode = /\.(py[cioxw]?|ipynb|txt|md|rst|patch|diff|orig|bak|whl|egg|zip)$/;
  const { folder } = await host.snapshots.get("image-code", image, async (cwd) => {
    const { extract } = await import("tar");
    const { stdout: container } = await execa("docker", [
      "create",
      ownerFlag,
      "--entrypoint=none",
      image,
    ]);
    const stayAtExit = atExit(() => removeContainersNow(container));
    try {
      const exporting = execa("docker", ["export", container], { buffer: false });
      const filter = (path: string, entry: { size: number; type?: string }) =>
        entry.type === "File" && entry.size <= 2 ** 24 && mayHoldCode.test(path);
      const files = extract({ cwd, filter, preserveOwner: false });
      await Promise.all([exporting, pipeline(exporting.stdout, files)]);
    } finally {
      await removeContainers(container);
      stayAtExit();
    }
  });
  return folder;
}
