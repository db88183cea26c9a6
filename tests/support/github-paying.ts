import type { TestContext } from "vitest";
import { bench, oneAttempt, payingAgent } from "./github-bench.js";
import { openLab } from "./github-lab.js";
import { startScriptedModel } from "./scripted-model.js";

/** A lab whose model costs $1 a call, and a pull request with an agent that calls it. */
export async function payingLab(t: TestContext, ceiling: number, reply = {}) {
  const model = await startScriptedModel(() => ({
    text: "Hello",
    usage: { input: 0, output: 100 },
    ...reply,
  }));
  t.onTestFinished(model.close);
  const settings = `${oneAttempt}ceilings: { evaluationUsd: ${ceiling} }
providers: { own: { url: "${model.url}" } }
prices: { metered: { input: 0, output: 10000 } }`;
  const lab = await openLab(t, { ...bench, "lacuna.yml": settings });
  return { lab, model, pull: lab.openPull(payingAgent()) };
}
