import type { Entry } from "../../catalog/folder.js";
import { InputError } from "../../catalog/input-error.js";
import type { MaskedSpec } from "../../catalog/masked-task.js";
import { didYouMean } from "../../catalog/suggest.js";
import { splitId } from "../../python/function-id.js";
import { listFunctions } from "../../python/functions.js";
import { readPython } from "../../python/read-python.js";

/** Reads the files that `ids` name. Every id that names nothing is reported, led by `where`. */
export function readTargets(
  entries: readonly Entry[],
  ids: readonly string[],
  where: (index: number) => string,
): Map<string, string> {
  const texts = new Map<string, string>();
  const problems: string[] = [];
  for (const [file, targets] of byFile(ids)) {
    const report = (id: string, problem: string) =>
      problems.push(`${where(ids.indexOf(id))}: ${problem}`);
    const entry = entries.find(({ path }) => path === file);
    const read = entry ? readPython(entry) : { problem: noSuchFile(file, entries) };
    if ("problem" in read) {
      for (const { id } of targets) report(id, read.problem);
      continue;
    }
    texts.set(file, read.text);
    const known = listFunctions(read.text).map(({ name }) => name);
    for (const { id, name } of targets.filter((target) => !known.includes(target.name))) {
      const qualified = known.find((candidate) => candidate.endsWith(`.${name}`));
      const remedy = qualified ? ` Did you mean ${qualified}?` : didYouMean(name, known);
      report(id, `${file} has no function ${name}.${remedy || " `lacuna functions` lists them."}`);
    }
  }
  if (problems.length > 0) throw new InputError(problems);
  return texts;
}

/** The functions that are cut out when `masked` are: those, and then their twins. */
export function withTwins({ functions }: MaskedSpec, masked: readonly string[]): string[] {
  const twins = functions.flatMap(({ id, twins = [] }) => (masked.includes(id) ? twins : []));
  return [...new Set([...masked, ...twins])];
}

/** Function ids, grouped by their files. */
export function byFile(ids: readonly string[]): Map<string, { id: string; name: string }[]> {
  const groups = new Map<string, { id: string; name: string }[]>();
  for (const id of ids) {
    const { file, name } = splitId(id);
    groups.set(file, [...(groups.get(file) ?? []), { id, name }]);
  }
  return groups;
}

function noSuchFile(file: string, entries: readonly Entry[]): string {
  const known = entries.map(({ path }) => path).filter((path) => path.endsWith(".py"));
  const remedy = didYouMean(file, known) || " Give its path from the source's root.";
  return `the source has no file ${file}.${remedy}`;
}
