import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Stands for any message that could quote a private task. */
export const withheld = "The details are withheld, since a task is private. Run it locally.";

/** A file that does not load can still say that its task is private. */
export function seemsPrivate(folder: string): boolean {
  const file = join(folder, "task.yml");
  return existsSync(file) && /\bprivate\W*:\s*true/i.test(readFileSync(file, "utf8"));
}
