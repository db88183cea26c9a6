import { probePaths, withMarkers } from "../../../python/instrument.js";
import { textIfThere } from "../../../sandbox/read-if-there.js";
import type { Sandbox } from "../../../sandbox/sandbox.js";
import { byFile } from "../targets.js";

/** Code that leaves a mark for each function that something is true of. */
export interface Tracer {
  /** To lay over the source. */
  files: Map<string, string>;
  /** To set for the run. */
  env: Record<string, string>;
  /** The ids that a run's marks stand for, in the order given. */
  marked(marks: readonly string[]): string[];
}

/** The most that is read of a file that the probe wrote. */
export const maxProbeBytes = 2 ** 26;

/** Compilers cannot read instrumented code, so they are told to leave it to Python. */
export const uncompiled = { NUMBA_DISABLE_JIT: "1", PYTORCH_JIT: "0", TORCHDYNAMO_DISABLE: "1" };

/**
 * Finds which of `ids` a run executes, in any process and under any decorator. `sources` holds
 * their files. Run with `files` and `env`, then call `tracer.marked(await readMarks(sandbox))`.
 */
export function tracer(
  sources: ReadonlyMap<string, string>,
  ids: readonly string[],
  instrument = withMarkers,
): Tracer {
  const markOf = new Map(ids.map((id, index) => [id, `${index}`]));
  const files = [...byFile(ids)].map(([file, targets]): [string, string] => {
    const marks = new Map(targets.map(({ id, name }) => [name, markOf.get(id) ?? ""]));
    return [file, instrument(sources.get(file) ?? "", marks)];
  });
  return {
    files: new Map(files),
    env: uncompiled,
    marked(marks) {
      const left = new Set(marks);
      return ids.filter((_, index) => left.has(`${index}`));
    },
  };
}

/** The marks that instrumented code has left in a sandbox since it was reset. */
export async function readMarks(sandbox: Sandbox): Promise<string[]> {
  const written = await textIfThere(sandbox, probePaths.marks, maxProbeBytes);
  return [...new Set(written?.split("\n"))].filter(Boolean);
}
