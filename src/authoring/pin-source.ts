import { existsSync, statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join, posix, resolve } from "node:path";
import { copyEntries } from "../catalog/copy-entries.js";
import { type Entry, isInside, listFolder } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import { commitIn, type SourceSpec } from "../catalog/source.js";
import { gitFor } from "../sandbox/fetch-source.js";
import type { Host } from "../sandbox/host.js";

/** A source as the command line names it. */
export type Origin = { name: string } & (
  | { folder: string }
  | { git: string; ref: string }
  | { pypi: string }
);

/** Reads a folder's path, `URL[#ref]` or `name==version`. */
export function readOrigin(given: string): Origin {
  if (existsSync(given) && statSync(given).isDirectory()) {
    return { name: basename(resolve(given)), folder: resolve(given) };
  }
  if (/^https?:\/\//.test(given) && URL.canParse(given)) {
    const { origin, pathname, hash, username } = new URL(given);
    if (username) throw new InputError("Leave the login out of the URL: task.yml would hold it.");
    const name = posix.basename(pathname, ".git");
    return { name, git: origin + pathname, ref: decodeURIComponent(hash.slice(1)) || "HEAD" };
  }
  const [, name] = /^([\w.-]+)==[\w.+!-]+$/.exec(given) ?? [];
  if (name) return { name, pypi: given };
  throw new InputError(
    `${given}: is no folder. Give a folder, an https:// git URL, or a release as name==version.`,
  );
}

/** Pins an origin. A folder is copied into `task`, without `outputs`, which Lacuna writes. */
export async function pinSource(
  origin: Origin,
  task: string,
  outputs: string[],
  host: Host,
): Promise<SourceSpec> {
  if ("git" in origin) return { git: origin.git, commit: await commitOf(origin, host) };
  if ("pypi" in origin) return { pypi: origin.pypi, sha256: await hashOf(origin.pypi, host) };
  const inner = outputs.filter((it) => it !== origin.folder && isInside(origin.folder, it));
  const entries = ownFiles(origin.folder).filter(
    ({ path }) => !inner.some((it) => isInside(it, join(origin.folder, path))),
  );
  if (!entries.some(({ path }) => path.endsWith(".py"))) {
    throw new InputError(`${origin.folder}: holds no Python file. Give the code's folder.`);
  }
  await copyEntries(entries, join(task, "repo"));
  return { path: "repo" };
}

/** A folder's files, without the packages that someone has installed in it, and without keys. */
function ownFiles(folder: string): Entry[] {
  const entries = listFolder(folder, "skip");
  const installed = entries.flatMap(({ path }) => {
    const [root] = /^.+?\/(?=pyvenv\.cfg$|conda-meta\/)|^(.*?\/)?node_modules\//.exec(path) ?? [];
    return root ?? [];
  });
  const roots = [...new Set(installed)];
  return entries.filter(
    ({ path }) => !roots.some((root) => path.startsWith(root)) && !/(^|\/)\.env(\.|$)/.test(path),
  );
}

async function commitOf({ git: url, ref }: { git: string; ref: string }, host: Host) {
  if (/^[0-9a-f]{40}$/i.test(ref)) return ref.toLowerCase();
  return host.snapshots.withDraft(async (draft) => {
    const scratch = join(draft, "files");
    await mkdir(scratch);
    const git = await gitFor(url, scratch, host);
    const { stdout = "", stderr } = await git("ls-remote", "--", url, ref, `${ref}^{}`);
    const commit = commitIn(stdout, ref);
    if (commit) return commit;
    const remedy = "After # give a branch, a tag or a full commit.";
    throw new InputError(`Cannot find ${ref} at ${url}. ${stderr?.trim() || remedy}`);
  });
}

/** A source archive comes first, because it has the README and the examples. */
async function hashOf(release: string, host: Host): Promise<string> {
  const files = await (await host.index()).releaseFiles(release);
  const file =
    files.find(({ name }) => !name.endsWith(".whl")) ??
    files.find(({ name }) => name.endsWith("-none-any.whl"));
  if (file?.sha256) return file.sha256;
  throw new InputError(
    `The package index lists no source archive or pure wheel of ${release} with a hash. ` +
      "Check the version, or give the code as a folder.",
  );
}

/** A source's README or, in a release without one, its description. */
export function readmeOf(entries: Entry[]): Entry | undefined {
  return [/^readme(\.(md|rst|txt))?$/i, /^PKG-INFO$|\.dist-info\/METADATA$/]
    .map((name) => entries.find(({ path }) => name.test(path)))
    .find(Boolean);
}
