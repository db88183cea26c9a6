// Seconds from SIGINT until a busy command has exited and left no process, container or draft.
import { busyCommands, startBusy } from "../tests/support/busy-commands.js";
import { finish } from "./outside-vitest.js";

for (const sandbox of ["bubblewrap", "docker"]) {
  for (const command of busyCommands) {
    try {
      const { child, leftovers } = await startBusy(command, sandbox);
      const started = performance.now();
      const seconds = () => ((performance.now() - started) / 1000).toFixed(2);
      child.kill("SIGINT");
      await child;
      const exited = seconds();
      while ((await leftovers()).length > 0) {
        if (Number(seconds()) > 60) throw new Error(`${command} left ${await leftovers()}`);
      }
      console.log(`${`${command} on ${sandbox}`.padEnd(24)} exited ${exited}, clean ${seconds()}`);
    } finally {
      await finish();
    }
  }
}
