import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import type { EnvironmentSpec } from "../catalog/environment.js";
import { type Recipe, readRecipe } from "../catalog/environment-files.js";
import type { Entry } from "../catalog/folder.js";
import type { Mount } from "./backend.js";
import {
  type Build,
  blamingIndex,
  installer,
  networkAccess,
  pipFlags,
  pipProgram,
  withBuild,
} from "./build-sandbox.js";
import describePython from "./describe-python.py?raw";
import { condaPaths, findMicromamba, installConda } from "./environment-conda.js";
import { imageFor } from "./environment-image.js";
import type { Host } from "./host.js";
import inheritPackages from "./inherit-packages.py?raw";

const factsSchema = z.object({
  python: z.string(),
  /** The top-level names that can be imported. */
  modules: z.array(z.string()),
  packages: z.array(z.string()),
});

/** A built environment, ready to mount read-only. */
export interface Environment extends z.infer<typeof factsSchema> {
  key: string;
  mount: Mount;
  /** Its programs' folder, inside a sandbox. */
  bin: string;
  /** The id of the image that it stands on. Give it to each sandbox that mounts it. */
  image?: string;
}

export interface BuildOptions {
  /** The task's or the agent's own files, among which are those that the environment names. */
  entries?: readonly Entry[];
  /** Whether it is for GPUs. */
  cuda?: boolean;
  /** For an agent's packages: the image of the task that they will be used in. */
  image?: string;
  /** Stops an installation that this call began. All who wait for it get the signal's reason. */
  deadline?: AbortSignal;
}

interface Site {
  at: string;
  target: string;
  image: string | undefined;
  /** Whether the image's own packages can be imported. */
  inherits: boolean;
  cuda: boolean;
}

/** Builds an environment in a sandbox, once for each content. `at` is where sandboxes see it. */
export async function buildEnvironment(
  spec: EnvironmentSpec,
  at: string,
  host: Host,
  options: BuildOptions = {},
): Promise<Environment> {
  const recipe = await readRecipe(spec, options.entries ?? []);
  const own = await imageFor(recipe, host);
  const image = own ?? options.image;
  const site = { at, image, inherits: Boolean(own), cuda: Boolean(recipe.conda && options.cuda) };
  const system = image ?? (await host.backend()).identity;
  const inputs = [system, site, recipe.pip, recipe.conda, installer, describePython];
  const { key, folder, facts } = await host.snapshots.get("environment", inputs, (target) =>
    fill(recipe, { ...site, target }, host, options.deadline),
  );
  return { ...facts, key, image, mount: { host: folder, at }, bin: `${at}/bin` };
}

async function fill({ pip, conda }: Recipe, site: Site, host: Host, deadline?: AbortSignal) {
  const { at, target, image, cuda } = site;
  const wanted = [...(conda?.packages ?? []), ...pip].map((it) => it.split(" --hash")[0]);
  if (wanted.length > 0) host.progress(`Installing ${wanted.join(", ")}`);
  const micromamba = conda && (await findMicromamba());
  const access = wanted.length > 0 ? await networkAccess(host, micromamba?.hosts) : { mounts: [] };
  const mounts: Mount[] = [...access.mounts, { host: target, at, writable: true }];
  const downloads = join(dirname(target), "downloads");
  if (micromamba) {
    await mkdir(downloads);
    mounts.push({ host: micromamba.program, at: condaPaths.program });
    mounts.push({ host: downloads, at: condaPaths.root, writable: true });
  }
  const spec = { ...access, key: "environment", target, image, mounts, deadline };
  const facts = await withBuild(host, spec, async (build) => {
    if (conda && micromamba) await installConda(build, conda, { at, micromamba, cuda });
    else await makeVenv(build, site);
    // A conda file may ask for a Python older than Lacuna's pip allows.
    const command = `${at}/bin/python ${conda ? "-m pip" : pipProgram} install --src ${at}/src`;
    await install(build, command, { key: "conda", requirements: conda?.pip ?? [] }, host);
    await install(build, command, { key: "pip", requirements: pip }, host);
    await build.sandbox.write("/tmp/describe.py", describePython);
    const blame = "environment: its Python cannot list its packages. Use Python 3.8 or later.";
    const output = await build.step(`${at}/bin/python -I /tmp/describe.py 2>/dev/null`, blame);
    return factsSchema.parse(JSON.parse(output));
  });
  await rm(downloads, { recursive: true, force: true });
  return facts;
}

async function makeVenv({ sandbox, step }: Build, { at, inherits }: Site): Promise<void> {
  const blame = "environment: python3 cannot make a virtual environment. It said:";
  await step(`python3 -m venv --without-pip ${at}`, blame);
  if (!inherits) return;
  await sandbox.write("/tmp/inherit.py", inheritPackages);
  await step(`python3 /tmp/inherit.py ${at}`, blame);
}

async function install(
  { sandbox, step }: Build,
  command: string,
  { key, requirements }: { key: string; requirements: string[] },
  host: Host,
): Promise<void> {
  if (requirements.length === 0) return;
  await sandbox.write("/tmp/requirements.txt", requirements.join("\n"));
  const blame = `environment.${key}: cannot be installed. Check the pins. pip said:`;
  await blamingIndex(host, () => step(`${command} ${pipFlags} -r /tmp/requirements.txt`, blame));
}
