import { bareName } from "../../../python/function-id.js";
import type { PythonFunction } from "../../../python/functions.js";
import type { FunctionRecord } from "./records.js";

/**
 * The definition that a record means, or why none can be told. A record has no class name, and its
 * header may point at the class or the docstring, so the nearest line often belongs to a namesake.
 */
export function resolveDefinition(
  { name, header_line: header, line_end: end }: FunctionRecord,
  defined: readonly PythonFunction[],
): PythonFunction | string {
  const loose = (text: string) => text.replaceAll("_", "").toLowerCase();
  const exact = defined.filter((it) => bareName(it.name) === name);
  const named =
    exact.length > 0 ? exact : defined.filter((it) => loose(bareName(it.name)) === loose(name));
  if (named.length === 0) return `the file defines no ${name}`;
  const clues: ((it: PythonFunction) => boolean)[] = [
    () => true,
    (it) => it.endLine === end,
    (it) => it.line === header,
    // Lines were added above it, which moves both ends alike.
    (it) => it.endLine - it.line === end - header,
  ];
  const only = clues.map((clue) => named.filter(clue)).find((found) => found.length === 1)?.[0];
  const names = named.map((it) => it.name).join(", ");
  return only ?? `lines ${header} to ${end} do not tell which is meant of ${names}`;
}
