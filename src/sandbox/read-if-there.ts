import { GuestRefusal } from "./channel.js";
import type { Sandbox } from "./sandbox.js";

/** A sandbox's file. Null if it is missing, is no regular file, or is larger than `maxBytes`. */
export function readIfThere(
  sandbox: Sandbox,
  path: string,
  maxBytes?: number,
): Promise<Buffer | null> {
  return sandbox.read(path, maxBytes).catch((error) => {
    if (error instanceof GuestRefusal) return null;
    throw error;
  });
}

/** The same, as text. */
export async function textIfThere(
  sandbox: Sandbox,
  path: string,
  maxBytes?: number,
): Promise<string | null> {
  return (await readIfThere(sandbox, path, maxBytes))?.toString() ?? null;
}
