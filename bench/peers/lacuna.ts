import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { type Contender, image, writeFiles } from "./contender.js";

function lacuna(sandbox: string, name: string): Contender {
  return {
    id: `lacuna-${sandbox}`,
    name,
    async prepare(folder) {
      cpSync("tests/fixtures/ridge", join(folder, "tasks/ridge"), { recursive: true });
      const task = readFileSync(join(folder, "tasks/ridge/task.yml"), "utf8");
      writeFiles(folder, {
        // One function is left, so that there is one problem.
        "tasks/ridge/task.yml": task.replace(/.*Ridge.gradient\n/, ""),
        "agents/loop/agent.yml": "kind: loop\nmodel: gpt-4o-mini\n",
      });
      const cli = `${process.env.LACUNA_CLI}`;
      const run = [cli, "run", "--agent", "loop", "--sandbox", sandbox, "--json"];
      return {
        version: (await execa(process.execPath, [cli, "--version"])).stdout,
        command: (attempts) => ({
          file: process.execPath,
          args: [...run, "--attempts", `${attempts}`],
          env: { LACUNA_BASE_IMAGE: image },
        }),
        results: "lacuna-results",
        passed: (stdout) => JSON.parse(stdout).summary.agents[0].counts.passed,
      };
    },
  };
}

export const lacunas = [
  lacuna("docker", "Lacuna, Docker"),
  lacuna("bubblewrap", "Lacuna, bubblewrap"),
];
