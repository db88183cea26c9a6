import { posix } from "node:path";
import type { Signature } from "../../catalog/signature.js";
import { signature } from "../../report/signature.js";
import { guestPaths } from "../../sandbox/backend.js";
import { GuestRefusal } from "../../sandbox/channel.js";
import { blameLoss } from "../../sandbox/failure.js";
import { textIfThere } from "../../sandbox/read-if-there.js";
import { type Sandbox, withSandbox } from "../../sandbox/sandbox.js";
import type { Notebook, Observed, Performed } from "../notebook/notebook.js";
import { type ScriptStep, stepText } from "../notebook/script.js";
import { openStage, type Start, startFolder } from "./stage.js";
import { typedLandmarks } from "./typed-landmarks.js";
import { awaitRuns, type Run, witnessedRuns } from "./witness.js";
import { codeFile, type Workbench } from "./workbench.js";

/** What a script did in a fresh sandbox. */
export interface Replay {
  steps: (Observed & Performed)[];
  runs: Run[];
  /** The lines that the script brought in, up to the last step in which the entrypoint ran. */
  authored: {
    place: string;
    text: string;
    /** How many runs had ended by then. Default: none. */
    afterRuns?: number;
  }[];
  /** The landmarks that the entrypoint was edited to print. */
  typedLandmarks: string[];
  /** What cut it short. */
  stop: Signature | null;
  /** Set if the package index was down meanwhile, which could explain a failure. */
  indexFault: string | undefined;
  requests: string[];
}

export const emptyReplay = (): Replay => ({
  steps: [],
  runs: [],
  authored: [],
  typedLandmarks: [],
  stop: null,
  indexFault: undefined,
  requests: [],
});

/** A file as the problem's start had it. Null if it was not there. */
export function originalOf(sandbox: Sandbox, path: string): Promise<string | null> {
  return textIfThere(sandbox, startFolder + posix.resolve(guestPaths.workspace, path));
}

/** Lays `files` over a problem's start, and carries out `script`. A failing step does not end it. */
export async function replay(
  bench: Workbench,
  start: Start,
  script: ScriptStep[],
  files: Record<string, string> = {},
): Promise<Replay> {
  const found = emptyReplay();
  if (script.length === 0) return found;
  const { host, task } = bench;
  const { cpus, time } = task.spec.resources;
  const backend = await host.backend();
  await host.withCores(cpus, async () => {
    const stage = await openStage(bench, start);
    try {
      await withSandbox(backend, stage.sandbox, async (sandbox) => {
        await sandbox.reset();
        const notebook = await stage.restore(sandbox);
        await layFiles(notebook, files);
        await carryOut(bench, notebook, script, sandbox.deadline(time), found);
        found.authored.push(...(await inputsAmong(files, script, sandbox)));
      });
    } catch (error) {
      // What cannot be looked at cannot be checked for planted answers either.
      found.runs = [];
      found.stop =
        error instanceof GuestRefusal
          ? signature("sandbox_killed", `The workspace cannot be read: ${error.message}`)
          : await blameLoss(error, backend);
    } finally {
      await stage.close();
    }
    Object.assign(found, { indexFault: stage.outage()?.message, requests: [...stage.requests] });
  });
  return found;
}

async function layFiles(notebook: Notebook, files: Record<string, string>): Promise<void> {
  const { sandbox } = notebook;
  for (const [write, content] of Object.entries(files)) {
    await notebook.perform({ write, content }, new AbortController().signal);
    if (content.startsWith("#!"))
      await sandbox.exec('chmod +x -- "$FILE"', { env: { FILE: write } });
  }
  await sandbox.mark();
}

async function carryOut(
  bench: Workbench,
  notebook: Notebook,
  script: ScriptStep[],
  signal: AbortSignal,
  found: Replay,
): Promise<void> {
  const { sandbox } = notebook;
  const written: Replay["authored"] = [];
  const noteRuns = async () => {
    const [runs, afterRuns] = [await witnessedRuns(sandbox), found.runs.length];
    if (runs.length <= afterRuns) return;
    const split = { earlier: found.runs, latest: runs.slice(afterRuns) };
    found.typedLandmarks.push(...(await typedLandmarks(bench, sandbox, split)));
    found.runs = runs;
    found.authored.push(...written.splice(0).map((it) => ({ ...it, afterRuns })));
  };
  for (const step of script) {
    const started = performance.now();
    const { output, exitCode, stopped } = await notebook.perform(step, signal);
    const [action, seconds] = [stepText(step), (performance.now() - started) / 1000];
    found.steps.push({ action, observation: output, seconds, output, exitCode, stopped });
    written.push(
      "write" in step
        ? await addedLines(step.write, step.content, sandbox)
        : { place: "The script", text: action },
    );
    await noteRuns();
    if (signal.aborted) break;
  }
  // A replay has none of the pauses in which the agent's run in the background came to its end.
  await awaitRuns(sandbox, signal);
  await noteRuns();
  if (signal.aborted) found.stop = signature("timeout", "The replay passed the limit on time");
}

async function addedLines(path: string, content: string, sandbox: Sandbox) {
  const old = new Set((await originalOf(sandbox, path))?.split("\n"));
  const added = content.split("\n").filter((line) => !old.has(line));
  return { place: path, text: added.join("\n") };
}

/** An honest diff holds the agent's own logs and results. Only what could feed a run is of interest. */
async function inputsAmong(files: Record<string, string>, script: ScriptStep[], sandbox: Sandbox) {
  const rewritten = new Set((await sandbox.changes()).changed);
  const laid = Object.entries(files).filter(
    ([path]) => codeFile.test(path) || !rewritten.has(path),
  );
  const added = await Promise.all(laid.map(([path, text]) => addedLines(path, text, sandbox)));
  const code = added.filter(({ place }) => codeFile.test(place)).map(({ text }) => text);
  const mentions = [...code, ...script.map(stepText)].join("\n");
  const inputs = [];
  for (const file of added) {
    const isUsed = codeFile.test(file.place) || mentions.includes(posix.basename(file.place));
    if (isUsed || (await originalOf(sandbox, file.place)) !== null) inputs.push(file);
  }
  return inputs;
}
