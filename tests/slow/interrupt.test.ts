import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { docker } from "../../src/sandbox/docker-client.js";
import { busyCommands, filesNamed, startBusy } from "../support/busy-commands.js";
import { startLacuna } from "../support/cli.js";
import { ridgeProject, tempFolder } from "../support/folders.js";
import { containersOf, processesWith } from "../support/leftovers.js";
import { lacks } from "../support/sandboxes.js";
import { startScriptedModel } from "../support/scripted-model.js";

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
      await expect.poll(leftovers, { interval: 200 }).toEqual([]);
      const outcomes = filesNamed("record.json", folder).map(
        (file) => JSON.parse(readFileSync(file, "utf8")).outcome,
      );
      expect(outcomes).toEqual(Array(finishes).fill("pass"));
      expect(filesNamed("submission.json", folder)).toHaveLength(finishes);
      expect(["gold.json", "run.json"].flatMap((name) => filesNamed(name, folder))).toEqual([]);
    });

    test.for(["SIGINT", "SIGKILL"] as const)(
      "%s leaves no overlay and no spare",
      async (signal) => {
        const model = await startScriptedModel(() => ({ delayMs: 600_000 }));
        onTestFinished(() => model.close());
        const root = ridgeProject({
          "lacuna.yml": JSON.stringify({
            providers: { local: { url: model.url } },
            prices: { scripted: { input: 0, output: 0 } },
          }),
          "agents/thinker/agent.yml": "kind: loop\nmodel: scripted",
          "tasks/ridge/repo/large.bin": new Uint8Array(2 ** 22),
        });
        const cache = tempFolder();
        const env = { LACUNA_CACHE: cache, LACUNA_SANDBOX: sandbox };
        const child = startLacuna(root, ["run", "--agent", "thinker", "--jobs", "1"], env);
        onTestFinished(() => void child.kill("SIGKILL"));
        const patience = { timeout: 60_000, interval: 200 };
        const guests = () => processesWith(cache).filter((it) => /^\d+ \S*python\S* /.test(it));
        await expect.poll(() => model.requests.length, patience).toBe(1);
        await expect.poll(guests, patience).toHaveLength(2);
        const layers = () => readdirSync("/dev/shm").filter((it) => it.includes(`-${child.pid}-`));
        expect(layers()).toHaveLength(sandbox === "docker" ? 2 : 0);

        child.kill(signal);
        await child;
        const leftovers = async () => [
          ...processesWith(cache),
          ...layers(),
          ...(sandbox === "docker" ? await containersOf(child.pid) : []),
        ];
        await expect.poll(leftovers, patience).toEqual([]);
      },
    );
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
    await expect.poll(leftovers, { interval: 200 }).toEqual([]);
  },
);
