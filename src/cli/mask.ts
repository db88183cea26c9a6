import { existsSync, readdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { copyEntries } from "../catalog/copy-entries.js";
import { listFolder } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import { byFile, readTargets } from "../kinds/masked/targets.js";
import { maskFunctions } from "../python/mask.js";
import { loadPython } from "../python/parser.js";
import { type OutputOptions, print } from "./output.js";

interface MaskOptions extends OutputOptions {
  function: string[];
  out: string;
  docstrings: boolean;
}

export async function mask(folder: string, options: MaskOptions): Promise<void> {
  const { out } = options;
  const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
  if (!isFolder(folder)) throw new InputError(`${folder}: no such folder.`);
  if (existsSync(out) && !(isFolder(out) && readdirSync(out).length === 0)) {
    throw new InputError(`--out: ${out} already holds something. Give a new or empty folder.`);
  }
  await loadPython();
  const ids = [...new Set(options.function.map((id) => id.replace(/^\.\//, "")))];
  const entries = listFolder(folder, "skip");
  const originals = readTargets(entries, ids, () => "--function");
  await copyEntries(entries, out);
  for (const [file, targets] of byFile(ids)) {
    const docstring = options.docstrings ? "original" : "none";
    const masks = targets.map(({ name }) => ({ name, docstring }) as const);
    await writeFile(join(out, file), maskFunctions(originals.get(file) ?? "", masks));
  }
  print(options, { out: resolve(out), masked: ids }, () => `Masked ${ids.join(", ")} in ${out}.`);
}
