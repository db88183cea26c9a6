import { rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import type { Harness } from "./contender.js";
import { startWork, type Work } from "./work.js";

/** The seconds that a harness's whole process takes. It throws unless all the work was done. */
export async function timeRun(harness: Harness, cwd: string, work: Work): Promise<number> {
  const model = await startWork(work);
  try {
    const { file, args, env } = harness.command(work.attempts);
    const options = { cwd, env: { ...model.env, ...env }, stdin: "ignore" } as const;
    const { stdout, durationMs } = await execa(file, args, options);
    const passed = harness.passed(stdout);
    if (passed !== work.attempts) {
      throw new Error(`${passed} of ${work.attempts} attempts passed.\n${stdout}`);
    }
    const commands = work.attempts * work.commands;
    if (model.commandsRan() !== commands) {
      throw new Error(
        `The model saw the output of ${model.commandsRan()} of ${commands} commands.`,
      );
    }
    rmSync(join(cwd, harness.results), { recursive: true });
    return durationMs / 1000;
  } finally {
    await model.close();
  }
}
