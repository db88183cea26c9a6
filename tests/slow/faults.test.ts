import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { seededRandom, shuffled } from "../../src/catalog/random.js";
import { type AttemptRecord, recordSchema } from "../../src/catalog/record.js";
import { sumOf } from "../../src/report/grouping.js";
import { Ledger } from "../../src/run/ledger.js";
import { billingProject, type Meddler, usdPerCall } from "../support/billing-model.js";
import { lacuna, startLacuna } from "../support/cli.js";
import { tempFolder } from "../support/folders.js";
import { processesWith, temporariesIn } from "../support/leftovers.js";
import { lacksRoot, privateEngine, smallDisk } from "../support/private-machine.js";
import { lacks } from "../support/sandboxes.js";
import type { ScriptedReply } from "../support/scripted-model.js";

// The seed fixes the faults and their order. Where each one lands also depends on the scheduler.
const seed = process.env.LACUNA_FAULT_SEED ?? "faults";
const [kills, jobs] = [50, 4];
const run = (out: string) =>
  `run --agent a --attempts 100 --jobs ${jobs} --out`.split(" ").concat(out);

type Fault = "kill" | "engine" | "results disk" | "cache disk";

/** One start of the command line. Its fault strikes `delay` after the provider's `after`th last reply. */
interface Life {
  fault: Fault;
  sandbox: string;
  after: number;
  /** As a share of the time that a start, or else a sandbox, takes. */
  delay: number;
}

function schedule(): Life[] {
  const random = seededRandom(seed);
  const life = (fault: Fault, sandbox: string, least = 0): Life => {
    return { fault, sandbox, after: least + Math.floor(random() * 4), delay: random() };
  };
  const rest = [
    ...Array.from({ length: kills }, (_, i) => life("kill", i % 3 ? "bubblewrap" : "docker")),
    ...[life("engine", "docker", 1), life("engine", "docker", 1)],
    ...[life("results disk", "bubblewrap", 1), life("results disk", "docker", 1)],
  ];
  // The cache is written while it is cold.
  return [{ ...life("cache disk", "bubblewrap"), after: 0 }, ...shuffled(rest, random)];
}

/** A provider that fails one call in ten, and lets only so many attempts end. */
function troubledProvider() {
  const random = seededRandom([seed, "provider"]);
  const troubles: ScriptedReply[] = [{ status: 429 }, { status: 500 }, { breakAfter: 1 }];
  const met = troubles.map(() => 0);
  const state = { ended: 0, allowed: Infinity, onEnd() {} };
  const meddle: Meddler = async (isLast) => {
    const kind = Math.floor(random() * 10 * troubles.length);
    if (kind < troubles.length) {
      met[kind] = (met[kind] ?? 0) + 1;
      return troubles[kind];
    }
    // However quick the machine, the run cannot be over before its last fault.
    if (isLast && state.ended >= state.allowed) await new Promise(() => {});
    if (isLast) state.ended++;
    state.onEnd();
    return undefined;
  };
  /** Resolves when `count` more attempts have had their last reply. `spare` may follow them. */
  const endings = (count: number, spare: number) =>
    new Promise<void>((resolve) => {
      const onEnd = () => state.ended >= count && resolve();
      Object.assign(state, { ended: 0, allowed: count + spare, onEnd });
      onEnd();
    });
  return { meddle, endings, met };
}

/** Reads every record and submission, and checks that none has been lost, spoilt or made again. */
function watchFinished(out: string) {
  const seen = new Map<string, string>();
  return () => {
    for (const [file, text] of seen) expect(readFileSync(file, "utf8"), file).toBe(text);
    const attempts = join(out, "attempts");
    for (const key of existsSync(attempts) ? readdirSync(attempts) : []) {
      for (const name of ["record.json", "submission.json"]) {
        const file = join(attempts, key, name);
        if (seen.has(file) || !existsSync(file)) continue;
        const text = readFileSync(file, "utf8");
        const value = JSON.parse(text);
        if (name === "record.json" && recordSchema.parse(value).outcome === "error") continue;
        seen.set(file, text);
      }
    }
  };
}

/** Leaves out times, what faults have cost, and numbers that depend on the fresh seed. */
function comparable({ attempts, summary }: { attempts: AttemptRecord[]; summary: object }) {
  const varies = /^(seconds|secondsPerPass|lostUsd)$/;
  return {
    summary: JSON.parse(JSON.stringify(summary, (key, it) => (varies.test(key) ? undefined : it))),
    attempts: attempts.map((it) => [it.masked, it.attempt, it.outcome, it.signature, it.costUsd]),
  };
}

test.skipIf(lacks("docker") || lacks("bubblewrap") || lacksRoot())(
  "200 attempts come out the same after 50 kills, a dead engine, full disks and a failing provider",
  { timeout: 1_800_000 },
  async () => {
    const provider = troubledProvider();
    const { root, billedUsd } = await billingProject(provider.meddle);
    const [results, cacheDisk, engine, undisturbed] = await Promise.all([
      smallDisk(32),
      // An environment is built only where 512 MB are free.
      smallDisk(600),
      privateEngine(process.env.LACUNA_BASE_IMAGE || "python:3.12-slim"),
      billingProject().then((calm) => lacuna(calm.root, run("out"))),
    ]);
    const token = randomUUID();
    const [out, cache, temp] = [
      join(results.folder, "out"),
      join(cacheDisk.folder, token),
      tempFolder(),
    ];
    const env = { ...engine.env, LACUNA_CACHE: cache, TMPDIR: temp };
    const checkFinished = watchFinished(out);
    const bookedUsd = () => new Ledger(out).totalUsd();
    let startMs = 1000;

    for (const life of schedule()) {
      const { fault, sandbox, after, delay } = life;
      const before = { booked: bookedUsd(), billed: billedUsd(), at: performance.now() };
      const due = provider.endings(after, fault === "kill" ? 1 : Infinity);
      if (fault === "cache disk") cacheDisk.fill(8192);
      const cli = startLacuna(root, [...run(out), "--sandbox", sandbox], env);
      onTestFinished(() => void cli.kill("SIGKILL"));
      await Promise.race([due, cli]);
      if (after === 1) startMs = performance.now() - before.at;
      await sleep(delay * (after === 0 ? startMs : sandbox === "docker" ? 500 : 100));

      if (fault === "results disk") results.fill();
      if (fault === "engine") {
        await engine.crash();
        // The same process goes on, once the engine is back.
        await Promise.race([provider.endings(jobs + 1, 1), cli]);
      }
      if (fault === "kill" || fault === "engine") cli.kill("SIGKILL");
      const { signal, exitCode, stdout, stderr } = await cli;
      const story = `${JSON.stringify(life)}\n${stdout}\n${stderr}`;
      if (fault.endsWith("disk")) {
        expect([exitCode, stderr], story).toEqual([
          1,
          expect.stringMatching(/disk.* full\. .*(run again|LACUNA_CACHE)\.$/),
        ]);
        (fault === "cache disk" ? cacheDisk : results).free();
      } else expect(signal, story).toBe("SIGKILL");
      checkFinished();
      expect(bookedUsd() + 1e-9, story).toBeGreaterThanOrEqual(billedUsd());
    }

    void provider.endings(0, Infinity);
    const resumed = await lacuna(root, [...run(out), "--sandbox", "bubblewrap"], env);
    expect(resumed.exitCode, resumed.stderr).toBe(0);
    checkFinished();
    expect(undisturbed.json.summary).toMatchObject({
      counts: { planned: 200 },
      passAtK: { 1: 0.5 },
    });
    expect(comparable(resumed.json)).toEqual(comparable(undisturbed.json));
    expect(Math.min(...provider.met)).toBeGreaterThan(0);

    // What is booked and not billed was waiting for another try when its process died.
    const records: AttemptRecord[] = resumed.json.attempts;
    expect(sumOf(records, ({ costUsd, lostUsd = 0 }) => costUsd + lostUsd)).toBeCloseTo(
      bookedUsd(),
      9,
    );
    expect(bookedUsd() + 1e-9).toBeGreaterThanOrEqual(billedUsd());
    expect(bookedUsd() - billedUsd()).toBeLessThan((kills + 5) * jobs * usdPerCall);

    // Only a run on Docker sweeps its engine.
    const sweeping = await lacuna(
      root,
      ["run", "--agent", "noop", "--attempts", "1", "--sandbox", "docker"],
      env,
    );
    expect(sweeping.exitCode, sweeping.stderr).toBe(0);
    expect(await engine.containers()).toBe("");
    // A killed engine can leave a container half made, with only its own runtime in it.
    expect(processesWith(token).filter((it) => !/^\d+ runc init/.test(it))).toEqual([]);
    expect([...temporariesIn(out, cache), ...readdirSync(temp)]).toEqual([]);
  },
);
