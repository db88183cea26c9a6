import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

function read(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** The live processes that name `token` in their arguments or mounts: launchers, and sandboxes. */
export function processesWith(token: string): string[] {
  return readdirSync("/proc")
    .filter((pid) => /^\d+$/.test(pid))
    .filter((pid) => (read(pid, "cmdline") + read(pid, "mountinfo")).includes(token))
    .map((pid) => `${pid} ${read(pid, "cmdline").replaceAll("\0", " ").slice(0, 80)}`);
}

/** The containers, in any state, that the process `pid` made. */
export async function containersOf(pid?: number): Promise<string[]> {
  const { stdout } = await execa("docker", ["ps", "--all", "--format={{.Names}}"]);
  return stdout.split("\n").filter((name) => new RegExp(`^lacuna-\\w+-${pid}-`).test(name));
}

/** Half-written files below `folders`, and what processes have not given back in a cache. */
export function temporariesIn(...folders: string[]): string[] {
  return folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).map((it) => join(folder, it)),
    )
    .filter((path) => /\.draft|\/\.(users|removing)\//.test(path));
}
