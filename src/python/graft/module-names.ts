// Whether a new module, or a new name in a module, would change what existing code sees.

import { posix } from "node:path";
import { memo } from "../../catalog/memo.js";
import type { Import } from "../imports.js";
import type { Baseline } from "./baseline.js";
import { foldersAbove, isPackageFile, ModuleIndex, moduleName } from "./module-index.js";

/** Files that Python or a test runner loads unasked. */
const START_UP = new Set(["sitecustomize", "usercustomize", "conftest"]);

export function isDunder(name: string): boolean {
  return name.startsWith("__") && name.endsWith("__");
}

export class ModuleNames {
  constructor(
    private readonly baseline: Baseline,
    private readonly installed: ReadonlySet<string>,
  ) {}

  /** Whether a file that the source lacks would stand in for some other module. */
  shadowsModule(path: string): boolean {
    const { baseline } = this;
    const folder = foldersAbove(path).find((above) => baseline.folders.has(above)) ?? ".";
    const top = (posix.relative(folder, path).split("/")[0] as string).replace(/\.py$/, "");
    const stem = posix.join(folder, top);
    const packageFile = posix.join(folder, "__init__.py");
    if (isDunder(top) || START_UP.has(top) || this.installed.has(top)) return true;
    if (baseline.has(`${stem}.py`) || baseline.folders.has(stem)) return true;
    if (baseline.origins(packageFile, top).length > 0) return true;

    const alone = new ModuleIndex([path]);
    return baseline.mentioning(top).some((file) => {
      const onPath = !baseline.has(packageFile) || posix.dirname(file) === folder;
      return baseline.names(file).imports.some(({ module, holds }) => {
        if (module.split(".")[0] === top) return onPath;
        return [module, holds].some((name) => alone.resolve(file, name).length > 0);
      });
    });
  }

  /** Whether binding a name at the top of a file would rebind or shadow something. */
  isTaken(path: string, name: string, imported?: Import): boolean {
    const { baseline } = this;
    if (!baseline.has(path)) return false;
    if (name === "*" || isDunder(name)) return true;
    const origins = imported ? baseline.importOrigins(path, imported) : [];
    const existing = baseline.origins(path, name);
    if (existing.length > 0) return differ(existing, origins);

    const submodules = isPackageFile(path) ? baseline.index.resolve(path, `.${name}`) : [];
    const files = submodules.map((file) => `${file}::`);
    if (files.length > 0) return differ(files, origins);
    if (this.outerStars(path).length > 0 && this.askedOf(path).has(name)) return true;
    return this.readsOther(path, name, origins) || this.leaksOut(path, name, origins);
  }

  /** Whether a file reads the name as a builtin or from a star import, with another meaning. */
  private readsOther(path: string, name: string, origins: string[]): boolean {
    if (!this.baseline.names(path).read.has(name)) return false;
    return !this.outerStars(path).some((star) => origins.includes(`${star.module}.${name}`));
  }

  /** Whether star imports would carry the name into a file where it means something else. */
  private leaksOut(path: string, name: string, origins: string[]): boolean {
    const { baseline } = this;
    const carriers = new Set([path]);
    for (const carrier of carriers) {
      if (!baseline.exports(carrier, name)) continue;
      for (const { file, star } of this.starImporters(carrier)) {
        const bindings = baseline.names(file).bound.get(name) ?? [];
        const rebindsLater = bindings.every(({ node }) => node.start > star.statement.start);
        if (bindings.length > 0 && rebindsLater) continue;
        const existing = baseline.origins(file, name);
        if (
          existing.length > 0 ? differ(existing, origins) : this.readsOther(file, name, origins)
        ) {
          return true;
        }
        carriers.add(file);
      }
    }
    return false;
  }

  /** Star imports from outside the tree, whose names cannot be listed. */
  private readonly outerStars = memo((path: string): Import[] => {
    const { baseline } = this;
    return baseline.stars(path).filter((star) => !baseline.index.resolve(path, star.module)[0]);
  });

  private readonly starImporters = memo((path: string): { file: string; star: Import }[] => {
    const { baseline } = this;
    return this.possibleImporters(path)
      .filter((file) => /import[\s\\]*\*/.test(baseline.source(file)))
      .flatMap((file) => baseline.stars(file).map((star) => ({ file, star })))
      .filter(({ file, star }) => baseline.index.resolve(file, star.module).includes(path));
  });

  /** The names that other files take from a module. */
  private readonly askedOf = memo((path: string): Set<string> => {
    const { baseline } = this;
    const asked = new Set<string>();
    for (const file of this.possibleImporters(path)) {
      const { imports, attributes } = baseline.names(file);
      const means = (module: string) => baseline.index.resolve(file, module).includes(path);
      for (const { module, member } of imports) if (member && means(module)) asked.add(member);
      const aliases = imports.filter(({ holds }) => means(holds)).map(({ binds }) => binds);
      for (const [name, owners] of attributes) {
        if (aliases.some((alias) => owners.has(alias))) asked.add(name);
      }
    }
    return asked;
  });

  private possibleImporters(path: string): string[] {
    const relative = isPackageFile(path) ? this.baseline.mentioning("from .") : [];
    return [...new Set([...this.baseline.mentioning(moduleName(path)), ...relative])];
  }
}

function differ(existing: string[], origins: string[]): boolean {
  return existing.some((origin) => !origins.includes(origin));
}
