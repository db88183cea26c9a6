import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execaSync } from "execa";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { backends } from "../../src/sandbox/backends.js";
import { SandboxLost } from "../../src/sandbox/channel.js";
import { docker } from "../../src/sandbox/docker-client.js";
import { dockerGpuArgs } from "../../src/sandbox/gpu-args.js";
import { findGpus } from "../../src/sandbox/gpu-devices.js";
import { GpuPool } from "../../src/sandbox/gpu-pool.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";
import { simulateGpus } from "../support/simulated-gpus.js";

const limits = { memory: 2 ** 28, disk: 2 ** 22, processes: 32 };

async function machine(name: keyof typeof backends, minors: number[]) {
  const simulated = simulateGpus(
    tempFolder(),
    minors.map((minor) => ({ minor })),
  );
  const pool = new GpuPool((await findGpus(simulated.env)).gpus);
  const backend = await backends[name]({ hidden: [], progress: () => {} });
  const signals = tempFolder();
  const open = async (count: number, perCommand = false) => {
    const gpus = count > 0 ? { pool, count, perCommand } : undefined;
    const mounts = [{ host: signals, at: "/signals" }];
    const sandbox = await Sandbox.open(backend, { limits, mounts, gpus });
    onTestFinished(() => sandbox.close());
    return sandbox;
  };
  return { ...simulated, pool, backend, open, signals };
}

/** Stands in for the NVIDIA Container Toolkit: the real client gets `--device` for each UUID. */
function standInToolkit({ bin, devices }: ReturnType<typeof simulateGpus>) {
  const client = execaSync("which", ["docker"]).stdout;
  const rules = devices.map(
    ({ uuid, target, minor }) =>
      `[[ $arg != *${uuid}* ]] || args+=(--device=${target}:/dev/nvidia${minor})`,
  );
  const script = [
    '#!/bin/bash\nfor arg; do\nif [[ $arg != --gpus=* ]]; then args+=("$arg"); continue; fi',
    ...rules,
    `done\nexec ${client} "\${args[@]}"`,
  ];
  writeFileSync(join(bin, "docker"), script.join("\n"), { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}

async function isPending(promise: Promise<unknown>): Promise<boolean> {
  return Promise.race([promise.then(() => false), sleep(150, true)]);
}

afterEach(() => vi.unstubAllEnvs());

describe.each(["docker", "bubblewrap"] as const)("%s", (name) => {
  it.skipIf(lacks(name))("shows each sandbox its own GPU and no other", async () => {
    const host = await machine(name, [3, 0]);
    if (name === "docker") standInToolkit(host);
    const sandboxes = await Promise.all([1, 1, 0].map((count) => host.open(count)));
    const look =
      "for d in /dev/nvidia[0-9]*; do head -c1 $d >/dev/null && stat -c '%n %T' $d; done";
    const seen = await Promise.all(sandboxes.map((it) => it.exec(`exec 2>&-; ${look}`)));
    const own = host.devices.map(
      ({ minor, target }) => `/dev/nvidia${minor} ${(statSync(target).rdev % 256).toString(16)}\n`,
    );
    expect(seen.map(({ output }) => output)).toEqual([...own, ""]);
  });
});

it.skipIf(lacks("docker"))("asks Docker for GPUs by UUID, in words that it parses", async () => {
  const { pool, backend } = await machine("docker", [1, 0]);
  const { stdout: id } = await docker([
    "create",
    ...dockerGpuArgs(pool.gpus),
    backend.identity,
    "x",
  ]);
  onTestFinished(async () => void (await docker(["rm", id])));
  const { stdout } = await docker(["inspect", "--format", "{{json .HostConfig}}", id]);
  expect(JSON.parse(stdout).DeviceRequests).toMatchObject([
    { DeviceIDs: pool.gpus.map(({ uuid }) => uuid), Capabilities: [["compute", "utility", "gpu"]] },
  ]);
  expect(dockerGpuArgs()).toEqual(["--env=NVIDIA_VISIBLE_DEVICES=void"]);
});

describe.skipIf(lacks("bubblewrap"))("leases", () => {
  it("gives the control nodes and /sys only to a sandbox with a GPU", async () => {
    const { open } = await machine("bubblewrap", [0]);
    const look = "ls -d /dev/nvidiactl /dev/nvidia-uvm /sys/devices/system/cpu 2>&- | wc -l";
    expect((await (await open(1)).exec(look)).output).toBe("3\n");
    expect((await (await open(0)).exec(look)).output).toBe("0\n");
  });

  it("holds a grader's GPU until it is closed, and keeps the wait off a command's limit", async () => {
    const { open } = await machine("bubblewrap", [0]);
    const [grader, agent] = [await open(1), await open(1, true)];
    await grader.exec("true");
    const command = agent.exec("echo ran", { seconds: 1 });
    await sleep(1100);
    await grader.close();
    expect(await command).toMatchObject({ output: "ran\n", stopped: null });
    expect(agent.gpuWaitMs).toBeGreaterThan(1000);
  });

  it("frees the GPU between commands, but not while a daemon survives", async () => {
    const { open, signals } = await machine("bubblewrap", [0]);
    const [first, second] = [await open(1, true), await open(1, true)];
    for (const sandbox of [first, second]) expect((await sandbox.exec("true")).exitCode).toBe(0);
    await first.exec("(setsid sh -c 'until [ -e /signals/stop ]; do sleep 0.02; done' &)");
    const command = second.exec("ls /signals");
    expect(await isPending(command)).toBe(true);
    expect((await first.exec("echo still mine")).output).toBe("still mine\n");
    writeFileSync(join(signals, "stop"), "");
    expect((await command).output).toBe("stop\n");
  });

  it("frees the GPU when a sandbox's work is collected", async () => {
    const { open } = await machine("bubblewrap", [0]);
    const agent = await open(1, true);
    await agent.mark();
    await agent.exec("sleep 600 &");
    const grader = open(1);
    expect(await isPending(grader)).toBe(true);
    await agent.changes();
    await grader;
  });

  it("never starts a command that was stopped, or whose sandbox closed, while it waited", async () => {
    const { open, pool } = await machine("bubblewrap", [0]);
    const [grader, agent] = [await open(1), await open(1, true)];
    const stopped = await agent.exec("touch ran", { signal: AbortSignal.timeout(20) });
    expect(stopped.stopped).toBe("time");
    await expect(agent.read("ran")).rejects.toThrow(/No such file/);
    const lost = expect(agent.exec("true")).rejects.toThrow(SandboxLost);
    await agent.close();
    await lost;
    await grader.close();
    (await pool.lease(1)).release();
  });

  it("names a missing device file, and gives the GPU back", async () => {
    const { open, dev, pool } = await machine("bubblewrap", [0]);
    rmSync(join(dev, "nvidiactl"));
    await expect(open(1)).rejects.toThrow(/nvidiactl is missing. Run: sudo nvidia-modprobe/);
    (await pool.lease(1)).release();
  });
});
