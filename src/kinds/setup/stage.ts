import { lstatSync } from "node:fs";
import { join } from "node:path";
import { openAgentNetwork } from "../../sandbox/agent-network.js";
import { guestPaths, type Mount } from "../../sandbox/backend.js";
import { blamingIndex, lastLines } from "../../sandbox/build-sandbox.js";
import { bytesIn, withinDisk } from "../../sandbox/disk-watch.js";
import { Kernel, type KernelState } from "../../sandbox/kernel/kernel.js";
import { kernelPaths } from "../../sandbox/kernel/tools.js";
import { type Sandbox, type SandboxSpec, withSandbox } from "../../sandbox/sandbox.js";
import { BrokenTask, type Stage } from "../kind.js";
import { Notebook, type Observed } from "../notebook/notebook.js";
import { stepsOf, stepText } from "../notebook/script.js";
import makeVenv from "./make-venv.sh?raw";
import { buildsState, mayFail, splitCells } from "./problems.js";
import { venv, type Workbench } from "./workbench.js";

/** Where a problem starts: what its pre-executed cells left behind. */
export interface Start {
  /** Copies of the workspace and the home folder. */
  mount: Mount;
  kernel: KernelState;
  history: Observed[];
}

/** Where a sandbox sees the files that it started from. */
export const startFolder = "/lacuna/start";

const kept = [guestPaths.workspace, "/tmp"];
const blank: KernelState = { cwd: guestPaths.workspace, env: {}, cells: [] };

function notebookIn(sandbox: Sandbox, { environment }: Workbench, state: KernelState): Notebook {
  const python = { cells: `${venv}/bin/python`, bridge: `${environment.bin}/python` };
  return new Notebook(sandbox, new Kernel(sandbox, python, state));
}

async function must(sandbox: Sandbox, command: string, purpose: string, env = {}): Promise<void> {
  const { exitCode, output } = await sandbox.exec(command, { env, cwd: "/" });
  if (exitCode !== 0) throw new BrokenTask(`Cannot ${purpose}:\n${lastLines(output)}`);
}

async function withNetwork(spec: SandboxSpec, { host }: Workbench) {
  const { mounts, ports, env, ...network } = await openAgentNetwork(host);
  const all = [...spec.mounts, ...mounts];
  return { ...network, sandbox: { ...spec, ports, mounts: all, env: { ...spec.env, ...env } } };
}

/** Runs a problem's pre-executed cells, once. Throws `BrokenTask` if one fails. */
export async function startOf(bench: Workbench, masked: string[], salt?: string): Promise<Start> {
  const { task, host, environment, sandbox } = bench;
  const { given } = splitCells(task.spec, masked);
  const inputs = [task.hash, given, environment.key, sandbox.env, host.settings.agentEgress];
  const { folder, facts } = await host.snapshots.get("start", [inputs, makeVenv, salt], (target) =>
    host.withCores(task.spec.resources.cpus, () =>
      blamingIndex(host, () => runGiven(bench, masked, target)),
    ),
  );
  return { ...facts, mount: { host: folder, at: startFolder } };
}

async function runGiven(bench: Workbench, masked: string[], target: string) {
  const { task, host } = bench;
  const { given } = splitCells(task.spec, masked);
  const mounts = [...bench.sandbox.mounts, { host: target, at: startFolder, writable: true }];
  const backend = await host.backend();
  const network = await withNetwork({ ...bench.sandbox, mounts }, bench);
  const disk = {
    key: task.file,
    limit: host.settings.ceilings.disk,
    measure: () => bytesIn(target),
  };
  return withinDisk(disk, (full) =>
    withSandbox(backend, network.sandbox, async (sandbox) => {
      await sandbox.reset();
      await must(sandbox, makeVenv, "make an environment", { INSTALLER: kernelPaths.installer });
      const notebook = notebookIn(sandbox, bench, blank);
      const signal = AbortSignal.any([full, sandbox.deadline(task.spec.resources.time)]);
      const history: Observed[] = [];
      const cells: KernelState["cells"] = [];
      for (const [index, step] of stepsOf(given).entries()) {
        const [cell, started] = [given[index], performance.now()];
        if (cell && buildsState(cell) && !cell.mayFail)
          cells.push({ code: cell.run, cwd: notebook.kernel.state.cwd });
        const { output, exitCode, stopped } = await notebook.perform(step, signal);
        const action = stepText(step);
        if (stopped || (exitCode !== 0 && !mayFail(cell))) {
          const why = stopped ? `It passed the limit on ${stopped}.` : lastLines(output);
          throw new BrokenTask(`The pre-executed cell "${action.slice(0, 80)}" failed: ${why}`);
        }
        history.push({
          action,
          observation: output,
          seconds: (performance.now() - started) / 1000,
        });
      }
      // This ends every process, so that no file changes while it is copied.
      await sandbox.changes();
      await must(sandbox, `command -p cp -a ${kept.join(" ")} ${startFolder}`, "keep the files");
      return { kernel: { ...notebook.kernel.state, cells }, history };
    }),
  ).finally(network.close);
}

/** The means to put one sandbox, an agent's or a replay's, where a problem starts. */
export async function openStage(bench: Workbench, start: Start): Promise<Stage> {
  const { PATH: path = bench.sandbox.path, ...env } = start.kernel.env;
  const base = bench.sandbox;
  const folder = join(start.mount.host, guestPaths.workspace);
  // A cell could have made it a link to one of the host's folders.
  if (!lstatSync(folder).isDirectory()) throw new BrokenTask("A cell replaced the kept workspace.");
  const tree = { folder, bytes: base.tree?.bytes ?? 0 };
  const mounts = [...base.mounts, start.mount];
  const spec = { ...base, tree, mounts, path, env: { ...base.env, ...env } };
  const copyHome = `command -p find ${startFolder}/tmp -mindepth 1 -maxdepth 1 -exec cp -a -t /tmp {} +`;
  return {
    ...(await withNetwork(spec, bench)),
    async restore(sandbox) {
      await must(sandbox, copyHome, "restore the files");
      return notebookIn(sandbox, bench, start.kernel);
    },
  };
}
