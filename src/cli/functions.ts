import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { listFolder } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import { listFunctions } from "../python/functions.js";
import { forgetParsed, loadPython } from "../python/parser.js";
import { readPython } from "../python/read-python.js";
import { plainLine } from "../report/plain-text.js";
import { type OutputOptions, print } from "./output.js";

export async function functions(path: string, options: OutputOptions): Promise<void> {
  if (!existsSync(path)) throw new InputError(`${path}: no such file or folder.`);
  await loadPython();
  const info = statSync(path);
  const files = info.isDirectory()
    ? listFolder(path, "skip").filter((it) => it.path.endsWith(".py") && it.link === undefined)
    : [{ path: basename(path), location: path, size: info.size, executable: false }];
  const found = files.flatMap((file) => {
    forgetParsed();
    const read = readPython(file);
    if ("text" in read) {
      return listFunctions(read.text).map(({ name, line, endLine }) => {
        return { id: `${file.path}::${name}`, line, endLine };
      });
    }
    if (!info.isDirectory()) throw new InputError(read.problem);
    console.error(plainLine(`Skipped: ${read.problem}`));
    return [];
  });
  print(options, found, () =>
    found.map((it) => `${it.id}  (lines ${it.line}-${it.endLine})`).join("\n"),
  );
}
