import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { execa } from "execa";

/** Apart from Lacuna's own cache, whose size cap they would count against. */
const environments = envPaths("lacuna-bench", { suffix: "" }).cache;

/**
 * A Python that has the peer `name`: the one that the environment variable `chosenBy` names, as it
 * is, or else a virtual environment of ours with the peer's newest release.
 */
export async function installPeer(chosenBy: string, name: string, ...extras: string[]) {
  if ((await execa("docker", ["compose", "version"], { reject: false })).failed) {
    throw new Error("`docker compose version` fails. Install Docker and its Compose plugin.");
  }
  const chosen = process.env[chosenBy];
  // A path is made absolute because the peer runs in another folder.
  const given = chosen?.includes("/") ? resolve(chosen) : chosen;
  const python = given || (await newestRelease(name, extras));
  const code = `from importlib.metadata import version; print(version("${name}"))`;
  const { failed, stdout } = await execa(python, ["-c", code], { reject: false });
  if (failed) throw new Error(`${python} is not a Python that has ${name}. Check ${chosenBy}.`);
  return { python, version: stdout };
}

async function newestRelease(name: string, extras: string[]): Promise<string> {
  const folder = join(environments, name);
  // pip comes last, so an environment whose making was cut short lacks it.
  if (!existsSync(join(folder, "bin/pip"))) {
    await execa(await recentPython(), ["-m", "venv", "--clear", folder]);
  }
  console.error(`Installing or updating ${name} in ${folder}`);
  const python = join(folder, "bin/python");
  await execa(python, ["-m", "pip", "install", "--quiet", "--upgrade", name, ...extras]);
  return python;
}

/** Harbor needs 3.12. Under a Python that is too old for a peer, pip would take an old release. */
async function recentPython(): Promise<string> {
  const chosen = process.env.PEERS_PYTHON;
  const candidates = chosen ? [chosen] : ["python3", "python3.14", "python3.13", "python3.12"];
  for (const python of candidates) {
    const check = ["-c", "import sys; sys.exit(sys.version_info < (3, 12))"];
    if (!(await execa(python, check, { reject: false })).failed) return python;
  }
  throw new Error(`No Python 3.12 or later among ${candidates.join(", ")}. Set PEERS_PYTHON.`);
}
