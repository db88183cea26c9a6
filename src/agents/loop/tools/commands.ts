import { z } from "zod";
import { shellWord } from "../../../catalog/shell-word.js";
import { guestPaths } from "../../../sandbox/backend.js";
import type { Desk } from "../desk.js";
import { done, failed, path, systemText, type ToolResult, tool } from "./tool.js";

async function execute(command: string, desk: Desk): Promise<ToolResult> {
  const { exitCode, output, stopped } = await desk.exec(command);
  const note = stopped ? `\n[Stopped: it passed the limit on ${stopped}.]` : "";
  return { exitCode, text: output + note, clipped: true };
}

export const shell = tool({
  description: "Runs a command with bash, in a new shell in the current folder. It gets no input.",
  parameters: z.object({ command: systemText.min(1) }),
  run: ({ command }, desk) => execute(command, desk),
});

export const runScript = tool({
  description: "Runs a script: a .py file with Python, and any other with bash.",
  parameters: z.object({
    path,
    arguments: systemText.optional().describe("As on a command line."),
  }),
  run({ path, arguments: rest = "" }, desk) {
    const program = path.endsWith(".py") ? "python3" : "bash";
    return execute(`${program} ${shellWord(desk.resolve(path))} ${rest}`, desk);
  },
});

export const listFiles = tool({
  description: "Lists a folder. Names of folders end in a slash.",
  parameters: z.object({ path: systemText.optional().describe("Default: the current folder.") }),
  run: ({ path = "." }, desk) => execute(`ls -Ap ${shellWord(desk.resolve(path))}`, desk),
});

export const copyFile = tool({
  description: "Copies a file.",
  parameters: z.object({ source: path, destination: path }),
  run: ({ source, destination }, desk) =>
    execute(`cp ${shellWord(desk.resolve(source))} ${shellWord(desk.resolve(destination))}`, desk),
});

export const changeDirectory = tool({
  description: "Sets the current folder for the tools that follow.",
  parameters: z.object({ path }),
  async run({ path }, desk) {
    const folder = desk.resolve(path);
    // This starts in the workspace, since the current folder may have been deleted.
    const { exitCode } = await desk.assignment.sandbox.exec(`cd ${shellWord(folder)}`, {
      cwd: guestPaths.workspace,
      signal: desk.assignment.deadline,
    });
    if (exitCode !== 0) return failed(`There is no folder ${folder}.`);
    desk.directory = folder;
    return done(`The current folder is ${folder}.`);
  },
});
