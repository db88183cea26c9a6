import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as core from "@actions/core";
import { exitOnSignals } from "../catalog/at-exit.js";
import { InputError, messageOf } from "../catalog/input-error.js";
import { didYouMean } from "../catalog/suggest.js";
import { pack, partOf } from "../github/pack.js";
import { type Command, commands } from "../github/stages/commands.js";
import { plainText } from "../report/plain-text.js";

// action.yml starts this twice: for the command, and then with `pack`, even if that was killed.

async function start(): Promise<void> {
  const asked = core.getInput("command") || "evaluate";
  const names = Object.keys(commands) as Command[];
  const command = names.find((name) => name === asked);
  if (!command) {
    const remedy = didYouMean(asked, names) || ` Give one of ${names.join(", ")}.`;
    throw new InputError(`command: there is no command ${asked}.${remedy}`);
  }
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "lacuna-"));
  const job = (await import("./job.js")).readJob(folder);
  core.setOutput("folder", folder);
  core.setOutput("part", partOf(command, job));
  exitOnSignals(() =>
    job.log("Cancelled. Finished work is uploaded, and a new run goes on from it."),
  );
  await commands[command](job);
}

async function finish(folder: string, part: string): Promise<void> {
  const artifact = await pack({ folder }, part);
  core.setOutput("name", artifact?.name);
  core.setOutput("path", artifact?.path);
}

try {
  const [step, folder = "", part = ""] = process.argv.slice(2);
  await (step === "pack" ? finish(folder, part) : start());
} catch (error) {
  const detail = core.isDebug() && error instanceof Error ? error.stack : undefined;
  core.setFailed(plainText(detail ?? messageOf(error)));
}
