// Stands for the module `vitest` in a benchmark, so that it can use the tests' stand-ins.
import { deepStrictEqual } from "node:assert";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

let scratch: string | undefined;
const finishers: (() => unknown)[] = [];

/** The bundle or the scratch folder, which is all that the stand-ins ask for. */
export function inject(key: "bundle" | "scratch"): string {
  if (key === "bundle") return dirname(process.env.LACUNA_CLI ?? "");
  scratch ??= mkdtempSync(join(tmpdir(), "lacuna-bench-"));
  return scratch;
}

export function onTestFinished(finisher: () => unknown): void {
  finishers.push(finisher);
}

export function expect(actual: unknown) {
  return { toEqual: (expected: unknown) => deepStrictEqual(actual, expected) };
}

/** Stops the stand-ins, and removes the scratch folder. */
export async function finish(): Promise<void> {
  try {
    for (const finisher of finishers.splice(0)) await finisher();
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
    scratch = undefined;
  }
}
