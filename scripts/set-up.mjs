// Makes a fresh clone ready, with nothing but Node itself: a sandbox and, with --dev, the packages
// that the tests need. The bundle in dist/ needs none.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const installers = {
  "apt-get": [["update"], ["install", "-y", "bubblewrap"]],
  dnf: [["install", "-y", "bubblewrap"]],
  zypper: [["--non-interactive", "install", "bubblewrap"]],
  pacman: [["-S", "--noconfirm", "bubblewrap"]],
  apk: [["add", "bubblewrap", "bash"]],
};

const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;

function mustRun(command, ...args) {
  if (spawnSync(command, args, { stdio: ["inherit", 2, 2] }).status === 0) return;
  console.error(`Set-up stopped: ${[command, ...args].join(" ")} failed.`);
  process.exit(1);
}

const installed = "node_modules/.package-lock.json";
const isStale =
  !existsSync(installed) || statSync(installed).mtimeMs < statSync("package-lock.json").mtimeMs;
if (process.argv.includes("--dev") && isStale) {
  console.error("Installing dependencies.");
  mustRun("npm", "ci", "--include=dev", "--ignore-scripts", "--loglevel=error");
}

const hasBubblewrap = succeeds("bwrap", "--version");
if (!hasBubblewrap && !succeeds(process.execPath, "dist/cli.js", "doctor")) {
  const manager = Object.keys(installers).find((name) =>
    succeeds("sh", "-c", `command -v ${name}`),
  );
  if (!manager) {
    console.error("No sandbox is usable. Install Docker or, on Linux, bubblewrap, and try again.");
    process.exit(1);
  }
  const sudo = process.getuid() === 0 ? [] : ["sudo"];
  console.error(
    `No sandbox is usable, so bubblewrap will be installed with ${[...sudo, manager].join(" ")}.`,
  );
  for (const args of installers[manager]) mustRun(...sudo, manager, ...args);
}
