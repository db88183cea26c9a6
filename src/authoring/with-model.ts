import { type Ask, connect } from "../agents/model/model.js";
import { startGateway } from "../gateway/gateway.js";
import { sumOf } from "../report/grouping.js";
import type { Host } from "../sandbox/host.js";

/** Lets `work` ask a model, within `ceilings.attemptUsd`, and says what that cost. */
export async function withModel<T>(model: string, host: Host, work: (ask: Ask) => Promise<T>) {
  const usd = host.settings.ceilings.attemptUsd;
  const { settings, progress } = host;
  const gateway = await startGateway({ settings, ceilingUsd: usd, progress });
  const session = gateway.open({ models: [model], usd });
  const ask = connect(session, AbortSignal.timeout(1_800_000)).asker(model, { api: "chat" });
  const value = await work(ask).finally(() => gateway.close());
  return { value, usd: sumOf(session.calls, ({ costUsd }) => costUsd) };
}
