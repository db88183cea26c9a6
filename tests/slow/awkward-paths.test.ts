import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lacuna } from "../support/cli.js";
import { ridgeFile, tempFolder, writeFiles } from "../support/folders.js";
import { lacks } from "../support/sandboxes.js";

const awkward = `é e\u0301, a:b "c" 'd' $e %41 #f=g\\h`;
const task = "crête, 1: a";
const code = "src é, a/modèle.py";

for (const sandbox of ["bubblewrap", "docker"] as const) {
  it.skipIf(lacks(sandbox))(
    `a task goes from gate to site in any folders: ${sandbox}`,
    async () => {
      const [root, out, site, cache, scratch] = ["project", "out", "site", "cache", "tmp"].map(
        (it) => join(tempFolder(), `${it} ${awkward}`),
      );
      writeFiles(join(root, "tasks", task), {
        "task.yml": JSON.stringify({
          kind: "masked",
          title: "Crête",
          source: { path: "dépôt 1" },
          paper: "l'article.md",
          functions: [`${code}::mean_squared_error`],
          experiments: [
            {
              id: "main",
              run: 'cd "src é, a" && python3 train.py $SEED',
              results: "src é, a/é.json",
            },
          ],
        }),
        // A tree of this size is mounted as an overlay, whose options are separated by commas.
        "dépôt 1/données, 1:2.bin": new Uint8Array(2 ** 22).fill(255),
        "l'article.md": ridgeFile("paper.md"),
        [`dépôt 1/${code}`]: ridgeFile("repo/model.py"),
        "dépôt 1/src é, a/train.py": ridgeFile("repo/train.py")
          .replace("from model", "from modèle")
          .replace("results.json", "é.json"),
      });
      writeFiles(root, {
        "agents/agént, 1: a/agent.yml": "kind: command\nrun: ls /agent/agent.yml",
      });
      mkdirSync(scratch);
      const json = async (...args: string[]) => {
        const env = { LACUNA_SANDBOX: sandbox, LACUNA_CACHE: cache, TMPDIR: scratch };
        const result = await lacuna(root, args, env);
        expect(result.exitCode, result.stderr).toBe(0);
        return result.json;
      };

      expect(await json("gate", task, "--record")).toMatchObject({ accepted: true });
      const ran = await json("run", "--agent", "gold", "agént, 1: a", "--attempts=1", "--out", out);
      expect(ran.attempts).toMatchObject([
        { task, agent: "gold", outcome: "pass" },
        { task, agent: "agént, 1: a", signature: { kind: "unimplemented" } },
      ]);
      expect((await json("report", out)).attempts).toEqual(ran.attempts);
      await json("site", out, "--out", site);
      expect(readFileSync(join(site, "attempts.csv"), "utf8")).toContain(`"${task}"`);
    },
  );
}
