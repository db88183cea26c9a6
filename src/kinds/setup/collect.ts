import { posix } from "node:path";
import { isLeftOut } from "../../catalog/folder.js";
import { shellWord } from "../../catalog/shell-word.js";
import { guestPaths } from "../../sandbox/backend.js";
import { textIfThere } from "../../sandbox/read-if-there.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { type Submission, taskFiles } from "../kind.js";
import type { Notebook } from "../notebook/notebook.js";
import { type ScriptStep, scriptSchema } from "../notebook/script.js";
import { type FileChange, unifiedDiff } from "../unified-diff.js";
import { seenScores } from "./grade.js";
import { originalOf } from "./replay.js";
import { type Start, startFolder } from "./stage.js";
import type { Workbench } from "./workbench.js";
import { codeFile } from "./workbench.js";

const maxFiles = 200;
const maxDepth = 100;
const maxFileBytes = 2 ** 20;
const maxTotalBytes = 2 ** 24;
// A command is one argument of bash, which the kernel limits to 128 kB.
const maxScriptBytes = 120_000;

/** Null if it is missing, too large or not text. */
async function readText(sandbox: Sandbox, path: string, maxBytes = maxFileBytes) {
  const text = await textIfThere(sandbox, path, maxBytes);
  return text === null || text.includes("\0") || text.includes("\uFFFD") ? null : text;
}

/** Takes the agent's answer, its changes to text files, and the script that is to be replayed. */
export async function collect(
  { task, entries }: Workbench,
  start: Start,
  notebook: Notebook,
): Promise<Submission> {
  const { sandbox, observed } = notebook;
  const { changed, deleted } = await sandbox.changes();
  const own = new Set(entries.map(({ path }) => path));
  const environments = changed
    .filter((path) => path.endsWith("/pyvenv.cfg"))
    .map((path) => `${posix.dirname(path)}/`);
  // Data that the agent has unpacked must not crowd out its code and its settings.
  const rank = (path: string) =>
    own.has(path) ? 0 : path.split("/").length + (codeFile.test(path) ? 0 : maxDepth);
  const paths = changed
    .filter((path) => !path.split("/").some(isLeftOut))
    .filter((path) => !environments.some((folder) => path.startsWith(folder)))
    .sort((a, b) => rank(a) - rank(b));

  const changes: FileChange[] = [];
  let room = maxTotalBytes;
  for (const path of paths.slice(0, maxFiles)) {
    const after = await readText(sandbox, path, Math.min(room, maxFileBytes));
    if (after !== null) changes.push({ path, after, before: await originalOf(sandbox, path) });
    room = Math.max(0, room - (after?.length ?? 0));
  }
  const handedIn = await scriptIn(sandbox);
  // A notebook's steps make its changes again, in order, so nothing is laid out before them.
  const files = handedIn ? changes.map(({ path, after }) => [path, after] as const) : [];
  const removals: ScriptStep[] = [];
  for (const path of handedIn ? deleted.slice(0, maxFiles) : []) {
    // What was made from an archive or a large file is not carried over, so the script needs it.
    const original = posix.join(startFolder, guestPaths.workspace, path);
    if ((await readText(sandbox, original)) !== null) removals.push(removal(path));
  }
  return {
    diff: unifiedDiff(changes),
    files: Object.fromEntries(files),
    otherChanges: paths.filter((it) => !changes.some(({ path }) => path === it)).slice(0, maxFiles),
    deleted: deleted.slice(0, maxFiles),
    answer: await readText(sandbox, taskFiles.answer),
    setup: {
      script: handedIn ? [...removals, ...handedIn] : notebook.script,
      seen: observed.length > 0 ? seenScores(task.spec, [...start.history, ...observed]) : null,
      failedEdit: [...notebook.failedEdits.values()].at(-1) ?? null,
    },
  };
}

function removal(path: string): ScriptStep {
  return { bash: `rm -f -- ${shellWord(path)}`, cwd: guestPaths.workspace };
}

async function scriptIn(sandbox: Sandbox): Promise<ScriptStep[] | null> {
  const bash = await readText(sandbox, taskFiles.replay, maxScriptBytes);
  if (bash !== null) return [{ bash, cwd: guestPaths.workspace }];
  try {
    return scriptSchema.parse(JSON.parse((await readText(sandbox, taskFiles.replaySteps)) ?? ""));
  } catch {
    return null;
  }
}
