import { posix } from "node:path";
import { z } from "zod";
import { type Instruction, parseDockerfile } from "./dockerfile.js";
import type { EnvironmentSpec } from "./environment.js";
import { pinnedRequirement } from "./fields.js";
import type { Entry } from "./folder.js";
import { allInputs, InputError } from "./input-error.js";
import { didYouMean } from "./suggest.js";
import { readTextFile, shownPath } from "./text-file.js";
import { readYamlFile } from "./yaml-file.js";

const maxPins = 1000;

const line = z
  .string()
  .trim()
  .regex(/^[^\n\r]+$/, "Give one package on each line.");

/** A conda environment file. Its name and prefix are of the author's machine, and are dropped. */
export const condaFileSchema = z.object({
  channels: z.array(line).nullish(),
  dependencies: z.array(z.union([line, z.strictObject({ pip: z.array(line).nullable() })])).min(1),
});

export interface CondaRecipe {
  channels: string[];
  packages: string[];
  pip: string[];
}

/** An environment with its files read. */
export interface Recipe {
  pip: string[];
  conda?: CondaRecipe;
  image?: string;
  dockerfile?: { instructions: Instruction[]; context: Entry[] };
}

/** Reads and checks the files that an environment names. `entries` are those of its folder. */
export async function readRecipe(
  spec: EnvironmentSpec,
  entries: readonly Entry[],
): Promise<Recipe> {
  const read = async <T>(key: string, path: string, reader: (file: string) => Promise<T>) => {
    const entry = entries.find((it) => it.path === path);
    if (entry) return reader(entry.location);
    const known = entries.map((it) => it.path);
    const remedy = path.includes("==") ? ` Write a list: [${path}].` : didYouMean(path, known);
    throw new InputError(`environment.${key}: there is no file ${path}.${remedy || " Add it."}`);
  };
  const [pip, conda, instructions] = await allInputs([
    typeof spec.pip === "string" ? read("pip", spec.pip, readPins) : spec.pip,
    spec.conda === undefined ? undefined : read("conda", spec.conda, readConda),
    spec.dockerfile === undefined ? undefined : read("dockerfile", spec.dockerfile, readDockerfile),
  ]);
  const context = filesBeside(spec.dockerfile, entries);
  const dockerfile = instructions && { instructions, context };
  return { pip: pip.toSorted(), conda, image: spec.image, dockerfile };
}

/** The lines of a requirements file that say something, with continued lines joined. */
export function requirementLines(text: string): string[] {
  return text
    .replace(/\\[ \t]*\r?\n/g, " ")
    .split(/\r\n|\r|\n/)
    .map((it) => it.replace(/(^|\s)#.*/, "").replace(/\s+/g, " "))
    .map((it) => it.trim())
    .filter(Boolean);
}

async function readPins(file: string): Promise<string[]> {
  const lines = requirementLines(await readTextFile(file, 2 ** 22));
  if (lines.length > maxPins) {
    throw new InputError(`${shownPath(file)}: is over the limit of ${maxPins} packages.`);
  }
  const problems = lines
    .filter((it) => !pinnedRequirement.safeParse(it.replace(/ --hash[= ]\w+:\w+/g, "")).success)
    .map((it) => {
      const remedy = it.startsWith("-")
        ? "Remove the option, and list each package with its version."
        : "Pin an exact version, such as numpy==2.2.6.";
      return `${shownPath(file)}: ${it.slice(0, 80)}: ${remedy}`;
    });
  if (problems.length > 0) throw new InputError(problems);
  return lines;
}

async function readConda(file: string): Promise<CondaRecipe> {
  const { channels, dependencies } = await readYamlFile(file, condaFileSchema);
  return {
    channels: channels ?? [],
    packages: dependencies.filter((it) => typeof it === "string"),
    pip: dependencies.flatMap((it) => (typeof it === "string" ? [] : (it.pip ?? []))),
  };
}

async function readDockerfile(file: string): Promise<Instruction[]> {
  return parseDockerfile(await readTextFile(file, 2 ** 16), shownPath(file));
}

function filesBeside(file: string | undefined, entries: readonly Entry[]): Entry[] {
  if (file === undefined) return [];
  const folder = posix.dirname(file);
  if (folder === ".") return entries.filter(({ path }) => path !== "task.yml");
  return entries
    .filter(({ path }) => path.startsWith(`${folder}/`))
    .map((entry) => ({ ...entry, path: entry.path.slice(folder.length + 1) }));
}
