import { createWriteStream, readdirSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { execa } from "execa";
import { isInside, maxEntries } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import type { SourceSpec } from "../catalog/source.js";
import type { Host } from "./host.js";

const maxUnpackedBytes = 2 ** 32;

/** The folder that holds a git commit or a PyPI release, fetched once. None of it is run. */
export async function fetchSource(
  source: Exclude<SourceSpec, { path: string }>,
  host: Host,
): Promise<string> {
  const { folder, facts: inner } = await host.snapshots.get("source", source, async (target) => {
    host.progress(`Fetching ${"git" in source ? source.git : source.pypi}`);
    return "git" in source ? checkOut(source, target, host) : unpackRelease(source, target, host);
  });
  return join(folder, inner);
}

/** git, with no way out but the proxy. Its history goes in a folder beside `target`. */
export async function gitFor(url: string, target: string, host: Host) {
  const proxy = await host.proxy();
  const refusal = await proxy.refusal(new URL(url));
  if (refusal) throw new InputError(`source.git: ${refusal}`);
  // None of the user's configuration applies: it can hold credentials, filters and hooks.
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_ALLOW_PROTOCOL: "http:https",
    GIT_SSL_CAINFO: process.env.GIT_SSL_CAINFO ?? process.env.SSL_CERT_FILE,
    GIT_DIR: join(dirname(target), "history"),
    GIT_WORK_TREE: target,
  };
  return (...args: string[]) =>
    execa("git", ["-c", `http.proxy=http://127.0.0.1:${proxy.port}`, ...args], {
      env,
      extendEnv: false,
      cwd: target,
      timeout: 3_600_000,
      reject: false,
    });
}

async function checkOut(source: { git: string; commit: string }, target: string, host: Host) {
  const git = await gitFor(source.git, target, host);
  if ((await git("init", "--template=")).failed) {
    throw new InputError("source.git: git is not installed. Install it to fetch this source.");
  }
  const fetched = await git("fetch", "--depth=1", "--", source.git, source.commit);
  const done = fetched.failed ? fetched : await git("checkout", "--detach", source.commit);
  if (done.failed) {
    const message = `Cannot fetch ${source.commit} from ${source.git}: ${done.stderr.trim()}`;
    const wrongPin = /not our ref|not found|could not read Username|unadvertised/i.test(
      done.stderr,
    );
    throw wrongPin ? new InputError(`source: ${message}. Check both.`) : new Error(message);
  }
  await rm(join(dirname(target), "history"), { recursive: true });
  return ".";
}

async function unpackRelease(source: { pypi: string; sha256: string }, target: string, host: Host) {
  const archive = join(dirname(target), "archive");
  const name = await (await host.index()).download(source.pypi, source.sha256, archive);
  let [bytes, files] = [0, 0];
  const fits = (size: number) => {
    bytes += size;
    return ++files <= maxEntries && bytes <= maxUnpackedBytes;
  };
  const whole = await (/\.(whl|zip)$/.test(name) ? unzip : untar)(archive, target, fits);
  if (!whole) {
    const limits = `4 GiB or ${maxEntries} files`;
    throw new InputError(`source.pypi: ${name} unpacks to over the limit of ${limits}.`);
  }
  await rm(archive);
  // A source archive wraps everything in one folder, named for the release.
  const [first, second] = readdirSync(target, { withFileTypes: true });
  return first?.isDirectory() && !second && !name.endsWith(".whl") ? first.name : ".";
}

/** Counts a member of this size, and says whether the archive is still within its limits. */
type Fits = (size: number) => boolean;

/** Unpacks one member at a time, and none unless all fit. */
async function unzip(archive: string, target: string, fits: Fits): Promise<boolean> {
  // In the bundle, a CommonJS package that is loaded late has only its default export.
  const { openPromise } = (await import("yauzl")).default;
  // Undecoded names are not checked, so one that climbs out can be skipped below.
  const open = () => openPromise(archive, { decodeStrings: false });
  for await (const entry of (await open()).eachEntry()) {
    if (!fits(entry.uncompressedSize)) return false;
  }
  const zip = await open();
  for await (const entry of zip.eachEntry()) {
    const path = join(target, `${entry.fileName}`);
    if (path.endsWith("/") || !isInside(target, path)) continue;
    await mkdir(dirname(path), { recursive: true });
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path));
  }
  return true;
}

async function untar(file: string, cwd: string, fits: Fits): Promise<boolean> {
  const { extract } = await import("tar");
  let whole = true;
  const filter = (_: string, { size }: { size: number }) => {
    whole &&= fits(size);
    return whole;
  };
  await extract({ file, cwd, preserveOwner: false, filter });
  return whole;
}
