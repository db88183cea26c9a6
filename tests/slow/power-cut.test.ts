import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { AttemptRecord } from "../../src/catalog/record.js";
import { writeInto } from "../../src/kinds/discovery/run-folder.js";
import { Store } from "../../src/run/store.js";
import { Snapshots } from "../../src/sandbox/snapshots.js";
import { gate } from "../gateway/rig.js";
import { billingProject } from "../support/billing-model.js";
import { lacuna, startLacuna } from "../support/cli.js";
import { fragileDisk, lacksRoot } from "../support/private-machine.js";

const options = { timeout: 300_000, skip: lacksRoot() || !existsSync("/dev/loop-control") };

test("a run resumes after a power cut, with its books and logs whole", options, async () => {
  const disk = await fragileDisk();
  const [midway, mayGoOn] = [gate(), gate()];
  let calls = 0;
  const { root, billedUsd } = await billingProject(async () => {
    // The second call of the second attempt.
    if (++calls !== 5) return undefined;
    midway.open();
    return mayGoOn.opened.then(() => undefined);
  });
  const store = new Store(join(disk.folder, "out"));
  const args = ["run", "--agent", "a", "--attempts", "2", "--jobs", "1", "--out", store.folder];
  const env = { LACUNA_CACHE: join(disk.folder, "cache") };

  const doomed = startLacuna(root, args, env);
  await midway.opened;
  doomed.kill("SIGKILL");
  await doomed;
  mayGoOn.open();
  await disk.cutPower();

  const { json, stderr } = await lacuna(root, args, env);
  const attempts: AttemptRecord[] = json?.attempts ?? [];
  const failure = "numerical_divergence";
  const kinds = attempts.map(({ signature }) => signature?.kind);
  expect(kinds, stderr).toEqual([undefined, failure, undefined, failure]);
  expect(calls).toBe(4 * 3 + 2);
  expect(store.ledger.totalUsd()).toBeCloseTo(billedUsd(), 9);
  expect(attempts.map(({ key }) => store.calls(key).length)).toEqual([3, 3, 3, 3]);
});

test("a snapshot outlasts a power cut", options, async () => {
  const disk = await fragileDisk();
  const snapshots = new Snapshots(disk.folder);
  const { folder } = await snapshots.get("source", 1, async (target) =>
    writeFileSync(join(target, "model.py"), "x = 1\n"),
  );
  await snapshots.close();
  await disk.cutPower();
  expect(readFileSync(join(folder, "model.py"), "utf8")).toBe("x = 1\n");
});

test("an experiment's saved code outlasts a power cut", options, async () => {
  const disk = await fragileDisk();
  writeInto(disk.folder, "main.py", "print(1)\n");
  await disk.cutPower();
  expect(readFileSync(join(disk.folder, "main.py"), "utf8")).toBe("print(1)\n");
});
