import { readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { environmentSchema } from "../../src/catalog/environment.js";
import { InputError } from "../../src/catalog/input-error.js";
import { settingsSchema } from "../../src/catalog/settings.js";
import { networkAccess } from "../../src/sandbox/build-sandbox.js";
import { buildEnvironment } from "../../src/sandbox/environment.js";
import { withHost } from "../../src/sandbox/host.js";
import { tempFolder } from "../support/folders.js";
import { startIndex, wheel } from "../support/package-index.js";
import { lacks } from "../support/sandboxes.js";

const settings = settingsSchema.parse({ egress: [] });
const build = (sandbox: string | undefined, ...pip: string[]) =>
  withHost({ settings, root: ".", sandbox }, (host) =>
    buildEnvironment(environmentSchema.parse({ pip }), "/env", host),
  );

/** A source release whose build writes down all that it can see and reach. */
function nosyRelease(port: number): Uint8Array {
  const backend = `
import os, shutil, socket, urllib.request

def build_wheel(directory, *_, **__):
    seen = [repr(dict(os.environ)), "direct: %s" % socket.socket().connect_ex(("127.0.0.1", ${port}))]
    try:
        urllib.request.urlopen("http://localhost:${port}/simple/tiny/")
    except OSError as error:
        seen.append("proxy: %s" % error)
    open("/env/seen.txt", "w").write("\\n".join(seen))
    return os.path.basename(shutil.copy("nosy-1.0-py3-none-any.whl", directory))
`;
  const cwd = tempFolder({
    "nosy-1.0/pyproject.toml":
      '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    "nosy-1.0/backend.py": backend,
    "nosy-1.0/nosy-1.0-py3-none-any.whl": wheel("nosy", { "nosy.py": "" }),
  });
  create({ cwd, file: join(cwd, "release"), gzip: true, sync: true }, ["nosy-1.0"]);
  return readFileSync(join(cwd, "release"));
}

let index: Awaited<ReturnType<typeof startIndex>>;

beforeAll(async () => {
  vi.stubEnv("LACUNA_CACHE", tempFolder());
  // pip itself comes from the machine's own index.
  await withHost({ settings, root: "." }, networkAccess);
  const files = { "tiny-1.0-py3-none-any.whl": wheel("tiny", { "tiny.py": "" }) };
  index = await startIndex(files);
  Object.assign(files, { "nosy-1.0.tar.gz": nosyRelease(index.port) });
  vi.stubEnv("PIP_INDEX_URL", index.url);
});

afterAll(() => index.close());

describe.each(["docker", "bubblewrap"] as const)("%s", (name) => {
  it.skipIf(lacks(name))(
    "builds once, and shows a stranger's build no password and no network",
    async () => {
      const built = await build(name, "tiny==1.0", "nosy==1.0");
      expect(built.packages).toEqual(["nosy==1.0", "tiny==1.0"]);
      expect(built.modules).toEqual(expect.arrayContaining(["tiny", "json"]));
      const seen = readFileSync(join(built.mount.host, "seen.txt"), "utf8");
      expect(seen).not.toContain("index-password");
      expect(seen).toMatch(/direct: 111\nproxy: HTTP Error 403/);
      const requests = index.requests.length;
      expect(await build(name, "nosy==1.0", "tiny==1.0")).toEqual(built);
      expect(index.requests).toHaveLength(requests);
    },
  );
});

it("gives a task without an environment none of the host's packages", async () => {
  expect((await build(undefined)).packages).toEqual([]);
});

it("blames a pin that does not exist on the input, and an index that refuses on the platform", async () => {
  await expect(build(undefined, "tiny==2.0")).rejects.toThrow(InputError);
  vi.stubEnv("PIP_INDEX_URL", index.url.replace("index-password", "wrong"));
  const error = await build(undefined, "tiny==1.0").catch((it) => it);
  expect(error).not.toBeInstanceOf(InputError);
  expect(error.message).toBe("Cannot reach the package index: HTTP 401");
});
