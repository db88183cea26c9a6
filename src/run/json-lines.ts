import { appendFileSync, existsSync, readFileSync } from "node:fs";

/** Adds a line to a log. The newline comes first, so that a line cut short swallows no other. */
export function appendLine(file: string, value: unknown): void {
  appendFileSync(file, `\n${JSON.stringify(value)}`);
}

/** The whole lines of a log. */
export function readLines(file: string): unknown[] {
  if (!existsSync(file)) return [];
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line) => {
      try {
        return [JSON.parse(line)];
      } catch {
        return [];
      }
    });
}
