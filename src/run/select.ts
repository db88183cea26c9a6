import { byAgreement } from "../agents/verifiers/agreement.js";
import { type Candidate, type Choice, candidatesOf } from "../agents/verifiers/candidates.js";
import { type Agent, judgeModelOf } from "../catalog/agent.js";
import type { Gateway } from "../gateway/session.js";
import type { PreparedTask, Preview } from "../kinds/kind.js";
import type { PlannedSelection } from "./selections.js";
import type { Store } from "./store.js";
import { Fault } from "./work.js";

/** All that one choice is made with. */
export interface Choosing {
  planned: PlannedSelection;
  agent: Agent;
  task: PreparedTask;
  gateway: Gateway | null;
  store: Store;
  replay?: Store;
}

/** Makes and saves one choice. It reads the attempts' submissions, and never their records. */
export async function select(choosing: Choosing): Promise<void> {
  const { planned, task, store } = choosing;
  const { key, verifier, candidates: keys } = planned;
  const preview = task.preview?.(planned.masked);
  if (!preview) throw new Error("Verifiers cannot choose among attempts at this kind of task.");
  const attempts = [];
  for (const key of keys)
    attempts.push({ key, submission: (await store.work(key))?.submission ?? null });
  const candidates = candidatesOf(attempts, preview);
  const choice = await (verifier === "judge"
    ? judge(candidates, preview, choosing)
    : byAgreement(candidates, preview));
  const costUsd = store.ledger.spend(key).usd;
  await store.saveSelection(key, { format: 1, verifier, candidates: keys, ...choice, costUsd });
}

async function judge(
  candidates: Candidate[],
  preview: Preview,
  choosing: Choosing,
): Promise<Choice> {
  const { planned, agent, gateway, store, replay } = choosing;
  const [spec, model] = [agent.spec.verifiers?.judge, judgeModelOf(agent)];
  if (!spec || !model || !gateway) throw new Error(`${agent.name} has no judge.`);
  const halted = gateway.halted();
  if (halted) throw new Fault(halted);
  const [{ connect }, { byJudge }] = await Promise.all([
    import("../agents/model/model.js"),
    import("../agents/verifiers/judge.js"),
  ]);
  const session = gateway.open({
    models: [model],
    usd: spec.usd,
    replay: replay && { calls: replay.calls(planned.key, "selection"), onMiss: "next" },
    ...store.startLog(planned.key, "selection"),
  });
  const deadline = AbortSignal.timeout(agent.spec.limits.time * 1000);
  const ask = connect(session, deadline).asker(model, spec);
  const choice = await byJudge(candidates, preview, ask, spec).finally(session.close);
  const fault = session.fault();
  if (fault) throw new Fault(fault);
  if (deadline.aborted) throw new Error("The judge did not answer in time.");
  return choice;
}
