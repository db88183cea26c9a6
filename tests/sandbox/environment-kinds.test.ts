import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { sha256 } from "../../src/catalog/digest.js";
import { parseDockerfile } from "../../src/catalog/dockerfile.js";
import { environmentSchema } from "../../src/catalog/environment.js";
import { readRecipe } from "../../src/catalog/environment-files.js";
import { listFolder } from "../../src/catalog/folder.js";
import { settingsSchema } from "../../src/catalog/settings.js";
import { isOfKind, loadTask } from "../../src/catalog/task.js";
import { withBench } from "../../src/kinds/masked/experiment.js";
import { openWorkspace, readSource } from "../../src/kinds/masked/workspace.js";
import { withBuild } from "../../src/sandbox/build-sandbox.js";
import { buildEnvironment } from "../../src/sandbox/environment.js";
import { withHost } from "../../src/sandbox/host.js";
import { ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";

const recipe = (spec: object, files: Record<string, string>) =>
  readRecipe(environmentSchema.parse(spec), listFolder(tempFolder(files)));

describe("environment files", () => {
  it("reads a requirements file as Windows and pip-compile write it", async () => {
    const text =
      "\uFEFF# pins\r\nsix==1.17.0 \\\r\n    --hash=sha256:ab\r\n\r\nattrs==25.1.0  # why\r\n";
    const { pip } = await recipe({ pip: "pins.txt" }, { "pins.txt": text });
    expect(pip).toEqual(["attrs==25.1.0", "six==1.17.0 --hash=sha256:ab"]);
  });

  it.each([
    [{ pip: "r.txt" }, "numpy>=2", /numpy>=2: Pin an exact version/],
    [{ pip: "r.txt" }, "--extra-index-url x", /Remove the option/],
    [{ pip: "six==1.17.0" }, "", /Write a list: \[six==1.17.0\]/],
    [{ conda: "r.txt" }, "name: x", /dependencies: is missing/],
    [{ conda: "r.tx" }, "", /environment.conda: there is no file r.tx. Did you mean r.txt/],
  ])("names the fault in %j: %s", async (spec, text, message) => {
    await expect(recipe(spec, { "r.txt": text })).rejects.toThrow(message);
  });

  it("joins a Dockerfile's lines, and allows copies between its own stages", () => {
    const text =
      "from python:3 as Tools\r\nRUN a \\\r\n# note\r\n  b\r\nFROM tools\nCOPY --from=0 /a /b\nCMD x";
    expect(parseDockerfile(text, "Dockerfile")).toEqual([
      { word: "FROM", image: "python:3", stage: "tools" },
      { word: "OTHER", text: "RUN a   b" },
      { word: "FROM-STAGE", text: "FROM tools" },
      { word: "OTHER", text: "COPY --from=0 /a /b" },
    ]);
  });

  it.each([
    ["COPY --from=other:1 /a /b", "only an earlier stage"],
    ["COPY \\\n --chown=1 --from=other /a /b", "only an earlier stage"],
    ["COPY \u0085--from=other /a /b", "only an earlier stage"],
    ["ADD https://example.org/a /a", "Use COPY"],
    ["RUN --network=host true", "Remove the flag"],
    ["FROM $BASE", "no flag or variable"],
    ["ONBUILD RUN true", "not supported"],
  ])("refuses the Dockerfile line %j", (line, remedy) => {
    const read = () => parseDockerfile(`FROM python:3\n${line}`, "Dockerfile");
    expect(read).toThrow(new RegExp(`^Dockerfile: line 2: .*${remedy}`));
  });
});

describe("builds", () => {
  const options = { settings: settingsSchema.parse({}), root: ".", sandbox: "bubblewrap" };
  const build = (spec: object, files = {}) =>
    withHost(options, (host) =>
      buildEnvironment(environmentSchema.parse(spec), "/env", host, {
        entries: listFolder(tempFolder(files)),
      }),
    );

  it("says that an image needs Docker", async () => {
    await expect(build({ image: "python:3" })).rejects.toThrow(/environment.image: needs Docker/);
  });

  it("says how to get micromamba", async () => {
    vi.stubEnv("LACUNA_MICROMAMBA", join(tempFolder(), "absent"));
    const files = { "env.yml": "dependencies: [python]" };
    await expect(build({ conda: "env.yml" }, files)).rejects.toThrow(/micromamba-releases/);
  });

  it("stops a build at the ceiling on disk, and keeps nothing of it", async () => {
    const cache = tempFolder();
    vi.stubEnv("LACUNA_CACHE", cache);
    const settings = settingsSchema.parse({ ceilings: { disk: "4M" } });
    const endless = "while true; do head -c 1M /dev/zero >> /env/big; sleep 0.05; done";
    const building = withHost({ ...options, settings }, (host) =>
      host.snapshots.get("test", 1, (target) => {
        const mounts = [{ host: target, at: "/env", writable: true }];
        return withBuild(host, { key: "environment", target, mounts }, (it) =>
          it.step(endless, ""),
        );
      }),
    );
    await expect(building).rejects.toThrow("environment: takes more disk than 4M, ceilings.disk");
    const left = readdirSync(join(cache, "v1"), { recursive: true });
    expect(left.sort()).toEqual([".removing", ".tally", ".users"]);
  });
});

describe("data", () => {
  async function inTask(data: object[], command: string, files = {}, egress: string[] = []) {
    const yaml = `${ridgeFile("task.yml")}\ndata: ${JSON.stringify(data)}`;
    const root = ridgeProject({ "tasks/ridge/task.yml": yaml, ...files });
    const settings = settingsSchema.parse({ egress });
    const task = await loadTask(join(root, "tasks/ridge"), settings);
    if (!isOfKind(task, "masked")) throw new Error("The fixture is masked.");
    return withHost({ settings, root }, async (host) => {
      const workspace = await openWorkspace(await readSource(task, host), host);
      return withBench(workspace, async (_, sandbox) => {
        await sandbox.reset();
        return (await sandbox.exec(command)).output;
      });
    });
  }

  it("shows a placed file, and an archive's content, read-only in the source", async () => {
    const archive = zipSync({ "a/b.txt": strToU8("packed") });
    const data = [
      { path: "sets/ratings.dat", sha256: sha256("placed") },
      { path: "images", file: "images.zip", sha256: sha256(archive), unpack: true },
    ];
    const files = { "data/ratings.dat": "placed", "data/images.zip": archive };
    const command = "cat sets/ratings.dat images/a/b.txt; echo x > sets/ratings.dat";
    expect(await inTask(data, command, files)).toMatch(/^placedpacked.*Read-only file system/);
  });

  it("says where a missing file goes, and does not tell a wrong file's hash", async () => {
    const data = [{ path: "r.dat", sha256: sha256("wanted"), about: "Ask its authors." }];
    await expect(inTask(data, "")).rejects.toThrow(/data\[0\]: .*data\/r.dat is missing.*authors/);
    const error = await inTask(data, "", { "data/r.dat": "other" }).catch((it) => it);
    expect(error.message).toContain("has another SHA-256");
    expect(error.message).not.toContain(sha256("other"));
  });

  it("downloads once, only from an allowed host, and only what has the hash", async () => {
    let requests = 0;
    const server = createServer(({ url }, reply) => {
      if (url === "/moved") return reply.writeHead(302, { location: "/file" }).end();
      requests++;
      return reply.end("served");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const file = { path: "d.txt", url: `http://${address}/moved`, sha256: sha256("served") };
    await expect(inTask([file], "")).rejects.toThrow("is not an allowed host");
    expect(await inTask([file], "cat d.txt", {}, [address])).toBe("served");
    expect(await inTask([file], "cat d.txt", {}, [address])).toBe("served");
    expect(requests).toBe(1);
    const wrong = inTask([{ ...file, sha256: sha256("x") }], "", {}, [address]);
    await expect(wrong).rejects.toThrow(`has the SHA-256 ${sha256("served")}`);
  });
});
