import boot from "../../runners/boot.sh?raw";
import hook from "../../runners/job-started.sh?raw";
import { shellWord } from "../catalog/shell-word.js";
import type { RunIdentity } from "./runner-name.js";

/** `runners/boot.sh` with one runner's values. Images hold no copy, so they never fall behind. */
export function bootScript(
  run: RunIdentity,
  credentials: string,
  expires: Date,
  powerOff: boolean,
): string {
  const values = {
    expected_run: `${run.runId}/${run.runAttempt}`,
    expires: `${Math.floor(expires.getTime() / 1000)}`,
    power_off: `${powerOff}`,
    credentials,
    hook,
  };
  const lines = Object.entries(values).map(([name, value]) => `${name}=${shellWord(value)}`);
  return boot.replace("\n", () => `\n${lines.join("\n")}\n`);
}
