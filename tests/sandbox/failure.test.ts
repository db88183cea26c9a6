import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { afterEach, describe, expect, it, vi } from "vitest";
import { openBubblewrap } from "../../src/sandbox/bubblewrap.js";
import { openDocker } from "../../src/sandbox/docker.js";
import { docker } from "../../src/sandbox/docker-client.js";
import { blameLoss } from "../../src/sandbox/failure.js";
import { withSandbox } from "../../src/sandbox/sandbox.js";
import { tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

describe.skipIf(lacks("docker"))("a container that dies while the engine answers", () => {
  afterEach(() => void vi.unstubAllEnvs());

  async function lose() {
    const backend = await openDocker({ hidden: [], progress() {} });
    const name = `lacuna-${crypto.randomUUID()}`;
    const limits = { memory: 2 ** 27, disk: 2 ** 20, processes: 8 };
    return withSandbox(backend, { mounts: [], limits, name }, async (sandbox) => {
      await docker(["kill", name]);
      return sandbox.exec("sleep 600");
    }).catch((error) => blameLoss(error, backend));
  }

  it("is a failure", async () => {
    expect(await lose()).toMatchObject({ kind: "sandbox_killed" });
  });

  it("is the platform's fault if the engine has lost its events, as a restart makes it", async () => {
    const real = execaSync("which", ["docker"]).stdout;
    const folder = tempFolder({ docker: `#!/bin/sh\n[ "$1" = events ] || exec ${real} "$@"\n` });
    chmodSync(join(folder, "docker"), 0o755);
    vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
    await expect(lose()).rejects.toThrow("The docker engine was restarted.");
  });
});

it.skipIf(lacks("bubblewrap"))("a sandbox that is killed from outside is no failure", async () => {
  const real = await openBubblewrap({ hidden: [], progress() {} });
  const pidFile = join(tempFolder(), "pid");
  const launch: typeof real.launch = (...given) => {
    const { command, args, ...rest } = real.launch(...given);
    const noting = ["-c", `echo $$ > ${pidFile}; exec "$@"`, "sh", command, ...args];
    return { ...rest, command: "sh", args: noting };
  };
  const limits = { memory: 2 ** 27, disk: 2 ** 20, processes: 8 };
  const lost = withSandbox({ ...real, launch }, { mounts: [], limits }, (sandbox) => {
    process.kill(Number(readFileSync(pidFile, "utf8")));
    return sandbox.exec("sleep 600");
  }).catch((error) => blameLoss(error, real));
  await expect(lost).rejects.toThrow("stopped from outside (SIGTERM)");
});
