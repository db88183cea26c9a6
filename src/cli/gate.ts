import { allInputs, InputError } from "../catalog/input-error.js";
import { listNames, locate } from "../catalog/locate.js";
import { loadSettings } from "../catalog/settings.js";
import { loadTask } from "../catalog/task.js";
import type { Verdict } from "../catalog/verdict.js";
import type { GateOptions } from "../kinds/kind.js";
import { kindOf } from "../kinds/kinds.js";
import { publishable, renderGateTerminal } from "../report/gate-report.js";
import { inParallel } from "../run/in-parallel.js";
import { onHost, type SandboxOptions } from "./on-host.js";
import { print } from "./output.js";

// One task's checks fill the cores. A second covers its installs and its last, slowest function.
const tasksAtOnce = 2;

export async function gate(given: string[], options: SandboxOptions & GateOptions): Promise<void> {
  if (options.record && options.static) {
    throw new InputError("--record has to run the task, which --static forbids. Give only one.");
  }
  const root = process.cwd();
  const names = given.length > 0 ? given : listNames("task", root);
  if (names.length === 0) {
    throw new InputError("There is no task under tasks/ here. Name a task or its folder.");
  }
  const settings = await loadSettings(root);
  const load = async (name: string) =>
    loadTask(locate("task", name, root), settings, options.record ? { gold: "ignore" } : {});
  const tasks = await allInputs(names.map(load));

  const verdicts: Verdict[] = [];
  await onHost(settings, options, (host) =>
    inParallel([...tasks.entries()], tasksAtOnce, async ([index, task]) => {
      const verdict = await kindOf(task).gate(task, host, options);
      // In a workflow, what is printed is a log that others can read.
      verdicts[index] = process.env.GITHUB_ACTIONS ? publishable(verdict) : verdict;
    }),
  );
  print(options, given.length === 1 ? verdicts[0] : verdicts, () => renderGateTerminal(verdicts));
  if (verdicts.some(({ accepted }) => !accepted)) process.exitCode = 1;
}
