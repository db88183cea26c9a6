import { mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "undici";
import { settingsSchema } from "../src/catalog/settings.js";
import { stepsFromCalls } from "../src/gateway/call-steps.js";
import { startGateway } from "../src/gateway/gateway.js";
import { Store } from "../src/run/store.js";
import { startScriptedModel } from "../tests/support/scripted-model.js";

const rounds = 200;
const provider = await startScriptedModel(() => {
  provider.requests.length = 0;
  return "word ".repeat(100);
});
const gateway = await startGateway({
  settings: settingsSchema.parse({}),
  env: { OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: "sk-benchmark-key" },
  ceilingUsd: 1000,
});
const dispatcher = new Agent();
// On the checkout's disk, since a temporary folder may be in memory.
const store = new Store(mkdtempSync(".build/gateway-"));

async function timeCall(url: string, token: string, body: string): Promise<number> {
  const start = performance.now();
  const headers = { authorization: `Bearer ${token}` };
  const options = { method: "POST" as const, headers, body, dispatcher };
  const response = await request(`${url}/chat/completions`, options);
  const text = await response.body.text();
  if (response.statusCode !== 200) throw new Error(text);
  return performance.now() - start;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

console.log(`Time that the gateway adds to a call: medians of ${rounds}, on loopback.`);
for (const turns of [1, 20, 200]) {
  for (const stream of [false, true]) {
    const session = gateway.open({ models: ["gpt-4o"], usd: 100, ...store.startLog("timed") });
    const messages = Array.from({ length: turns }, (_, turn) => ({
      role: turn % 2 ? "assistant" : "user",
      content: `line ${turn} of some output\n`.repeat(80),
    }));
    const body = JSON.stringify({ model: "gpt-4o", messages, stream });
    const direct: number[] = [];
    const through: number[] = [];
    for (let round = 0; round < rounds; round++) {
      direct.push(await timeCall(provider.url, "none", body));
      through.push(await timeCall(`http://127.0.0.1:${session.port}/v1`, session.token, body));
    }
    await session.close();
    const start = performance.now();
    stepsFromCalls(session.calls);
    const stepsMs = performance.now() - start;
    const added = (median(through) - median(direct)).toFixed(2);
    const label = `${Math.round(body.length / 1000)} kB, ${stream ? "streamed" : "whole"}`;
    console.log(
      `${label.padEnd(18)} +${added} ms   (all steps rebuilt in ${stepsMs.toFixed(0)} ms)`,
    );
  }
}
await Promise.all([gateway.close(), provider.close(), dispatcher.close()]);
rmSync(store.folder, { recursive: true });
