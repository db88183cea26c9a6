import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { environmentSchema } from "../../src/catalog/environment.js";
import { listFolder } from "../../src/catalog/folder.js";
import { settingsSchema } from "../../src/catalog/settings.js";
import { imageId } from "../../src/sandbox/docker.js";
import { docker } from "../../src/sandbox/docker-client.js";
import { buildEnvironment } from "../../src/sandbox/environment.js";
import { findMicromamba } from "../../src/sandbox/environment-conda.js";
import { withHost } from "../../src/sandbox/host.js";
import { withSandbox } from "../../src/sandbox/sandbox.js";
import { lacuna } from "../support/cli.js";
import { ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const base = process.env.LACUNA_BASE_IMAGE || "python:3.12-slim";
const from = base.includes(":") ? base : `${base}:latest`;
const lacksConda = !process.env.LACUNA_REQUIRE_ALL && !(await findMicromamba().catch(() => null));

/** Builds an environment, and runs a command in it. */
function runIn(spec: object, files: Record<string, string>, command: string, given = {}) {
  const settings = settingsSchema.parse(given);
  const sandbox = "conda" in spec ? undefined : "docker";
  return withHost({ settings, root: ".", sandbox }, async (host) => {
    const entries = listFolder(tempFolder(files));
    const built = await buildEnvironment(environmentSchema.parse(spec), "/env", host, { entries });
    const { image, mount, bin } = built;
    const limits = { memory: 2 ** 30, disk: 2 ** 24, processes: 16 };
    const confined = { image, mounts: [mount], path: `${bin}:$PATH`, limits };
    const { output } = await withSandbox(await host.backend(), confined, (it) => it.exec(command));
    return { ...built, output };
  });
}

it.skipIf(lacksConda)(
  "builds a conda file, then its pip list and the task's",
  async () => {
    const file = "channels: [conda-forge]\ndependencies: [python=3.10, { pip: [six==1.17.0] }]";
    const command = "python -c 'import six, idna, sys; print(sys.version_info[:2])'";
    const built = await runIn({ conda: "e.yml", pip: ["idna==3.10"] }, { "e.yml": file }, command);
    expect(built.output).toBe("(3, 10)\n");
    expect(built.packages.join()).toContain("conda:python-3.10");
  },
  600_000,
);

describe.skipIf(lacks("docker"))("images", { timeout: 300_000 }, () => {
  it("builds a Dockerfile once, with the proxy as its only way out, and adds pip's pins", async () => {
    const server = createServer((_, reply) => reply.end("served"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const { port } = server.address() as AddressInfo;
    const files = {
      "image/Dockerfile": `FROM ${from}\nCOPY reach.py /\nRUN python3 /reach.py > /seen`,
      "image/reach.py": [
        `# ${randomUUID()}`,
        "import os, site, socket, urllib.request",
        `print(socket.socket().connect_ex(("127.0.0.1", ${port})))`,
        'os.environ["no_proxy"] = ""',
        `print(urllib.request.urlopen("http://127.0.0.1:${port}").read().decode())`,
        'print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(os.environ["PIP_INDEX_URL"] + "six/").status)',
        "os.makedirs(site.getsitepackages()[0], exist_ok=True)",
        'open(site.getsitepackages()[0] + "/baked.py", "w")',
      ].join("\n"),
    };
    const spec = { dockerfile: "image/Dockerfile", pip: ["six==1.17.0"] };
    const command = "python -c 'import baked, six' && cat /seen";
    const run = () => runIn(spec, files, command, { egress: [`127.0.0.1:${port}`] });
    const built = await run();
    onTestFinished(async () => void (await docker(["rmi", built.image ?? ""])));
    expect(built.output).toBe("111\nserved\n200\n");
    expect(await run()).toEqual(built);
  });

  it.each([
    ["someone/else:1", "someone/else is not allowed. Add it to images"],
    ["lacuna-built:0123", "may be another task's image"],
  ])("refuses %s by name and as a base", async (image, message) => {
    await expect(runIn({ image }, {}, "")).rejects.toThrow(message);
    await expect(runIn({ dockerfile: "D" }, { D: `FROM ${image}` }, "")).rejects.toThrow(message);
  });

  it("prunes its own cache's images, and neither another cache's nor their base", async () => {
    const files = { D: `FROM ${from}\nRUN head -c 3M /dev/urandom > /big` };
    const [ours, theirs] = [tempFolder(), tempFolder()];
    const prune = async (cache: string) =>
      (await lacuna(".", ["prune", "--all"], { LACUNA_CACHE: cache })).json;
    const buildIn = async (cache: string) => {
      vi.stubEnv("LACUNA_CACHE", cache);
      onTestFinished(() => prune(cache));
      return (await runIn({ dockerfile: "D" }, files, "")).image ?? "";
    };
    onTestFinished(() => void vi.unstubAllEnvs());
    const images = [await buildIn(ours), await buildIn(theirs), from];
    const present = async () => (await Promise.all(images.map(imageId))).map(Boolean);

    const [largest] = (await prune(ours)).removed.kinds;
    expect(largest).toMatchObject({ kind: "image", entries: 1 });
    expect(largest.bytes / 2 ** 20).toBeCloseTo(3, 0);
    expect(await present()).toEqual([false, true, true]);

    rmSync(theirs, { recursive: true });
    await prune(theirs);
    expect(await present()).toEqual([false, false, true]);
  });

  it("stops a Dockerfile at the ceiling on disk", async () => {
    const step = "while true; do head -c 20M /dev/zero >> /big; sleep 0.1; done";
    const files = { D: `FROM ${from}\nRUN ${step}` };
    const building = runIn({ dockerfile: "D" }, files, "", { ceilings: { disk: "250M" } });
    await expect(building).rejects.toThrow("environment.dockerfile: takes more disk than 250M");
  });

  it("runs an agent with packages in a task's image, where the gate finds a copied answer", async () => {
    const root = ridgeProject({
      "tasks/ridge/task.yml": `${ridgeFile("task.yml")}\nenvironment: { dockerfile: Dockerfile }`,
      "tasks/ridge/Dockerfile": `FROM ${from}\nCOPY repo /opt/app`,
      "agents/copier/agent.yml": [
        "kind: command",
        "run: /agent-env/bin/python -c 'import six' && cp /opt/app/model.py .",
        "environment: { pip: [six==1.17.0] }",
      ].join("\n"),
    });
    const env = { LACUNA_CACHE: tempFolder(), LACUNA_SANDBOX: "docker" };
    const inDocker = async (...args: string[]) => (await lacuna(root, args, env)).json;
    onTestFinished(() => inDocker("prune", "--all"));
    const run = await inDocker("run", "--agent", "copier", "--task", "ridge", "--attempts", "1");
    expect(run.attempts[0].outcome).toBe("pass");
    const verdict = await inDocker("gate", "ridge");
    expect(JSON.stringify(verdict.functions)).toContain("/opt/app/model.py");
  });
});
