import { execa } from "execa";
import { cacheFolder, cacheRoot } from "../catalog/cache-folder.js";
import { environmentSchema } from "../catalog/environment.js";
import { messageOf } from "../catalog/input-error.js";
import { loadSettings } from "../catalog/settings.js";
import { keyVariables } from "../gateway/models.js";
import { hostIndexSettings } from "../gateway/package-index-settings.js";
import { byteSize } from "../report/wording.js";
import { backends } from "../sandbox/backends.js";
import { cacheLimit } from "../sandbox/cache/limit.js";
import { bytesOf, survey } from "../sandbox/cache/survey.js";
import { buildEnvironment } from "../sandbox/environment.js";
import { findMicromamba } from "../sandbox/environment-conda.js";
import { examineGpus } from "../sandbox/gpu-examine.js";
import { withHost } from "../sandbox/host.js";

export interface Check {
  name: string;
  ok: boolean;
  /** What was found or, if something is missing, how to get it. */
  detail: string;
}

/** Tries each thing that Lacuna can use. One working sandbox is all that it cannot do without. */
export async function examineMachine(root: string): Promise<{ ready: boolean; checks: Check[] }> {
  const settings = await loadSettings(root);
  const sandboxes = await Promise.all(
    Object.keys(backends).map((sandbox) =>
      check(sandbox, async () => {
        const { python } = await withHost({ settings, root, sandbox }, (host) =>
          buildEnvironment(environmentSchema.parse({}), "/env", host),
        );
        return `runs Python ${python}`;
      }),
    ),
  );
  const working = sandboxes.filter(({ ok }) => ok).map(({ name }) => name);
  const others = await Promise.all([
    check("cache", async () => {
      const entries = await survey(cacheRoot());
      const [used, limit] = [bytesOf(entries), cacheLimit(cacheRoot())].map(byteSize);
      return `${cacheFolder()} holds ${used}, of at most ${limit}`;
    }),
    check("package index", async () => `${(await hostIndexSettings()).url.host}, as set for pip`),
    check("gpu", () => examineGpus(working)),
    check("conda", async () => {
      const { program, hosts } = await findMicromamba();
      return `${program}, with channels at ${hosts.join(", ")}`;
    }),
    check("git", async () => {
      const { failed, stdout } = await execa("git", ["--version"], { reject: false });
      if (failed) throw new Error("Only tasks with a git source need it. Install git.");
      return stdout;
    }),
    check("model key", async () => {
      const names = keyVariables(settings);
      const set = names.filter((name) => process.env[name]);
      if (set.length > 0) return `${set.join(", ")} is set`;
      throw new Error(`Only agents that call a model need one. Set ${names.join(" or ")}.`);
    }),
  ]);
  return { ready: working.length > 0, checks: [...sandboxes, ...others] };
}

function check(name: string, probe: () => Promise<string>): Promise<Check> {
  return probe().then(
    (detail) => ({ name, ok: true, detail }),
    (error) => ({
      name,
      ok: false,
      detail: messageOf(error).replace("No sandbox is usable.\n", ""),
    }),
  );
}
