/** Every class of failure, with the words that reports use for it. The keys are stable. */
export declare const signatureLabels: {
    readonly device_mismatch: "Device mismatch";
    readonly gpu_required: "GPU required";
    readonly out_of_memory: "Out of memory";
    readonly import_error: "Import or dependency error";
    readonly install_failure: "Install failure";
    readonly version_conflict: "Version conflict";
    readonly missing_configuration: "Missing configuration";
    readonly missing_file: "Missing file";
    readonly syntax_error: "Syntax error";
    readonly shape_mismatch: "Shape mismatch";
    readonly crash: "Other crash";
    readonly unimplemented: "Left unimplemented";
    readonly numerical_divergence: "Numerical divergence";
    readonly bad_results: "Missing or malformed results";
    readonly dropped_edits: "Failed after edits were dropped";
    readonly failed_edit: "Failed edit";
    readonly not_run: "Entrypoint not run";
    readonly missed_landmark: "Missed landmark";
    readonly wrong_answer: "Missing or misreported answer";
    readonly timeout: "Time-out";
    readonly resource_limit: "Disk or process limit";
    readonly context_overflow: "Context overflow";
    readonly step_limit: "Step limit";
    readonly cost_limit: "Cost limit";
    readonly token_limit: "Token limit";
    readonly agent_crash: "Agent crashed";
    readonly sandbox_killed: "Sandbox killed";
    readonly unusable_reply: "Unusable reply";
    readonly debug_exhausted: "Debug loop exhausted";
    readonly unfaithful: "Unfaithful code";
    readonly infrastructure: "Infrastructure fault";
    readonly provider: "Model provider fault";
    readonly task_broken: "Task does not reproduce";
    readonly ceiling: "Spending ceiling reached";
};
export type SignatureKind = keyof typeof signatureLabels;
/** Why an attempt did not pass. Spelt out, so that the package's users need no zod. */
export interface Signature {
    kind: SignatureKind;
    /** Equal for like failures: free of paths and numbers. */
    fingerprint: string;
    /** One line of what was seen. */
    evidence: string;
}
