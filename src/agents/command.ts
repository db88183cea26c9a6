import type { CommandSpec } from "../catalog/agent-spec.js";
import { inFile } from "../catalog/input-error.js";
import { stepsFromCalls } from "../gateway/call-steps.js";
import { gatewayPort } from "../gateway/session.js";
import { taskFiles } from "../kinds/kind.js";
import { signature } from "../report/signature.js";
import { buildEnvironment } from "../sandbox/environment.js";
import { failureOf } from "../sandbox/failure.js";
import type { AgentKind } from "./agent-kind.js";
import { firstRunIn } from "./first-run.js";

/** Any program, run once in the sandbox. Its trajectory is rebuilt from the gateway's record. */
export const command: AgentKind<CommandSpec> = {
  runsInside: true,

  async equip({ spec, hash, entries, file }, host) {
    const folder = { host: await host.snapshots.tree(hash, entries), at: "/agent" };
    const { environment } = spec;
    if (!environment) return { mounts: [folder] };
    const inImage = async (image?: string) => {
      const building = buildEnvironment(environment, "/agent-env", host, { entries, image });
      const { mount, bin } = await inFile(file, building);
      return { mounts: [folder, mount], bin };
    };
    return { ...(await inImage()), inImage };
  },

  async work({ spec }, { sandbox, problem, session, deadline, steps }) {
    const gateway = `http://127.0.0.1:${gatewayPort}`;
    const key = session?.token ?? "no-model-declared";
    const env = {
      LACUNA_PROMPT: taskFiles.prompt,
      LACUNA_ANSWER: taskFiles.answer,
      LACUNA_REPLAY: taskFiles.replay,
      LACUNA_MODEL: spec.model ?? "",
      OPENAI_BASE_URL: `${gateway}/v1`,
      OPENAI_API_KEY: key,
      ANTHROPIC_BASE_URL: gateway,
      ANTHROPIC_API_KEY: key,
    };
    steps.push({ source: "user", message: problem.prompt });
    const result = await sandbox
      .exec(spec.run, { env, signal: deadline })
      .finally(() => steps.push(...stepsFromCalls(session?.calls ?? [])));
    steps.push({
      source: "system",
      message: `The agent's command exited with code ${result.exitCode}.`,
      observation: { results: [{ content: result.output }] },
    });
    const failure = failureOf(result, "The agent");
    const stop = failure?.kind === "crash" ? signature("agent_crash", failure.evidence) : failure;
    return { stop, firstRun: firstRunIn(steps, problem) };
  },
};
