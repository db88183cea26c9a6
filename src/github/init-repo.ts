import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import discover from "../../.github/workflows/discover.yml?raw";
import evaluate from "../../.github/workflows/evaluate.yml?raw";
import publish from "../../.github/workflows/publish.yml?raw";
import reap from "../../.github/workflows/reap.yml?raw";
import validate from "../../.github/workflows/validate.yml?raw";
import { InputError } from "../catalog/input-error.js";
import { packageRoot } from "../catalog/locate.js";
import { commitIn } from "../catalog/source.js";
import { shownPath } from "../catalog/text-file.js";
import starterSettings from "./starter-settings.yml?raw";

export interface RepoOptions {
  /** `owner/repo`, with or without `@ref`. Default: the checkout that Lacuna runs from. */
  action?: string;
  /** The default branch. Default: the one that the folder's `origin` names, or else `main`. */
  branch?: string;
  /** Replace workflows that differ, as when moving to a newer action. */
  force?: boolean;
}

// Lacuna's own workflows are the templates. It checks its action out; others name it by commit.
const workflows = { validate, evaluate, publish, reap, discover };
const ownAction = /- uses: actions\/checkout@.*\n.*\n +- uses: \.\/\n/g;

/** Written only where there is none. */
const starters = {
  "lacuna.yml": starterSettings,
  ".gitattributes":
    "# Content hashes cover exact bytes, so no checkout may rewrite line endings.\n" +
    "/tasks/** -text\n/agents/** -text\n",
  ".gitignore": "/lacuna-results/\n/lacuna-site/\n/data/\n__pycache__/\n",
};

/** Writes the workflows, and the starting files that are missing. On a conflict it writes nothing. */
export async function initRepo(root: string, options: RepoOptions) {
  const action = await pinned(options.action?.trim() ?? (await checkedOutAction()));
  const branch = options.branch ?? (await defaultBranchOf(root));
  if (!/^\w[\w./-]*$/.test(branch)) throw new InputError("--branch: give a branch's plain name.");
  const files = new Map<string, string>();
  for (const [name, text] of Object.entries(workflows)) {
    const own = text
      .replace(ownAction, `- uses: ${action}\n`)
      .replace("branches: [main]", `branches: [${JSON.stringify(branch)}]`);
    files.set(join(root, ".github/workflows", `${name}.yml`), own);
  }
  const differs = (file: string) => readFileSync(file, "utf8") !== files.get(file);
  const conflicts = [...files.keys()].filter((file) => existsSync(file) && differs(file));
  if (conflicts.length > 0 && !options.force) {
    const remedy = "exists, with other content. Move it away, or replace it with --force.";
    throw new InputError(conflicts.map((file) => `${shownPath(file)}: ${remedy}`));
  }
  for (const [name, text] of Object.entries(starters)) {
    if (!existsSync(join(root, name))) files.set(join(root, name), text);
  }
  for (const [file, text] of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return { action, branch, files: [...files.keys()].map(shownPath) };
}

/** Git's answer, or nothing if it has none. */
async function ask(folder: string, ...args: string[]): Promise<string> {
  const options = { reject: false, timeout: 60_000, env: { GIT_TERMINAL_PROMPT: "0" } };
  const { failed, stdout } = await execa("git", ["-C", folder, ...args], options);
  return failed ? "" : stdout;
}

/** The action at a full commit, since a branch or a tag can move. */
async function pinned(action: string): Promise<string> {
  const [, name, ref = "HEAD"] =
    /^([A-Za-z0-9][\w-]*\/[\w.-]+)(?:@(\w[\w./-]*))?$/.exec(action) ?? [];
  if (!name) {
    throw new InputError(
      "--action: name the GitHub repository that holds Lacuna, as owner/repo or owner/repo@ref.",
    );
  }
  if (/^[0-9a-f]{40}$/.test(ref)) return action;
  const url = `${process.env.GITHUB_SERVER_URL ?? "https://github.com"}/${name}`;
  const commit = commitIn(await ask(".", "ls-remote", url, ref, `${ref}^{}`), ref);
  if (commit) return `${name}@${commit}`;
  throw new InputError(
    `--action: git finds no ${ref} at ${url}. Check the name, or give a full commit as ${name}@sha.`,
  );
}

async function checkedOutAction(): Promise<string> {
  // Installed under node_modules, the surrounding checkout is somebody else's.
  const top = await ask(packageRoot, "rev-parse", "--show-toplevel");
  if (top !== realpathSync(packageRoot)) return "";
  const origin = await ask(packageRoot, "remote", "get-url", "origin");
  const [, name] = /github\.com[:/](.+?)(?:\.git)?\/?$/.exec(origin) ?? [];
  if (!name) return "";
  // The newest commit here that GitHub is known to have.
  return `${name}@${await ask(packageRoot, "merge-base", "HEAD", "origin/HEAD")}`;
}

async function defaultBranchOf(root: string): Promise<string> {
  const ref = await ask(root, "symbolic-ref", "--short", "refs/remotes/origin/HEAD");
  return ref.replace(/^origin\//, "") || "main";
}
