import { posix } from "node:path";
import { append } from "../names.js";

/** The dotted name of the module in a file, counted from the source root. */
function dottedName(path: string): string {
  return path.replace(/(^|\/)__init__\.py$|\.py$/, "").replaceAll("/", ".");
}

/** The last part of that name. */
export function moduleName(path: string): string {
  return dottedName(path).split(".").at(-1) as string;
}

export function isPackageFile(path: string): boolean {
  return posix.basename(path) === "__init__.py";
}

/** The folders around a path, nearest first and ending in ".". */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return [...parts.map((_, index) => parts.slice(0, index + 1).join("/")).reverse(), "."];
}

/** Finds the files that an import may mean. `sys.path` is unknown, so any folder may be on it. */
export class ModuleIndex {
  private readonly paths: Set<string>;
  private readonly byName = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    this.paths = new Set(paths);
    for (const path of this.paths) append(this.byName, moduleName(path), path);
  }

  /** Files whose module's last name is `name`. */
  named(name: string): string[] {
    return this.byName.get(name) ?? [];
  }

  resolve(from: string, module: string): string[] {
    const name = module.replace(/^\.+/, "");
    const level = module.length - name.length;
    const folders = foldersAbove(from);
    if (level > 0) return folders.slice(level - 1, level).flatMap((at) => this.within(at, name));

    // A package's own folder is on the path only when one of its files is run as a script.
    const near = folders.flatMap((folder) => this.within(folder, name));
    if (near.length > 0) return near;
    return this.named(name.split(".").at(-1) as string).filter((path) => {
      const dotted = dottedName(path);
      if (!dotted.endsWith(`.${name}`)) return false;
      return !this.paths.has(`${path.slice(0, dotted.length - name.length)}__init__.py`);
    });
  }

  private within(folder: string, name: string): string[] {
    const stem = posix.join(folder, name.replaceAll(".", "/"));
    const candidates = [posix.join(stem, "__init__.py"), ...(name ? [`${stem}.py`] : [])];
    return candidates.filter((path) => this.paths.has(path));
  }
}
