import { posix } from "node:path";
import type { LoopSpec } from "../../catalog/agent-loop.js";
import type { AttemptRecord } from "../../catalog/record.js";
import type { Notebook } from "../../kinds/notebook/notebook.js";
import { guestPaths } from "../../sandbox/backend.js";
import { textIfThere } from "../../sandbox/read-if-there.js";
import type { ExecResult } from "../../sandbox/sandbox.js";
import type { Assignment } from "../agent-kind.js";
import { howItRan, posedFiles, runsExperiment } from "../first-run.js";
import type { Ask } from "../model/model.js";
import { failed, type ToolResult } from "./tools/tool.js";

const maxFileBytes = 2 ** 23;

/** All that tools act on, for one attempt. Nothing here touches the host's files. */
export class Desk {
  directory: string;
  readonly notebook: Notebook | undefined;
  /** The open file, and the first line of its window. */
  viewer?: { file: string; top: number };
  answered = false;
  readonly memos: string[] = [];
  firstRun: AttemptRecord["firstRun"] = null;

  constructor(
    readonly spec: LoopSpec,
    readonly assignment: Assignment,
    /** The model that tools and summaries use. */
    readonly helper: Ask,
  ) {
    this.notebook = assignment.notebook;
    this.directory = this.notebook?.kernel.state.cwd ?? guestPaths.workspace;
  }

  resolve(path: string): string {
    return posix.resolve(this.directory, path);
  }

  async read(path: string): Promise<string> {
    return String(await this.assignment.sandbox.read(this.resolve(path), maxFileBytes));
  }

  async write(path: string, content: string, mode?: "append"): Promise<void> {
    const file = this.resolve(path);
    await this.assignment.sandbox.write(file, content, mode);
    this.notebook?.failedEdits.delete(file);
    // The answer is handed in apart, and is no step of the work.
    if (file.startsWith(`${guestPaths.task}/`)) return;
    this.notebook?.script.push({ write: file, content, append: mode === "append" });
  }

  /** The result of an edit that was not made. Until the file is written, it may explain a failure. */
  refuseEdit(path: string, why: string): ToolResult {
    this.notebook?.failedEdits.set(this.resolve(path), why.split("\n")[0] ?? "");
    return failed(why);
  }

  async exec(command: string): Promise<ExecResult> {
    const { sandbox, deadline, problem } = this.assignment;
    const result = await sandbox.exec(command, {
      cwd: this.directory,
      seconds: this.spec.limits.command,
      signal: deadline,
      keepBytes: this.spec.limits.output,
    });
    const stopAfter = result.stopped === "time" ? result.seconds : undefined;
    this.notebook?.script.push({ bash: command, cwd: this.directory, stopAfter });
    if (!this.firstRun && runsExperiment(command, problem) && (await this.#edited())) {
      this.firstRun = howItRan(result.exitCode, result.output);
    }
    return result;
  }

  async #edited(): Promise<boolean> {
    const { sandbox, problem } = this.assignment;
    for (const [path, posed] of posedFiles(problem)) {
      if ((await textIfThere(sandbox, path)) !== posed) return true;
    }
    return false;
  }
}
