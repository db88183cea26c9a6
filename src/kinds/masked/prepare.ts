import type { MaskedSpec } from "../../catalog/masked-task.js";
import type { Task } from "../../catalog/task.js";
import type { Host } from "../../sandbox/host.js";
import { collect } from "../collect-python.js";
import { CopyingCheck } from "../copies/copying.js";
import type { PreparedTask } from "../kind.js";
import { listedBodies } from "./gate/places.js";
import { Grader } from "./grader.js";
import { pose } from "./pose.js";
import { preview } from "./preview.js";
import { checkGoldFits } from "./reference.js";
import { openWorkspace, readSource } from "./workspace.js";

/** Fetches a masked task's source and builds its environment. */
export async function prepare(
  task: Task<MaskedSpec>,
  host: Host,
  freshSeed: number,
): Promise<PreparedTask> {
  checkGoldFits(task);
  const workspace = await openWorkspace(await readSource(task, host), host);
  const grader = new Grader(workspace, freshSeed);
  const copying = new CopyingCheck(() => listedBodies(workspace), host.snapshots);
  return {
    sandbox: workspace.sandbox,
    machine: workspace.machine,
    preview: (masked) => preview(workspace, grader, masked, freshSeed),
    verify: async (masked) => void (await grader.references(masked)),
    withGraderReady: (work) => workspace.spare.during(work),
    pose: (masked, options) => pose(workspace, masked, options),
    collect: (sandbox, posed) => collect(workspace, sandbox, posed),
    grade: (masked, submission) => grader.grade(masked, submission),
    flags: (masked, submission, provenance) =>
      copying.flags(masked, grader.graft(masked, submission), provenance),
  };
}
