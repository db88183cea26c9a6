import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Contender, image, writeFiles } from "./contender.js";
import agent from "./harbor_agent.py?raw";
import verifier from "./harbor_test.sh?raw";
import { installPeer } from "./install.js";

/** Harbor reports each command to its makers, and LiteLLM, once imported, fetches prices. */
const noOutsideContact = { HARBOR_TELEMETRY: "0", LITELLM_LOCAL_MODEL_COST_MAP: "True" };

/** Harbor exits with 0 whatever becomes of its trials, so each one's record is read. */
function passedTrials(job: string): number {
  return readdirSync(job)
    .map((trial) => join(job, trial, "result.json"))
    .filter((file) => existsSync(file))
    .map((file) => JSON.parse(readFileSync(file, "utf8")))
    .filter((trial) => !trial.exception_info && trial.verifier_result?.rewards?.reward === 1)
    .length;
}

function harbor(id: string, name: string, settings: object): Contender {
  // No other contender pays for a network. Harbor's own way to go without one adds a container.
  const main = { network_mode: "none", ...settings };
  const run = ["run", "--path", "task", "--agent", "harbor_agent:Loop", "--job-name", "timed"];
  return {
    id,
    name,
    async prepare(folder) {
      const { python, version } = await installPeer("HARBOR_PYTHON", "harbor");
      writeFiles(folder, {
        "harbor_agent.py": agent,
        "task/instruction.md": "Run the commands.\n",
        "task/task.toml": `[environment]\ndocker_image = ${JSON.stringify(image)}\n`,
        "task/environment/docker-compose.yaml": JSON.stringify({ services: { main } }),
        "task/tests/test.sh": verifier,
      });
      return {
        version,
        command: (attempts) => ({
          file: python,
          args: ["-m", "harbor.cli.main", ...run, "--n-attempts", `${attempts}`],
          env: noOutsideContact,
        }),
        results: "jobs",
        passed: () => passedTrials(join(folder, "jobs/timed")),
      };
    },
  };
}

export const harbors = [
  harbor("harbor-default", "Harbor", {}),
  // By default the container ignores SIGTERM, and each trial ends by waiting 10 s for Docker to
  // kill it. A task's author can avoid that with the two settings that Inspect has by default.
  harbor("harbor-tuned", "Harbor, quick stop", { init: true, stop_grace_period: "1s" }),
];
