import { setTimeout as sleep } from "node:timers/promises";
import type { Signature } from "../catalog/signature.js";
import { classifyFailure } from "../report/classify-failure.js";
import { signature } from "../report/signature.js";
import type { Backend } from "./backend.js";
import { SandboxLost } from "./channel.js";
import type { ExecResult } from "./sandbox.js";

const limitKinds = {
  time: "timeout",
  memory: "out_of_memory",
  processes: "resource_limit",
} as const;

const restartMs = 60_000;
const downSince = new WeakMap<Backend, number>();

/** Why a command failed, or null if it did not. `subject` names it in the evidence. */
export function failureOf(result: ExecResult, subject: string): Signature | null {
  const { stopped, exitCode, output } = result;
  if (stopped) return signature(limitKinds[stopped], `${subject} passed the limit on ${stopped}`);
  if (exitCode === 0) return null;
  return classifyFailure(output) ?? signature("crash", `${subject} exited with code ${exitCode}`);
}

/**
 * A sandbox that dies while its back end runs on was killed from inside, which is a failure.
 * Anything else is the platform's fault, and is thrown on.
 */
export async function blameLoss(error: unknown, backend: Backend): Promise<Signature> {
  if (!(error instanceof SandboxLost) || !(await backend.answers())) throw error;
  if (await error.restarted?.()) throw new Error(`The ${backend.name} engine was restarted.`);
  return signature("sandbox_killed", error.message);
}

/** Whether a back end answers, or does again within the time that an engine takes to restart. */
export async function comesBack(backend: Backend): Promise<boolean> {
  while (!(await backend.answers())) {
    // One outage is waited for once, and not again by each attempt that it fails.
    const since = downSince.get(backend) ?? performance.now();
    downSince.set(backend, since);
    if (performance.now() - since > restartMs) return false;
    await sleep(500);
  }
  downSince.delete(backend);
  return true;
}
