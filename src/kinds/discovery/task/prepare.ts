import type { DiscoverySpec } from "../../../catalog/discovery-task.js";
import type { Signature } from "../../../catalog/signature.js";
import type { Task } from "../../../catalog/task.js";
import { signature } from "../../../report/signature.js";
import type { Host } from "../../../sandbox/host.js";
import { collect } from "../../collect-python.js";
import { CopyingCheck } from "../../copies/copying.js";
import type { PreparedTask } from "../../kind.js";
import { Grader } from "./grader.js";
import { openBench, readMaterials, treatmentBodies } from "./materials.js";
import { pose, stubsFor } from "./pose.js";

/** Reads a discovery task's files and builds its environment. */
export async function prepare(
  task: Task<DiscoverySpec>,
  host: Host,
  freshSeed: number,
): Promise<PreparedTask> {
  const { plan } = task.spec;
  const bench = await openBench(await readMaterials(task), host);
  const grader = new Grader(bench, freshSeed);
  const treatments = treatmentBodies(bench.reference, plan);
  const copying = new CopyingCheck(() => treatments, host.snapshots);
  const source = { entries: bench.entries, originals: stubsFor(plan) };
  return {
    sandbox: bench.sandbox,
    machine: bench.machine,
    verify: async () => void (await grader.expected()),
    withGraderReady: (work) => bench.spare.during(work),
    pose: (masked) => pose(bench, masked),
    collect: (sandbox, posed) => collect(source, sandbox, posed),
    grade: (_, submission) => grader.grade(submission),
    explain,
    flags(_, { files }, provenance) {
      const bodies = treatmentBodies(new Map(Object.entries(files)), plan);
      const written = { ok: true, bodies, unimplemented: [] } as const;
      return copying.flags([...treatments.keys()], written, provenance);
    },
  };
}

/** An agent that wrote code, and ran out of steps before it worked, has exhausted its debug loop. */
function explain(stop: Signature | null, graded: Signature | null): Signature | null {
  if (stop?.kind !== "step_limit" || !graded || graded.kind === "unimplemented") return null;
  return signature("debug_exhausted", `No steps left. Last failure: ${graded.evidence}`);
}
