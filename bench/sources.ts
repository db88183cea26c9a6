// What the size of a task's source adds to an attempt. Every submission is different and correct,
// so each attempt takes two sandboxes and three lay-outs of the workspace.
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { markdownTable } from "markdown-table";

const attempts = 20;
const sandboxes = process.argv.length > 2 ? process.argv.slice(2) : ["bubblewrap", "docker"];
const sources = {
  "3 files": { count: 0, file: () => ["", ""] },
  "1 GB in 8 files": { count: 8, file: (at) => [`data/${at}.bin`, randomBytes(2 ** 27)] },
  "50,000 files, a tenth of them Python": {
    count: 50_000,
    file: (at) => [`lib/p${at % 487}/m${at}.${at % 10 ? "txt" : "py"}`, `v${at} = 1\n`.repeat(40)],
  },
} satisfies Record<string, { count: number; file(at: number): [string, string | Buffer] }>;

const solve = `body="_ = $SRANDOM; return sum((a - b) ** 2 for a, b in zip(predicted, wanted)) / len(wanted)"
sed -i "s|raise NotImplementedError|$body|" model.py`;

const rows = [["Source", "Sandbox", "First run of one", "Each further attempt", "Run again"]];
for (const [name, { count, file }] of Object.entries(sources)) {
  const cwd = mkdtempSync(join(tmpdir(), "lacuna-bench-"));
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  cpSync("tests/fixtures/ridge", join(cwd, "tasks/ridge"), { recursive: true });
  await execa("sed", ["-i", "/Ridge.gradient/d", "tasks/ridge/task.yml"], { cwd });
  write("agents/solver/agent.yml", "kind: command\nrun: bash /agent/solve.sh\n");
  write("agents/solver/solve.sh", solve);
  for (let at = 0; at < count; at++) {
    const [path, content] = file(at);
    write(`tasks/ridge/repo/${path}`, content);
  }
  // The hash of a file is remembered only once the file is two seconds old.
  await sleep(2100);
  for (const sandbox of sandboxes) {
    const time = async (wanted: number) => {
      const options = ["--attempts", `${wanted}`, "--sandbox", sandbox, "--out", sandbox];
      const args = ["run", "--agent", "solver", "--jobs", "1", "--json", ...options];
      const env = { LACUNA_CACHE: join(cwd, `cache-${sandbox}`) };
      const run = await execa("node", [`${process.env.LACUNA_CLI}`, ...args], { cwd, env });
      if (JSON.parse(run.stdout).summary.passAtK[1] !== 1) throw new Error(run.stdout);
      return run.durationMs;
    };
    const [first, oneMore, many] = [await time(1), await time(2), await time(3 + attempts)];
    const each = (many - oneMore) / attempts;
    const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
    const again = await time(3 + attempts);
    rows.push([name, sandbox, seconds(first), `${each.toFixed(0)} ms`, seconds(again)]);
  }
  rmSync(cwd, { recursive: true });
}
console.log(markdownTable(rows));
