import { readdirSync } from "node:fs";
import { execa } from "execa";

const pathsPerCommand = 500;

/** What `read` gives, or undefined if another process has taken the file away. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    return undefined;
  }
}

/** The names in a folder that may not exist. */
export function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder)) ?? [];
}

function* inBatches(paths: string[]): Generator<string[]> {
  for (let start = 0; start < paths.length; start += pathsPerCommand) {
    yield paths.slice(start, start + pathsPerCommand);
  }
}

/** The bytes that each path takes on disk, with all below it. */
export async function diskUsage(paths: string[]): Promise<Map<string, number>> {
  const usage = new Map<string, number>();
  for (const batch of inBatches(paths)) {
    const { stdout = "" } = await execa("du", ["-sk", "--", ...batch], { reject: false });
    for (const [, kilobytes, path] of stdout.matchAll(/^(\d+)\t(.*)$/gm)) {
      usage.set(path as string, Number(kilobytes) * 1024);
    }
  }
  return usage;
}

/** Waits until a tree would outlast a power cut. One flush of its disk is quicker than one a file. */
export async function flushTree(path: string): Promise<void> {
  await execa("sync", ["-f", path]);
}

/** Deletes trees, even those in which a build has left read-only folders. It follows no link. */
export async function removeAll(paths: string[]): Promise<void> {
  for (const batch of inBatches(paths)) {
    const remove = () => execa("rm", ["-rf", "--", ...batch], { reject: false });
    if (!(await remove()).failed) continue;
    await execa("chmod", ["-R", "u+rwX", ...batch], { reject: false });
    await remove();
  }
}
