import { z } from "zod";
import type { ToolName } from "../../catalog/agent-loop.js";
import { InputError } from "../../catalog/input-error.js";
import { memo } from "../../catalog/memo.js";
import { checkAgainst } from "../../catalog/schema-problems.js";
import { didYouMean } from "../../catalog/suggest.js";
import { clip } from "../../report/clip.js";
import { GuestRefusal } from "../../sandbox/channel.js";
import type { ToolCall, ToolDefinition } from "../model/conversation.js";
import type { Desk } from "./desk.js";
import { modelEdit, understandFile } from "./tools/assisted.js";
import { changeDirectory, copyFile, listFiles, runScript, shell } from "./tools/commands.js";
import { appendFile, editFile, readFile, readLines, writeFile } from "./tools/files.js";
import { continueWait, editBlock, execute, interrupt } from "./tools/notebook.js";
import { finalAnswer, memo as memoTool } from "./tools/notes.js";
import { failed, type Tool, type ToolResult } from "./tools/tool.js";
import * as viewer from "./tools/viewer.js";

const tools: Record<ToolName, Tool> = {
  shell,
  run_script: runScript,
  list_files: listFiles,
  change_directory: changeDirectory,
  read_file: readFile,
  read_lines: readLines,
  write_file: writeFile,
  append_file: appendFile,
  copy_file: copyFile,
  edit_file: editFile,
  model_edit: modelEdit,
  understand_file: understandFile,
  memo: memoTool,
  execute,
  continue_wait: continueWait,
  interrupt,
  edit_block: editBlock,
  open_file: viewer.openFile,
  goto_line: viewer.gotoLine,
  scroll: viewer.scroll,
  create_file: viewer.createFile,
  edit_lines: viewer.editLines,
  search_folder: viewer.searchFolder,
  search_file: viewer.searchFile,
  find_file: viewer.findFile,
  final_answer: finalAnswer,
};

const needNotebook: ToolName[] = ["execute", "continue_wait", "interrupt"];

/** Only set-up tasks have a kernel. On others, a notebook agent gets a shell. */
function offered({ spec, notebook }: Desk): ToolName[] {
  const own = spec.tools.map((it) => (notebook || !needNotebook.includes(it) ? it : "shell"));
  return [...new Set([...own, "final_answer" as const])];
}

/** The agent's tools, as a model is told of them. */
export function toolDefinitions(desk: Desk): ToolDefinition[] {
  return offered(desk).map(definitionOf);
}

const definitionOf = memo((name: ToolName): ToolDefinition => {
  const { description, parameters } = tools[name];
  const { $schema: _, ...schema } = z.toJSONSchema(parameters, {
    // Limits are checked here. Servers that compile a schema to a grammar choke on them.
    override({ jsonSchema }) {
      for (const key of ["minLength", "minimum", "maximum"]) delete jsonSchema[key];
    },
  });
  return { name, description, parameters: schema };
});

/** Carries out one call. Whatever is wrong with it comes back as a result that says how to fix it. */
export async function useTool(call: ToolCall, desk: Desk): Promise<ToolResult> {
  const started = performance.now();
  const result = await attempt(call, desk).catch((error: unknown) => {
    if (error instanceof InputError || error instanceof GuestRefusal) return failed(error.message);
    throw error;
  });
  desk.notebook?.observed.push({
    action: Object.values(call.arguments ?? {})
      .filter((it) => typeof it === "string")
      .join("\n"),
    observation: result.raw ?? result.text,
    seconds: (performance.now() - started) / 1000,
  });
  return result.clipped ? result : { ...result, text: clip(result.text, desk.spec.limits.output) };
}

async function attempt(call: ToolCall, desk: Desk): Promise<ToolResult> {
  const names = offered(desk);
  const name = names.find((it) => it === call.name);
  if (!name) {
    const asked = call.name.slice(0, 80);
    return failed(
      `There is no tool ${asked}.${didYouMean(asked, names)} Tools: ${names.join(", ")}.`,
    );
  }
  const { parameters, run } = tools[name];
  if (!call.arguments) {
    const keys = Object.keys(parameters.shape).join(", ");
    return failed(`The arguments are not a valid JSON object. ${name} takes: ${keys}.`);
  }
  // Models often send null for an argument that they mean to leave out.
  const given = Object.entries(call.arguments).filter(([, value]) => value !== null);
  return run(checkAgainst(parameters, Object.fromEntries(given), name), desk);
}
