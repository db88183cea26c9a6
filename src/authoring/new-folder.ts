import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { removedAtExit } from "../catalog/at-exit.js";
import { isInside } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import { packageRoot } from "../catalog/locate.js";
import { shownPath } from "../catalog/text-file.js";
import { toYaml } from "../catalog/yaml-file.js";
import { type Format, schemaFileText } from "./json-schemas.js";

/** The folder for a new task or agent. Nothing may be there yet. */
export function freeFolder(parent: string, name: string): string {
  if (!/^\w[\w.-]{0,99}$/.test(name)) {
    throw new InputError(`${JSON.stringify(name)} is no name. Use letters, digits, _, . and -.`);
  }
  const folder = join(parent, name);
  if (existsSync(folder)) {
    throw new InputError(`${shownPath(folder)} exists already. Choose another name, or remove it.`);
  }
  return folder;
}

/** Fills a draft, which becomes `folder` only if `fill` ends well and says to keep it. */
export async function fillFolder<T extends { keep: boolean }>(
  folder: string,
  fill: (draft: string) => Promise<T>,
): Promise<T> {
  await mkdir(dirname(folder), { recursive: true });
  const holder = await mkdtemp(join(dirname(folder), ".draft-"));
  const draft = join(holder, basename(folder));
  try {
    await mkdir(draft);
    const result = await removedAtExit(holder, () => fill(draft));
    if (result.keep) await rename(draft, freeFolder(dirname(folder), basename(folder)));
    return result;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problems.map((it) => it.replaceAll(`${basename(holder)}/`, "")));
  } finally {
    await rm(holder, { recursive: true, force: true });
  }
}

/** Makes `folder` of these texts, by name, and of whatever `copy` adds: all of it, or none. */
export async function writeFolder(
  folder: string,
  files: Record<string, string>,
  copy?: (draft: string) => Promise<void>,
): Promise<void> {
  await fillFolder(folder, async (draft) => {
    await copy?.(draft);
    for (const [name, text] of Object.entries(files)) await writeFile(join(draft, name), text);
    return { keep: true };
  });
}

/** The comment that leads an editor from a file in `folder` to its schema, which it puts in place. */
export async function schemaLine(format: Format, folder: string, root: string): Promise<string> {
  const name = `schemas/${format}.schema.json`;
  // A copy of Lacuna outside the project is at another path on a colleague's machine.
  const isShipped = isInside(root, packageRoot) && existsSync(join(packageRoot, name));
  const file = join(isShipped ? packageRoot : root, name);
  if (!existsSync(file)) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, schemaFileText(format));
  }
  return `# yaml-language-server: $schema=${relative(folder, file)}\n`;
}

/** YAML for people. Keys without a value, and empty lists, are left out. */
export function yamlText(spec: object): string {
  const isEmpty = (value: unknown) =>
    typeof value === "object" && Object.keys(value ?? {}).length === 0;
  const plain = JSON.stringify(spec, (_, value) => (isEmpty(value) ? undefined : value));
  return toYaml(JSON.parse(plain));
}
