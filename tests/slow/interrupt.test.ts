import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { docker } from "../../src/sandbox/docker-client.js";
import { busyCommands, filesNamed, startBusy } from "../support/busy-commands.js";
import { containersOf } from "../support/leftovers.js";
import { lacks } from "../support/sandboxes.js";

for (const sandbox of ["bubblewrap", "docker"] as const) {
  describe.skipIf(lacks(sandbox))(`on ${sandbox}`, { timeout: 600_000 }, () => {
    test.for(busyCommands)("%s cleans up at a signal, and blames nobody", async (command) => {
      const { child, folder, finishes, leftovers } = await startBusy(command, sandbox);
      expect(await leftovers()).not.toEqual([]);
      // A cancelled job gets both, and an impatient person presses Ctrl-C twice.
      const signal = command === "gate" ? "SIGTERM" : "SIGINT";
      child.kill(signal);
      child.kill(signal);
      const { exitCode, stdout, stderr } = await child;

      expect(exitCode).toBe(signal === "SIGINT" ? 130 : 143);
      expect(`${stdout}${stderr}`.match(/(Interrupted|Cancelled)\. Finished work/g)).toHaveLength(
        1,
      );
      // On a crowded machine, the engine may finish its part after the process has gone.
      await expect.poll(leftovers, { timeout: 60_000, interval: 200 }).toEqual([]);
      const outcomes = filesNamed("record.json", folder).map(
        (file) => JSON.parse(readFileSync(file, "utf8")).outcome,
      );
      expect(outcomes).toEqual(Array(finishes).fill("pass"));
      expect(filesNamed("submission.json", folder)).toHaveLength(finishes);
      expect(["gold.json", "run.json"].flatMap((name) => filesNamed(name, folder))).toEqual([]);
    });
  });
}

test.skipIf(lacks("docker"))(
  "a container that does not end by itself is removed",
  { timeout: 600_000 },
  async () => {
    const { child, leftovers } = await startBusy("discover", "docker");
    await docker(["pause", ...(await containersOf(child.pid))]);
    child.kill("SIGINT");
    expect((await child).exitCode).toBe(130);
    await expect.poll(leftovers, { timeout: 60_000, interval: 200 }).toEqual([]);
  },
);
