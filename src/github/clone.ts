import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { z } from "zod";
import { persistently, type Repository } from "./client.js";

/** A full commit id. Unlike a branch or a short id, it cannot come to mean something else. */
export const commitId = z.string().regex(/^[0-9a-f]{40}$/, "Give the full 40-digit commit.");

/** A file, link or submodule in a commit. */
export interface TreeEntry {
  mode: string;
  size: number;
  path: string;
}

const bot = {
  name: "github-actions[bot]",
  email: "41898282+github-actions[bot]@users.noreply.github.com",
};

/** A private copy of some of a repository's commits. Nothing in them is ever run or obeyed. */
export class Clone {
  readonly #folder: string;
  readonly #url: string;
  readonly #env: Record<string, string>;

  private constructor({ url, token }: Pick<Repository, "url" | "token">, folder: string) {
    this.#folder = folder;
    this.#url = url;
    // In the environment, the token reaches neither the disk nor the list of processes.
    const login = Buffer.from(`x-access-token:${token}`).toString("base64");
    this.#env = {
      GIT_DIR: folder,
      GIT_LITERAL_PATHSPECS: "1",
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: `http.${url}.extraHeader`,
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${login}`,
      GIT_CONFIG_KEY_1: "core.hooksPath",
      GIT_CONFIG_VALUE_1: "/dev/null",
    };
  }

  static async create(repository: Pick<Repository, "url" | "token">, folder: string) {
    const clone = new Clone(repository, folder);
    mkdirSync(join(folder, "info"), { recursive: true });
    await clone.git(["init", "--quiet", "--bare"]);
    // This outranks a commit's own .gitattributes, so files come out byte for byte.
    const plain = "* -text -filter -ident -working-tree-encoding\n";
    writeFileSync(join(folder, "info/attributes"), plain);
    return clone;
  }

  async git(args: string[], env: Record<string, string> = {}, input = ""): Promise<string> {
    const cwd = env.GIT_WORK_TREE ?? this.#folder;
    const result = await execa("git", args, {
      cwd,
      env: { ...this.#env, ...env },
      input,
      reject: false,
    });
    if (result.failed) throw new Error(`git ${args[0]}: ${result.stderr || result.shortMessage}`);
    return result.stdout;
  }

  /** Reads from the repository on GitHub, and waits out a fault on the way. */
  #read(command: string[], refs: string[]): Promise<string> {
    return persistently(() => this.git([...command, this.#url, ...refs]));
  }

  /** Fetches commits, without their history. A fork's commits come through its parent. */
  async fetch(...commits: string[]): Promise<void> {
    await this.#read(["fetch", "--quiet", "--no-tags", "--depth=1"], [...new Set(commits)]);
  }

  /** The commit that a ref names on GitHub. Null if there is no such ref. */
  async tip(ref: string): Promise<string | null> {
    const lines = (await this.#read(["ls-remote"], [ref])).split("\n");
    return lines.find((line) => line.endsWith(`\t${ref}`))?.slice(0, 40) ?? null;
  }

  /**
   * Commits what `git add ...adding` finds in `folder` on top of `parent`, in the name of the
   * workflow's own account. Null if that would change nothing.
   */
  async commit(folder: string, parent: string | null, adding: string[], message: string) {
    const env = this.#workTree(folder);
    if (parent) await this.git(["read-tree", parent], env);
    await this.git(["add", "--force", ...adding], env);
    // After `fetchSome`, the clone lacks some of the parent's files.
    const tree = await this.git(["write-tree", "--missing-ok"], env);
    if (parent && tree === (await this.git(["rev-parse", `${parent}^{tree}`]))) return null;
    return this.git(["commit-tree", tree, ...(parent ? ["-p", parent] : []), "-m", message], {
      GIT_AUTHOR_NAME: bot.name,
      GIT_AUTHOR_EMAIL: bot.email,
      GIT_COMMITTER_NAME: bot.name,
      GIT_COMMITTER_EMAIL: bot.email,
    });
  }

  /** Moves a ref forwards. It fails if the commit does not follow on from the ref's own. */
  async push(commit: string, ref: string): Promise<void> {
    await this.git(["push", "--quiet", this.#url, `${commit}:${ref}`]);
  }

  /** Every path that differs. A rename counts under both its names. */
  async changedPaths(from: string, to: string): Promise<string[]> {
    const options = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=none"];
    return (await this.git(["diff-tree", ...options, from, to])).split("\0").filter(Boolean);
  }

  /** All that a commit holds at or below these paths. */
  async list(commit: string, paths: string[]): Promise<TreeEntry[]> {
    if (paths.length === 0) return [];
    const listing = await this.git(["ls-tree", "-r", "-z", "--long", commit, "--", ...paths]);
    return [...listing.matchAll(/(\d+) \w+ \w+ +(\S+)\t([^\0]+)\0/g)].map(
      ([, mode = "", size, path = ""]) => ({ mode, size: Number(size) || 0, path }),
    );
  }

  /** The environment in which git takes `folder` for its working tree. */
  #workTree(folder: string): Record<string, string> {
    mkdirSync(folder, { recursive: true });
    return { GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(this.#folder, `index-${randomUUID()}`) };
  }

  /** Writes whichever of these paths a commit has into `folder`. */
  async export(commit: string, paths: string[], folder: string): Promise<void> {
    const files = (await this.list(commit, paths)).map(({ path }) => path);
    await this.#checkOut(commit, files, folder);
  }

  /** Fetches a commit with only the files that `keep` takes, and writes those into `folder`. */
  async fetchSome(commit: string, folder: string, keep: (path: string) => boolean): Promise<void> {
    // git remembers a filter with its remote, so these fetches have a remote of their own.
    await this.git(["config", "remote.partial.url", this.#url]);
    const fetch = ["fetch", "--quiet", "--no-tags", "--filter=blob:none", "partial"];
    await persistently(() => this.git([...fetch, "--depth=1", commit]));
    const listing = await this.git(["ls-tree", "-r", "-z", commit]);
    const files = [...listing.matchAll(/ blob (\w+)\t([^\0]+)\0/g)]
      .map(([, id = "", path = ""]) => ({ id, path }))
      .filter(({ path }) => keep(path));
    if (files.length === 0) return;
    // As git itself asks for missing files, but all in one request.
    const byId = ["-c", "fetch.negotiationAlgorithm=noop", ...fetch, "--stdin"];
    const ids = [...new Set(files.map(({ id }) => `${id}\n`))].join("");
    await persistently(() => this.git(byId, {}, ids));
    await this.#checkOut(
      commit,
      files.map(({ path }) => path),
      folder,
    );
  }

  async #checkOut(commit: string, files: string[], folder: string): Promise<void> {
    const env = this.#workTree(folder);
    if (files.length === 0) return;
    await this.git(["read-tree", commit], env);
    await this.git(["checkout-index", "--force", "-z", "--stdin"], env, files.join("\0"));
  }
}
