import { join } from "node:path";
import { readTextFile } from "../../../catalog/text-file.js";
import type { FunctionVerdict } from "../../../catalog/verdict.js";
import { listFunctions, type PythonFunction } from "../../../python/functions.js";
import { LINE_BREAK } from "../../../python/text.js";
import { byFile } from "../targets.js";
import type { Source } from "../workspace.js";

export type Place = Pick<FunctionVerdict, "id" | "file" | "line" | "fileInTask" | "listedAt">;

/** The original of each listed function, by its id. */
function listedFunctions({ task, originals }: Source): Map<string, PythonFunction> {
  const ids = task.spec.functions.map(({ id }) => id);
  const found = [...byFile(ids).keys()].flatMap((file) =>
    listFunctions(originals.get(file) ?? "").map((it) => [`${file}::${it.name}`, it] as const),
  );
  const all = new Map<string, PythonFunction>(found);
  return new Map(ids.map((id) => [id, all.get(id) as PythonFunction]));
}

/** Where each listed function is defined, and where `task.yml` lists it. */
export async function placesOf(source: Source): Promise<Place[]> {
  const { task, entries } = source;
  const lines = (await readTextFile(join(task.folder, "task.yml"), 2 ** 20)).split(LINE_BREAK);
  const words = lines.map((line) => line.replace(/(^|\s)(#|twins:).*/, "").split(/[\s"',[\]{}]+/));
  let from = 0;
  return [...listedFunctions(source)].map(([id, { name, line }]) => {
    const file = id.slice(0, -`::${name}`.length);
    const location = entries.find(({ path }) => path === file)?.location;
    const own = task.entries.find((entry) => entry.location === location);
    const lists = (it: string[], at: number) =>
      at >= from && (it.includes(id) || it.includes(`./${id}`));
    from = Math.max(from, words.findIndex(lists));
    return { id, file, line, fileInTask: own?.path ?? null, listedAt: from + 1 };
  });
}

/** The original body of each listed function, by its id. */
export function listedBodies(source: Source): Map<string, string> {
  return new Map([...listedFunctions(source)].map(([id, { body }]) => [id, body]));
}
