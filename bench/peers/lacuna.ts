import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { type Contender, image, writeFiles } from "./contender.js";

// The peers score with one look at a file. Lacuna's grader does as much, or runs a real experiment.
const oneLook = `>-\n      ! grep -q NotImplementedError model.py && echo '{"done": 1}' > results.json`;

function lacuna(sandbox: string, name: string, experiment?: "experiment"): Contender {
  return {
    id: ["lacuna", sandbox, experiment].filter(Boolean).join("-"),
    name,
    async prepare(folder) {
      cpSync("tests/fixtures/ridge", join(folder, "tasks/ridge"), { recursive: true });
      const ridge = readFileSync(join(folder, "tasks/ridge/task.yml"), "utf8");
      const task = experiment ? ridge : ridge.replace(/python3 train.py.*/, oneLook);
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

export const lacunasWithExperiment = [
  lacuna("docker", "Lacuna, Docker, with an experiment", "experiment"),
  lacuna("bubblewrap", "Lacuna, bubblewrap, with an experiment", "experiment"),
];
