import { type Contender, image, writeFiles } from "./contender.js";
import script from "./inspect_eval.py?raw";
import { installPeer } from "./install.js";

/** The service that Inspect writes when it is given none, but for the image. */
const service = {
  image,
  "x-local": true,
  command: "tail -f /dev/null",
  init: true,
  network_mode: "none",
  stop_grace_period: "1s",
};

export const inspect: Contender = {
  id: "inspect",
  name: "Inspect AI",
  async prepare(folder) {
    const { python, version } = await installPeer("INSPECT_PYTHON", "inspect-ai", "openai");
    writeFiles(folder, {
      "inspect_eval.py": script,
      "compose.yaml": JSON.stringify({ services: { default: service } }),
    });
    return {
      version,
      command: (attempts) => ({ file: python, args: ["inspect_eval.py", `${attempts}`] }),
      results: "logs",
      passed: (stdout) => Number(stdout.split("\n").at(-1)),
    };
  },
};
