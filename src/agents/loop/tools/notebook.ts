import { z } from "zod";
import { applyEdit } from "../../../kinds/notebook/edit.js";
import type { Notebook } from "../../../kinds/notebook/notebook.js";
import { cleanOutput } from "../../../report/clean-output.js";
import type { CellResult } from "../../../sandbox/kernel/kernel.js";
import type { Desk } from "../desk.js";
import { linesOf } from "./files.js";
import { done, failed, path, type ToolResult, tool } from "./tool.js";

const notes = {
  done: "",
  running: "\n[The cell is still running. Call continue_wait or interrupt.]",
  dead: "\n[The kernel died. The next cell gets a new one: your files stay, your variables are gone.]",
};

async function inNotebook(
  desk: Desk,
  act: (notebook: Notebook, seconds: number, signal: AbortSignal) => Promise<CellResult | null>,
): Promise<ToolResult> {
  const { notebook, spec, assignment } = desk;
  if (!notebook) return failed("This task has no notebook.");
  const result = await act(notebook, spec.limits.command, assignment.deadline);
  if (!result) return failed("No cell is running.");
  desk.directory = notebook.kernel.state.cwd;
  const { status, output, exitCode, stopped } = result;
  const limit = stopped ? `\n[Stopped: it passed the limit on ${stopped}.]` : "";
  return { exitCode, text: cleanOutput(output) + limit + notes[status], raw: output };
}

export const execute = tool({
  description:
    "Runs a notebook cell with IPython. Variables, %cd and %env last. Each !command gets a new shell.",
  parameters: z.object({ code: z.string().min(1) }),
  run: ({ code }, desk) => inNotebook(desk, (it, ...limits) => it.execute(code, ...limits)),
});

export const continueWait = tool({
  description: "Waits longer for a cell that is still running, and shows its new output.",
  parameters: z.object({}),
  run: (_, desk) =>
    inNotebook(desk, async (it, ...limits) => (it.kernel.busy ? it.wait(...limits) : null)),
});

export const interrupt = tool({
  description: "Stops a cell that is still running.",
  parameters: z.object({}),
  run: (_, desk) =>
    inNotebook(desk, async (it, _, signal) => (it.kernel.busy ? it.interrupt(signal) : null)),
});

export const editBlock = tool({
  description: "Replaces whole lines that occur exactly once in a file.",
  parameters: z.object({
    path,
    before: z.string().min(1).describe("The lines as they are, with their indentation."),
    after: z.string().describe("The lines as they should be."),
  }),
  async run({ path, before, after }, desk) {
    const edited = applyEdit(await desk.read(path), { file: path, before, after });
    if ("refusal" in edited) return desk.refuseEdit(path, edited.refusal);
    await desk.write(path, edited.text);
    const first = Math.max(1, edited.line - 3);
    const shown = linesOf(edited.text).slice(first - 1, edited.line + linesOf(after).length + 2);
    return done(`Edited ${path}. From line ${first}, it now reads:\n${shown.join("")}`);
  },
});
