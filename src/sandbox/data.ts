import { constants, createWriteStream, statSync } from "node:fs";
import { chmod, copyFile, rename, rm } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { type DataFile, overlaps } from "../catalog/data-files.js";
import { type Entry, hashFile } from "../catalog/folder.js";
import { allInputs, InputError, inFile, messageOf } from "../catalog/input-error.js";
import { shownPath } from "../catalog/text-file.js";
import type { Mount } from "./backend.js";
import { withBuild } from "./build-sandbox.js";
import { overDisk } from "./disk-watch.js";
import type { Host } from "./host.js";

/** Data as a sandbox gets it: read-only mounts, and links to them for the source's tree. */
export interface MountedData {
  mounts: Mount[];
  links: Entry[];
}

/** Fetches and verifies each file once. `source` is what the links will stand among. */
export async function mountData(
  files: readonly DataFile[],
  source: readonly Entry[],
  host: Host,
): Promise<MountedData> {
  const mounted = await allInputs(
    files.map((file, index) =>
      inFile(`data[${index}]`, mount(file, `/data/${index}`, source, host)),
    ),
  );
  return { mounts: mounted.map((it) => it.mount), links: mounted.map((it) => it.link) };
}

async function mount(file: DataFile, at: string, source: readonly Entry[], host: Host) {
  const { path, sha256, unpack } = file;
  const taken = source.find((entry) => overlaps(entry.path, path));
  if (taken) throw new InputError(`the source already has ${taken.path}. Add it to exclude.`);
  const name = posix.basename(path);
  const inputs = [sha256, unpack || name];
  const { folder } = await host.snapshots.get("data", inputs, async (target) => {
    const draft = join(dirname(target), "download");
    await obtain(file, draft, host);
    await chmod(draft, 0o644);
    await (unpack ? unpackInto(target, draft, host) : rename(draft, join(target, name)));
  });
  const link = { path, location: folder, size: 0, executable: false };
  return { mount: { host: folder, at }, link: { ...link, link: unpack ? at : `${at}/${name}` } };
}

async function obtain({ url, sha256, about, ...file }: DataFile, target: string, host: Host) {
  const name = file.file ?? posix.basename(url ? new URL(url).pathname : file.path);
  const placed = join(host.dataFolder, name);
  const isPlaced = statSync(placed, { throwIfNoEntry: false })?.isFile();
  if (isPlaced) {
    await copyFile(placed, target, constants.COPYFILE_FICLONE);
    if ((await hashFile(target)) === sha256) return;
  }
  if (!url) {
    // The hash is what entitles a task to a file, so a wrong guess must not learn it.
    const problem = isPlaced ? "has another SHA-256. Replace it" : "is missing. Put the file there";
    const folder = "or set LACUNA_DATA to its folder.";
    throw new InputError(`${shownPath(placed)} ${problem}, ${folder} ${about ?? ""}`.trim());
  }
  await download(url, target, host);
  const found = await hashFile(target);
  if (found !== sha256) {
    throw new InputError(`${url} has the SHA-256 ${found}. Check the address and sha256.`);
  }
}

export interface DownloadOptions {
  /** Lacuna's own hosts, never a submission's. */
  alsoAllowed?: string[];
  maxBytes?: number;
  signal?: AbortSignal;
}

/** Saves what is at `url`, through the egress proxy. */
export async function download(
  url: string,
  target: string,
  host: Host,
  { alsoAllowed, maxBytes = Number.POSITIVE_INFINITY, signal }: DownloadOptions = {},
): Promise<void> {
  const proxy = await host.proxy(alsoAllowed);
  // In the bundle, a CommonJS package that is loaded late has only its default export.
  const { fetch, ProxyAgent } = (await import("undici")).default;
  const dispatcher = new ProxyAgent(`http://127.0.0.1:${proxy.port}`);
  const limit = host.settings.ceilings.disk;
  async function* bounded(chunks: AsyncIterable<Uint8Array>) {
    let bytes = 0;
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > limit) throw overDisk(url, limit);
      if (bytes > maxBytes) {
        throw new InputError(`${url} is over the limit of ${maxBytes / 2 ** 20} MiB.`);
      }
      yield chunk;
    }
  }
  host.progress(`Fetching ${url}`);
  try {
    // Redirects are followed here, so that a refusal can name the host that is not allowed.
    for (let [next, hops] = [new URL(url), 0]; hops < 10; hops++) {
      const refusal = await proxy.refusal(next);
      if (refusal) throw new InputError(refusal);
      const { status, headers, body } = await fetch(next, {
        dispatcher,
        signal,
        redirect: "manual",
      });
      if (status === 200 && body) return await pipeline(body, bounded, createWriteStream(target));
      await body?.cancel();
      const location = headers.get("location");
      if (status >= 500 || status === 429) throw new Error(`HTTP ${status}`);
      if (!location) throw new InputError(`${url} answers HTTP ${status}. Check the address.`);
      next = new URL(location, next);
    }
    throw new InputError(`${url} redirects without end. Check the address.`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new Error(`Cannot fetch ${url}: ${messageOf((error as Error).cause ?? error)}`);
  } finally {
    await dispatcher.destroy();
  }
}

async function unpackInto(target: string, archive: string, host: Host): Promise<void> {
  const mounts = [
    { host: archive, at: "/lacuna/archive" },
    { host: target, at: "/data", writable: true },
  ];
  const extract = (module: string) => `python3 -m ${module} -e /lacuna/archive /data`;
  await withBuild(host, { key: "unpack", target, mounts }, ({ step }) =>
    step(
      `${extract("tarfile")} 2>/dev/null || ${extract("zipfile")} && chmod -R u+rwX /data`,
      "cannot be unpacked. Give a zip or tar archive. Python said:",
    ),
  );
  await rm(archive);
}
