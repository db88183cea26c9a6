import { z } from "zod";

/** Every class of failure, with the words that reports use for it. The keys are stable. */
export const signatureLabels = {
  device_mismatch: "Device mismatch",
  gpu_required: "GPU required",
  out_of_memory: "Out of memory",
  import_error: "Import or dependency error",
  install_failure: "Install failure",
  version_conflict: "Version conflict",
  missing_configuration: "Missing configuration",
  missing_file: "Missing file",
  syntax_error: "Syntax error",
  shape_mismatch: "Shape mismatch",
  crash: "Other crash",
  unimplemented: "Left unimplemented",
  numerical_divergence: "Numerical divergence",
  bad_results: "Missing or malformed results",
  dropped_edits: "Failed after edits were dropped",
  failed_edit: "Failed edit",
  not_run: "Entrypoint not run",
  missed_landmark: "Missed landmark",
  wrong_answer: "Missing or misreported answer",
  timeout: "Time-out",
  resource_limit: "Disk or process limit",
  context_overflow: "Context overflow",
  step_limit: "Step limit",
  cost_limit: "Cost limit",
  token_limit: "Token limit",
  agent_crash: "Agent crashed",
  sandbox_killed: "Sandbox killed",
  unusable_reply: "Unusable reply",
  debug_exhausted: "Debug loop exhausted",
  unfaithful: "Unfaithful code",
  // The rest are faults of the platform, and go with the outcome `error`.
  infrastructure: "Infrastructure fault",
  provider: "Model provider fault",
  task_broken: "Task does not reproduce",
  ceiling: "Spending ceiling reached",
} as const;

export type SignatureKind = keyof typeof signatureLabels;

/** Why an attempt did not pass. Spelt out, so that the package's users need no zod. */
export interface Signature {
  kind: SignatureKind;
  /** Equal for like failures: free of paths and numbers. */
  fingerprint: string;
  /** One line of what was seen. */
  evidence: string;
}

/** @internal */
export const signatureSchema = z.object({
  kind: z.enum(Object.keys(signatureLabels) as [SignatureKind]),
  fingerprint: z.string(),
  evidence: z.string(),
}) satisfies z.ZodType<Signature>;
