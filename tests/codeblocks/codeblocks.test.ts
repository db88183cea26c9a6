import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";
import { resourcesSchema } from "../../src/catalog/environment.js";
import { seededRandom } from "../../src/catalog/random.js";
import { settingsSchema } from "../../src/catalog/settings.js";
import { withHost } from "../../src/sandbox/host.js";
import { withSandbox } from "../../src/sandbox/sandbox.js";
import { rig } from "../gateway/rig.js";
import type { Script } from "../support/scripted-model.js";

const files = readdirSync("codeblocks").filter((name) => name.endsWith(".py"));
const random = seededRandom("codeblocks");

/** Echoes, or plays the text world at random. */
const script: Script = ({ api, body }) => {
  if (api === "embeddings")
    return {
      embeddings: [
        [1, 0],
        [0, 1],
      ],
    };
  const prompt: string = body.messages[0].content;
  const valid = prompt.split("Valid: ")[1]?.split("; ");
  if (!valid) return prompt.replace("echo ", "");
  const useful = valid.find((action) => !action.startsWith("go "));
  return `Thought: Try it\n**Action:** ${useful ?? valid[Math.floor(random() * valid.length)]}.`;
};

it("passes each codeblock's own check in a sandbox, with models behind the gateway", async () => {
  const { session } = await rig(script, { usd: 100 });
  const spec = {
    tree: { folder: resolve("codeblocks"), bytes: 0 },
    limits: resourcesSchema.parse({}),
    mounts: [],
    ports: new Map([[18080, session.port]]),
    env: { OPENAI_BASE_URL: "http://127.0.0.1:18080/v1", OPENAI_API_KEY: session.token },
  };
  const failures: string[] = [];
  await withHost({ settings: settingsSchema.parse({}), root: "." }, async (host) =>
    withSandbox(await host.backend(), spec, async (sandbox) => {
      await sandbox.reset(new Map([["checks.py", readFileSync("tests/codeblocks/checks.py")]]));
      for (const file of files) {
        const { exitCode, output } = await sandbox.exec(
          `python3 -S checks.py ${file.slice(0, -3)}`,
        );
        if (exitCode !== 0) failures.push(`${file}: ${output}`);
      }
    }),
  );
  expect(failures).toEqual([]);
  expect(files.length).toBeGreaterThanOrEqual(10);
  expect(session.calls.length).toBeGreaterThan(4);
});

it("ships every codeblock in the package", async () => {
  const { stdout } = await execa("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"]);
  const packed = JSON.parse(stdout)[0].files.map(({ path }: { path: string }) => path);
  expect(packed).toEqual(expect.arrayContaining(files.map((name) => `codeblocks/${name}`)));
});
