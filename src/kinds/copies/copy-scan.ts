import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { bareName, splitId } from "../../python/function-id.js";
import { Body, BodyFinder, type Likeness } from "../../python/similarity.js";
import { LINE_BREAK } from "../../python/text.js";
import type { Mount } from "../../sandbox/backend.js";
import type { Snapshots } from "../../sandbox/snapshots.js";
import { type File, installedFiles, type Readable, readables } from "./readable.js";

/** Where a function's body, or something very like it, can be read. */
export interface Copy {
  id: string;
  path: string;
  /** Null in bytecode. */
  line: number | null;
  share: number;
}

/**
 * A task's or an agent's own files, or installed packages. Among millions of lines of libraries
 * every idiom turns up, so there a body has to be longer to count.
 */
export type Ground = "own" | "installed";

/** Raise it when the same files could give other copies. */
const scanVersion = 1;

const nearCopy = 0.8;
/** Sizes are in tokens. A short body has to be there nearly whole. */
const short = { size: 30, share: 0.9 };
const leastSize = { own: 14, installed: 30, namesake: 8 };
const leastNames = 4;

/** Looks for functions' bodies. Await `loadPython()` first. */
export class CopyScan {
  readonly #ids: Map<Body, string>;
  readonly #finder: BodyFinder;

  /** `bodies` holds each function's unindented body, by its id. */
  constructor(bodies: ReadonlyMap<string, string>) {
    this.#ids = new Map([...bodies].map(([id, text]) => [new Body(text), id]));
    this.#finder = new BodyFinder(this.#ids.keys());
  }

  inText(path: string, text: string, ground: Ground = "own"): Copy[] {
    return this.#finder.find(text, nearCopy).flatMap((likeness) => {
      const { body, line, share } = likeness;
      const id = this.#ids.get(body) as string;
      if (body.size < short.size && share < short.share) return [];
      const counts =
        body.size >= leastSize[ground] ||
        (body.size >= leastSize.namesake && isNamesake(id, likeness, { path, text }, ground));
      return counts ? [{ id, path, line, share }] : [];
    });
  }

  async inFiles(files: Iterable<File>, ground: Ground = "own"): Promise<Copy[]> {
    const copies: Copy[] = [];
    for await (const file of readables(files)) {
      const { path, text, bytecode } = file;
      copies.push(...(bytecode ? this.#inBytecode(file) : this.inText(path, text, ground)));
    }
    return copies;
  }

  /** Scans folders that never change, such as built environments. Paths are as sandboxes see them. */
  async inMounts(mounts: readonly Mount[], snapshots: Snapshots | null): Promise<Copy[]> {
    const copies: Copy[] = [];
    for (const { host: folder, at } of mounts) {
      const scan = async () => this.inFiles(await installedFiles(folder), "installed");
      // One that was pruned is built again at the same path, perhaps of newer packages.
      const key = `${folder} ${(await stat(folder)).mtimeMs}`;
      const found = await (snapshots ? this.cached(key, snapshots, scan) : scan());
      copies.push(...found.map((copy) => ({ ...copy, path: join(at, copy.path) })));
    }
    return copies;
  }

  /** Runs `scan` only if some body has not been looked for in the content that `key` names. */
  async cached(key: string, snapshots: Snapshots, scan: () => Promise<Copy[]>): Promise<Copy[]> {
    let all: Promise<Copy[]> | undefined;
    const found = [...this.#ids].map(([body, id]) =>
      snapshots.remember("copies", [scanVersion, key, id, body.code], async () => {
        all ??= scan();
        return (await all).filter((copy) => copy.id === id);
      }),
    );
    return (await Promise.all(found)).flat();
  }

  /** Bytecode keeps a function's name and every name that it uses, each after its length. */
  #inBytecode({ path, text }: Readable): Copy[] {
    const holds = (name: string) => text.includes(String.fromCharCode(name.length) + name);
    return [...this.#ids].flatMap(([body, id]) => {
      const names = [...body.names];
      const share = names.filter(holds).length / names.length;
      const found =
        names.length >= leastNames && share >= short.share && holds(bareName(splitId(id).name));
      return found ? [{ id, path, line: null, share }] : [];
    });
  }
}

/** Why a description gives a function's body away, or null if it does not. */
export function descriptionLeak(description: string, body: string): string | null {
  const [copy] = new CopyScan(new Map([["draft.py::body", body]])).inText("", description);
  if (!copy) return null;
  return `The description holds ${Math.round(100 * copy.share)}% of the body's code. Say in words what the function does.`;
}

/** Whether a likeness is in a function of the same name and, in a library, a file of the same name. */
function isNamesake(
  id: string,
  { line }: Likeness,
  { path, text }: Pick<Readable, "path" | "text">,
  ground: Ground,
): boolean {
  if (ground === "installed" && basename(path) !== basename(splitId(id).file)) return false;
  const before = text.split(LINE_BREAK, line).join("\n");
  return [...before.matchAll(/\bdef +(\w+)/g)].at(-1)?.[1] === bareName(splitId(id).name);
}
