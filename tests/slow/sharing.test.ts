import { join } from "node:path";
import { expect, test } from "vitest";
import type { AttemptRecord } from "../../src/catalog/record.js";
import { Ledger } from "../../src/run/ledger.js";
import { gate } from "../gateway/rig.js";
import { billingProject, usdPerCall } from "../support/billing-model.js";
import { lacuna, startLacuna } from "../support/cli.js";
import { tempFolder } from "../support/folders.js";
import { containersOf, temporariesIn } from "../support/leftovers.js";
import { lacks } from "../support/sandboxes.js";

const run = (out: string) => ["run", "--agent", "a", "--attempts", "2", "--out", out];
const outcomes = ({ attempts }: { attempts: AttemptRecord[] }) =>
  attempts.map(({ signature, lostUsd }) => [signature?.kind, lostUsd]);
/** Two passes and two failures, none of which needed a second try. */
const [pass, fail] = [
  [undefined, undefined],
  ["numerical_divergence", undefined],
];
const untroubled = [pass, fail, pass, fail];
const usdPerRun = 4 * 3 * usdPerCall;

for (const sandbox of ["bubblewrap", "docker"] as const) {
  const shared = () => ({ LACUNA_CACHE: tempFolder(), LACUNA_SANDBOX: sandbox });
  const options = { timeout: 600_000, skip: lacks(sandbox) };

  test(`runs on ${sandbox} share a cold cache, and two of them a folder`, options, async () => {
    const { root, billedUsd } = await billingProject();
    const env = shared();
    const all = await Promise.all(["one", "one", "two"].map((out) => lacuna(root, run(out), env)));
    for (const { json, stderr } of all) expect(outcomes(json), stderr).toEqual(untroubled);
    expect(all[1]?.json).toEqual(all[0]?.json);
    expect(billedUsd()).toBeCloseTo(2 * usdPerRun, 9);
    expect(new Ledger(join(root, "one")).totalUsd()).toBeCloseTo(usdPerRun, 9);
    expect(temporariesIn(root, env.LACUNA_CACHE)).toEqual([]);
  });

  test(`a run on ${sandbox} outlasts another's death, and a third's sweep`, options, async () => {
    const env = shared();
    const [atWork, mayEnd, doomedAtWork] = [gate(), gate(), gate()];
    const waiting = (reached: () => void) =>
      billingProject(async () => {
        reached();
        return mayEnd.opened.then(() => undefined);
      });
    const patient = lacuna((await waiting(atWork.open)).root, run("out"), env);
    const doomed = startLacuna((await waiting(doomedAtWork.open)).root, run("out"), env);
    await Promise.all([atWork.opened, doomedAtWork.opened]);
    doomed.kill("SIGKILL");
    await doomed;
    const third = await lacuna((await billingProject()).root, run("out"), env);
    mayEnd.open();
    expect([third.json, (await patient).json].map(outcomes)).toEqual([untroubled, untroubled]);
    expect(temporariesIn(env.LACUNA_CACHE)).toEqual([]);
    if (sandbox === "docker") expect(await containersOf(doomed.pid)).toEqual([]);
  });
}
