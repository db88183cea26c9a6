import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A harness that is ready to be timed. */
export interface Harness {
  version: string;
  /** The process to time, which starts in the contender's folder. */
  command(attempts: number): { file: string; args: string[]; env?: Record<string, string> };
  /** Where in that folder it keeps results. They are deleted after each run. */
  results: string;
  /** How many attempts passed, by the harness's own account. */
  passed(stdout: string): number;
}

export interface Contender {
  /** What the filter matches. */
  id: string;
  name: string;
  /** Installs what it needs, and writes its task into an empty folder. Not timed. */
  prepare(folder: string): Promise<Harness>;
}

/** The image on which every contender runs. */
export const image = process.env.LACUNA_BASE_IMAGE || "python:3.12-slim";

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
