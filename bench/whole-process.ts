import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { tempFolder } from "../tests/support/folders.js";

export interface Cost {
  seconds: number;
  /** Of the process and the children that it waited for. */
  cpuSeconds: number;
  /** The peak of the largest of them. */
  megabytes: number;
  stdout: string;
}

export interface Place {
  cwd: string;
  env?: NodeJS.ProcessEnv;
}

/** A file of the bundle under measurement, such as `action.js`. */
export function door(name: string): string {
  return join(dirname(process.env.LACUNA_CLI ?? ""), name);
}

/** Runs Node under GNU time. A failure throws, so that no figure is of work that was not done. */
export async function timeNode(args: string[], { cwd, env }: Place): Promise<Cost> {
  const file = join(tempFolder(), "time");
  const command = ["-f", "%U %S %M", "-o", file, process.execPath, ...args];
  const started = performance.now();
  const { stdout } = await execa("/usr/bin/time", command, { cwd, env, maxBuffer: 2 ** 29 });
  const seconds = (performance.now() - started) / 1000;
  const [user = 0, system = 0, kibibytes = 0] = readFileSync(file, "utf8").split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6, stdout };
}

export function timeLacuna(args: string[], place: Place): Promise<Cost> {
  return timeNode([door("cli.js"), ...args], place);
}

export function describeCost({ seconds, cpuSeconds, megabytes }: Cost): string {
  return `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU), ${megabytes.toFixed(0)} MB`;
}
