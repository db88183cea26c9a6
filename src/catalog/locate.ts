import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "./input-error.js";
import { didYouMean } from "./suggest.js";

/** The folder that holds Lacuna's own `package.json`, `tasks/` and `agents/`. */
export const packageRoot = (() => {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && folder !== "/") folder = dirname(folder);
  return folder;
})();

type Shelf = "task" | "agent";

/** The folders under `tasks/` or `agents/`. One with a `.yaml` is listed, so that it is refused. */
export function listNames(shelf: Shelf, root: string): string[] {
  const parent = join(root, `${shelf}s`);
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) =>
      ["yml", "yaml"].some((it) => existsSync(join(parent, name, `${shelf}.${it}`))),
    )
    .sort();
}

/** The folder for a name or a path: in `root`, then as a path, then among those shipped. */
export function locate(shelf: Shelf, nameOrPath: string, root: string): string {
  const file = `${shelf}.yml`;
  const asPath = resolve(basename(nameOrPath) === file ? dirname(nameOrPath) : nameOrPath);
  const candidates = nameOrPath.includes("/")
    ? [asPath]
    : [join(root, `${shelf}s`, nameOrPath), asPath, join(packageRoot, `${shelf}s`, nameOrPath)];
  const found = candidates.find((folder) => existsSync(join(folder, file)));
  if (found) return found;
  if (candidates.some((folder) => existsSync(folder) && statSync(folder).isDirectory())) {
    throw new InputError(`${nameOrPath}: has no ${file}. Add one, with exactly that name.`);
  }
  const known = [...new Set([...listNames(shelf, root), ...listNames(shelf, packageRoot)])];
  const remedy = didYouMean(nameOrPath, known) || ` Give a folder that holds ${file}.`;
  throw new InputError(`There is no ${shelf} ${JSON.stringify(nameOrPath)}.${remedy}`);
}
