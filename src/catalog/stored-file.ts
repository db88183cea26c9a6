import { randomUUID } from "node:crypto";
import { closeSync, fdatasync, openSync, readFileSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { promisify } from "node:util";
import type { z } from "zod";
import { removedAtExit } from "./at-exit.js";
import { InputError, messageOf } from "./input-error.js";
import { parseJson } from "./parse-json.js";
import { checkAgainst } from "./schema-problems.js";
import { shownPath } from "./text-file.js";

/** Writes JSON so that a reader, or a run after a crash, sees all of it or none. */
export function writeStored(file: string, value: unknown): Promise<void> {
  return writeWhole(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Writes any text in that way. */
export async function writeWhole(file: string, text: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}.draft`;
  try {
    await removedAtExit(draft, async () => {
      await writeFile(draft, text, { flush: true });
      await rename(draft, file);
    });
  } catch (error) {
    await rm(draft, { force: true });
    // A failed write names no file.
    throw Object.assign(error as Error, { path: file });
  }
}

/** Waits until a file would outlast a power cut. */
export async function flushFile(file: string): Promise<void> {
  const descriptor = openSync(file, "r+");
  await promisify(fdatasync)(descriptor).finally(() => closeSync(descriptor));
}

/** Whether a file's name is that of one which `writeWhole` never finished. */
export function isDraft(name: string): boolean {
  return /\.[0-9a-f-]{36}\.draft$/.test(name);
}

/** Whether a write failed for want of room, which no further try can mend. */
export function isDiskFull(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT)$/.test((error as NodeJS.ErrnoException | null)?.code ?? "");
}

/** Reads and checks a file that Lacuna wrote. Null if it is not there. */
export async function readStored<T>(
  file: string,
  schema: z.ZodType<T>,
  { bytes: maxBytes = 500 * 2 ** 20, values }: { bytes?: number; values?: number } = {},
): Promise<T | null> {
  let value: unknown;
  try {
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size === undefined) return null;
    if (size > maxBytes) throw new Error(`is over the limit of ${maxBytes / 2 ** 20} MiB`);
    // A trajectory holds a model's own JSON some levels down.
    value = parseJson(new TextDecoder().decode(readFileSync(file)), { depth: 256, values });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw new InputError(`${shownPath(file)}: cannot be read: ${messageOf(error)}`);
  }
  return checkAgainst(schema, value, shownPath(file));
}
