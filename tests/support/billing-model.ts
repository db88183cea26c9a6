import { call, finish, modelFor, solved, together, toolResults } from "../agents/rig.js";
import { ridgeProject } from "./folders.js";
import type { ScriptedReply } from "./scripted-model.js";

/** Every reply is as long as it may be, so a call's reservation is exactly its price. */
export const usdPerCall = 0.001;
const tokens = 100;

const write = (content: string) => call("write_file", { path: "model.py", content });
const wrong = solved.replace(/(def mean_squared_error[\s\S]*?return )/, "$12 * ");

/** May hold a reply back, or give trouble to lay over it. `isLast` ends an attempt. */
export type Meddler = (isLast: boolean) => Promise<ScriptedReply | undefined>;

/**
 * A project whose loop agent `a` solves one of two problems, in three calls each, and a provider
 * that bills every request which it does not refuse.
 */
export async function billingProject(meddle: Meddler = async () => undefined) {
  let billed = 0;
  const model = await modelFor(async (request) => {
    const step = toolResults(request).length;
    const fails = JSON.stringify(request.body.messages).includes("::mean_squared_error");
    const look = call("shell", { command: "ls" });
    const reply = [look, write(fails ? wrong : solved), together(look, finish)][step];
    billed++;
    const trouble = await meddle(step === 2);
    if (trouble?.status) billed--;
    return { ...reply, usage: { input: 10, output: tokens }, ...trouble };
  });
  const root = ridgeProject({
    "agents/a/agent.yml": `kind: loop\nmodel: metered\nmaxOutputTokens: ${tokens}\n`,
    "lacuna.yml": JSON.stringify({
      providers: { own: { url: model.url } },
      prices: { metered: { input: 0, output: (usdPerCall / tokens) * 1e6 } },
    }),
  });
  return { root, billedUsd: () => billed * usdPerCall };
}
