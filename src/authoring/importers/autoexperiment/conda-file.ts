import { readdirSync } from "node:fs";
import { join } from "node:path";
import { condaFileSchema, requirementLines } from "../../../catalog/environment-files.js";
import type { Entry } from "../../../catalog/folder.js";
import { readTextFile } from "../../../catalog/text-file.js";
import { readYaml, toYaml } from "../../../catalog/yaml-file.js";

const YAML = /\.ya?ml$/;

/**
 * A paper's conda file: the one beside its code, or else one inside. Where that lists nothing for
 * pip, `requirements.txt` is added. Null if there is neither.
 */
export async function condaFileFor(
  folder: string,
  source: readonly Entry[],
  python = "3",
): Promise<string | null> {
  const files = [
    ...readdirSync(folder).map((name) => join(folder, name)),
    ...source.filter(({ path }) => /^(env\w*\/)?[^/]+$/.test(path)).map((it) => it.location),
  ].filter((file) => YAML.test(file));
  const read = await Promise.all(files.map((file) => readYaml(file).catch(() => null)));
  const found = read.map((it) => condaFileSchema.safeParse(it).data).find(Boolean);
  const requirements = source.find(({ path }) => path === "requirements.txt");
  if (!found && !requirements) return null;
  const conda = found ?? { channels: ["conda-forge"], dependencies: [`python=${python}`] };
  if (requirements && conda.dependencies.every((it) => typeof it === "string")) {
    const pip = requirementLines(await readTextFile(requirements.location, 2 ** 20));
    return toYaml({ ...conda, dependencies: [...conda.dependencies, { pip }] });
  }
  return toYaml(conda);
}
