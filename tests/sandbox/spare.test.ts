import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Backend } from "../../src/sandbox/backend.js";
import { backends } from "../../src/sandbox/backends.js";
import { Spare } from "../../src/sandbox/spare.js";
import { tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const spec = { limits: { memory: 2 ** 28, disk: 2 ** 20, processes: 16 }, mounts: [] };

/** A spare on a back end that counts its launches. The first goes through `wrapper`. */
async function rig(wrapper: string[] = []) {
  const real = await backends.bubblewrap({ hidden: [], progress: () => {} });
  const seen = { launches: 0 };
  const launch: Backend["launch"] = (...given) => {
    const line = real.launch(...given);
    const [command = "", ...args] = [
      ...(seen.launches++ ? [] : wrapper),
      line.command,
      ...line.args,
    ];
    return { ...line, command, args };
  };
  return { seen, spare: new Spare({ ...real, launch }, spec) };
}

async function useOnce(spare: Spare) {
  const sandbox = await spare.open();
  return sandbox.exec("ls /tmp; touch /tmp/used; echo ran").finally(() => sandbox.close());
}

describe.skipIf(lacks("bubblewrap"))("a spare sandbox", () => {
  it("is started before it is asked for, and is given out only once", async () => {
    const { seen, spare } = await rig();
    await spare.during(async () => {
      await expect.poll(() => seen.launches).toBe(1);
      expect((await useOnce(spare)).output).toBe("ran\n");
      expect(seen.launches).toBe(1);
      expect((await useOnce(spare)).output).toBe("ran\n");
      expect(seen.launches).toBe(2);
    });
  });

  it("is shared by those who wait, and closed when the last has ended", async () => {
    const { seen, spare } = await rig();
    await spare.during(() => spare.during(async () => {}));
    expect(seen.launches).toBe(1);
    await useOnce(spare);
    expect(seen.launches).toBe(2);
  });

  it.each([
    ["never started", "false"],
    ["died while it waited", 'timeout --signal=KILL 1 "$@"'],
  ])("is replaced if it %s", async (_, script) => {
    const ended = join(tempFolder(), "ended");
    const { seen, spare } = await rig(["sh", "-c", `${script}; touch "$0"`, ended]);
    await spare.during(async () => {
      await expect.poll(() => existsSync(ended)).toBe(true);
      expect((await useOnce(spare)).output).toBe("ran\n");
    });
    expect(seen.launches).toBe(2);
  });
});
