import { existsSync, renameSync } from "node:fs";
import { mkdir, readdir, readFile, rename, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { removedAtExit } from "../catalog/at-exit.js";
import { copyEntries } from "../catalog/copy-entries.js";
import { digest } from "../catalog/digest.js";
import type { Entry } from "../catalog/folder.js";
import { once } from "../catalog/once.js";
import { Cap } from "./cache/cap.js";
import { diskUsage, flushTree, removeAll, unlessGone } from "./cache/disk.js";
import { addedBytes, imageTag } from "./cache/images.js";
import { imageDraft } from "./cache/prune.js";
import { sizeFile } from "./cache/survey.js";
import { setTally } from "./cache/tally.js";
import { CacheUser } from "./cache/user.js";
import { imageId } from "./docker.js";

/** A folder that never changes, and what its builder had to say about it. */
export interface Snapshot<Facts> {
  key: string;
  folder: string;
  facts: Facts;
}

/** What the builder of an image is given. Each step must carry the label. */
export interface ImageDraft {
  tag: string;
  label: string;
  folder: string;
}

const blockBytes = 4096;

/**
 * Work that is done once for each content: sources, environments, measurements. All that it gives
 * out is safe from pruning until `close`.
 */
export class Snapshots {
  readonly #root: string;
  readonly #cap: Cap;
  readonly #underWay = new Map<string, Promise<unknown>>();
  #user?: Promise<CacheUser>;
  #drafts = 0;

  constructor(root: string, progress: (message: string) => void = () => {}) {
    this.#root = root;
    this.#cap = new Cap(root, progress);
  }

  /**
   * The snapshot for `inputs`, which `build` makes if no run has yet. It appears whole or not at
   * all, so runs can share the cache. `build` fills a folder and returns plain JSON.
   */
  get<Facts>(
    kind: string,
    inputs: unknown,
    build: (folder: string) => Promise<Facts>,
  ): Promise<Snapshot<Facts>> {
    return this.#holding(kind, inputs, async (key) => {
      const home = await this.#find(key, build);
      const facts: Facts = JSON.parse(await readFile(join(home, "facts.json"), "utf8"));
      return { key, folder: join(home, "files"), facts };
    });
  }

  /** A value that is computed once for each `inputs`. A failure is not remembered. */
  async remember<Facts>(
    kind: string,
    inputs: unknown,
    compute: () => Promise<Facts>,
  ): Promise<Facts> {
    return (await this.get(kind, inputs, compute)).facts;
  }

  /** A folder that holds `entries`, and the folders of `outline`. `inputs` must identify both. */
  async tree(inputs: unknown, entries: readonly Entry[], outline = entries): Promise<string> {
    const build = (folder: string) => copyEntries(entries, folder, outline);
    return (await this.get("tree", inputs, build)).folder;
  }

  /** The id of the Docker image for `inputs`, which `build` makes of `bases` if the engine lacks it. */
  image(
    inputs: unknown,
    bases: string[],
    build: (draft: ImageDraft) => Promise<string>,
  ): Promise<string> {
    return this.#holding("image", inputs, async (key) => {
      const tag = imageTag(this.#root, key);
      const label = `lacuna.user=${(await this.#enter()).id}`;
      const id =
        (await imageId(tag)) ??
        (await this.withDraft((folder) => build({ tag, label, folder }), imageDraft));
      const nothing = async () => null;
      await this.#find(key, nothing, () => addedBytes(id, bases));
      return id;
    });
  }

  /** Runs `work` in a new folder, which goes afterwards or, if this process dies, with a later run. */
  async withDraft<T>(work: (folder: string) => Promise<T>, suffix = ""): Promise<T> {
    this.#drafts++;
    try {
      const draft = `${(await this.#enter()).draftPath()}${suffix}`;
      await mkdir(draft);
      // An image's draft stays, as the sign that a later run has steps to remove.
      const working = suffix === imageDraft ? work(draft) : removedAtExit(draft, () => work(draft));
      return await working.finally(() => existsSync(draft) && removeAll([draft]));
    } finally {
      this.#drafts--;
    }
  }

  /** Lets go of every snapshot, and brings the cache within its cap. */
  async close(): Promise<void> {
    // A build that a failed run did not wait for keeps the hold, until the process ends.
    if (this.#drafts === 0) {
      const user = this.#user;
      this.#user = undefined;
      this.#underWay.clear();
      (await user?.catch(() => undefined))?.leave();
    }
    await this.#cap.enforce();
  }

  #enter(): Promise<CacheUser> {
    const enter = async () => {
      const isNew = !existsSync(join(this.#root, ".users"));
      const user = await CacheUser.enter(this.#root);
      if (isNew) setTally(this.#root, 0);
      return user;
    };
    this.#user ??= enter().catch((error) => {
      this.#user = undefined;
      throw error;
    });
    return this.#user;
  }

  #holding<T>(kind: string, inputs: unknown, load: (key: string) => Promise<T>): Promise<T> {
    const key = `${kind}-${digest(inputs)}`;
    return once(this.#underWay, key, async () => {
      await (await this.#enter()).hold(key);
      return load(key);
    }) as Promise<T>;
  }

  /** The entry's folder. Its time of change says when it was last used. */
  async #find(
    key: string,
    build: (folder: string) => Promise<unknown>,
    bytesElsewhere = async () => 0,
  ): Promise<string> {
    const home = join(this.#root, key);
    if (isWhole(home)) {
      await utimes(home, new Date(), new Date());
      return home;
    }
    await this.withDraft(async (draft) => {
      await mkdir(join(draft, "files"));
      const facts = JSON.stringify((await build(join(draft, "files"))) ?? null);
      await writeFile(join(draft, "facts.json"), facts, { flush: true });
      const bytes = (await settle(draft, facts)) + (await bytesElsewhere());
      await writeFile(join(draft, sizeFile), String(bytes));
      if (await this.#publish(draft, home)) this.#cap.add(bytes);
    });
    return home;
  }

  /** Whether the draft became the entry. Another process may have been quicker. */
  async #publish(draft: string, home: string): Promise<boolean> {
    const user = await this.#enter();
    if (user.evicted) throw new Error("The cache was cleared during a build. Run this again.");
    if (existsSync(home) && !isWhole(home)) {
      // Somebody deleted a part of it by hand.
      const aside = user.draftPath();
      unlessGone(() => renameSync(home, aside));
      await removeAll([aside]);
    }
    return rename(draft, home).then(
      () => true,
      (error) => (isWhole(home) ? false : Promise.reject(error)),
    );
  }
}

function isWhole(home: string): boolean {
  return existsSync(join(home, "facts.json")) && existsSync(join(home, "files"));
}

/** Gets a draft's files onto the disk, and says how much of it they take. */
async function settle(draft: string, facts: string): Promise<number> {
  // Most entries are measurements, with no files, and are not worth starting a program for.
  if ((await readdir(join(draft, "files"))).length === 0) {
    return (3 + Math.ceil(Buffer.byteLength(facts) / blockBytes)) * blockBytes;
  }
  const [usage] = await Promise.all([diskUsage([draft]), flushTree(draft)]);
  return (usage.get(draft) ?? 0) + blockBytes;
}
