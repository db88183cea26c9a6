import { availableParallelism } from "node:os";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Backend } from "../../src/sandbox/backend.js";
import { backends } from "../../src/sandbox/backends.js";
import { groupLimits } from "../../src/sandbox/capacity.js";
import { docker } from "../../src/sandbox/docker-client.js";
import { fairTimer } from "../../src/sandbox/fair-timer.js";
import { Sandbox, type SandboxSpec } from "../../src/sandbox/sandbox.js";
import { tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const options = { hidden: [], progress() {} };
const limits = { memory: 2 ** 28, disk: 2 ** 20, processes: 16 };
/** Takes one second of a core, however fast that is. */
const oneSecond = `python3 -Sc 'import time\nwhile time.process_time() < 1: pass'`;

async function open(backend: Backend, more: Partial<SandboxSpec> = {}) {
  const sandbox = await Sandbox.open(backend, { mounts: [], limits, ...more });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

describe.skipIf(lacks("bubblewrap"))("on a crowded core", () => {
  const firstCore = "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')";

  test("a command and its agent keep their time, and a sleeper gains none", async () => {
    const real = await backends.bubblewrap(options);
    const launch: Backend["launch"] = (...given) => {
      const { command, args, ...rest } = real.launch(...given);
      const pinned = ["-c", `exec taskset -c ${firstCore} "$@"`, "sh", command, ...args];
      return { ...rest, command: "sh", args: pinned };
    };
    const onOneCore = () => open({ ...real, launch });
    const [worker, sleeper] = [await onOneCore(), await onOneCore()];
    for (let hogs = 0; hogs < 3; hogs++) await (await onOneCore()).exec("while :; do :; done &");
    const [worked, slept] = await Promise.all([
      worker.exec(oneSecond, { seconds: 3, signal: worker.deadline(3) }),
      sleeper.exec("sleep 25", { seconds: 3 }),
    ]);
    expect(worked).toMatchObject({ exitCode: 0, stopped: null });
    expect(worked.seconds).toBeGreaterThan(3);
    expect(slept.stopped).toBe("time");
  });

  test.skipIf(availableParallelism() < 2)("crowding it oneself gains nothing", async () => {
    const sandbox = await open(await backends.bubblewrap(options), { cpus: 4 });
    const crowd = `taskset -cp ${firstCore} $$; for _ in 1 2 3 4; do ${oneSecond} & done; wait`;
    expect((await sandbox.exec(crowd, { seconds: 2.5 })).stopped).toBe("time");
  });

  test("nor do workers that nobody collects, whose time Linux forgets", async () => {
    const pool = `import os, signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
def work(seconds):
    while time.process_time() < seconds: pass
    os._exit(0)
os.fork() or work(60)
end = time.monotonic() + 4
while time.monotonic() < end:
    if sum(name.isdigit() for name in os.listdir("/proc")) < 40: os.fork() or work(0.01)`;
    const backend = await backends.bubblewrap(options);
    const sandbox = await open(backend, { limits: { ...limits, processes: 64 } });
    expect((await sandbox.exec(`python3 -Sc '${pool}'`, { seconds: 2 })).stopped).toBe("time");
  });
});

test.skipIf(lacks("docker"))("a quota on the processor does not run a clock down", async () => {
  const name = `lacuna-${crypto.randomUUID()}`;
  const sandbox = await open(await backends.docker(options), { name });
  expect((await docker(["update", "--cpus=0.25", name])).stderr).toBe("");
  const worked = await sandbox.exec(oneSecond, { seconds: 3 });
  expect(worked).toMatchObject({ exitCode: 0, stopped: null });
  expect(worked.seconds).toBeGreaterThan(3);
});

test("no load stretches a limit past ten times its length", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const expire = vi.fn();
  fairTimer(1, { starvedMs: () => performance.now() }, expire);
  vi.advanceTimersByTime(9900);
  expect(expire).not.toHaveBeenCalled();
  vi.advanceTimersByTime(200);
  expect(expire).toHaveBeenCalledOnce();
});

test("the tightest control group above a process limits it, in either version", () => {
  const second = tempFolder({
    "job/cpu.max": "250000 100000\n",
    "job/memory.max": "max\n",
    "job/step/cpu.max": "max 100000\n",
    "job/step/memory.max": "8000\n",
    "other/memory.max": "1\n",
  });
  expect(groupLimits(second, "0::/job/step\n")).toEqual({ cores: 2.5, memory: 8000 });
  // A container sees its own group at the root, under the name that it has outside.
  const first = tempFolder({
    "cpu,cpuacct/cpu.cfs_quota_us": "100000\n",
    "cpu,cpuacct/cpu.cfs_period_us": "50000\n",
    "memory/memory.limit_in_bytes": "4000\n",
  });
  const membership = "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/\n";
  expect(groupLimits(first, membership)).toEqual({ cores: 2, memory: 4000 });
  const none = tempFolder({ "cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n" });
  expect(groupLimits(none, "1:cpu:/\n")).toEqual({ cores: Infinity, memory: Infinity });
});
