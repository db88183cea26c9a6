import { z } from "zod";
/** One number beside the original code's. Null stands for a missing or non-finite number. */
declare const comparisonSchema: z.ZodObject<{
    experiment: z.ZodString;
    seed: z.ZodEnum<{
        fresh: "fresh";
        public: "public";
    }>;
    metric: z.ZodString;
    expected: z.ZodNullable<z.ZodNumber>;
    actual: z.ZodNullable<z.ZodNumber>;
    within: z.ZodBoolean;
}, z.core.$strip>;
/** Where a measurement was made. */
export declare const machineSchema: z.ZodObject<{
    sandbox: z.ZodString;
    python: z.ZodString;
    hardware: z.ZodString;
    gpu: z.ZodOptional<z.ZodObject<{
        model: z.ZodString;
        count: z.ZodInt;
        driver: z.ZodString;
    }, z.core.$strip>>;
}, z.core.$strip>;
/** The partial scores of an attempt at a set-up task, from 0 to 1. Null where it has none. */
declare const setupScoresSchema: z.ZodObject<{
    published: z.ZodObject<{
        accuracy: z.ZodNullable<z.ZodNumber>;
        landmarks: z.ZodNullable<z.ZodNumber>;
        scriptExecuted: z.ZodNumber;
    }, z.core.$strip>;
    strict: z.ZodObject<{
        accuracy: z.ZodNullable<z.ZodNumber>;
        landmarks: z.ZodNullable<z.ZodNumber>;
        scriptExecuted: z.ZodNumber;
    }, z.core.$strip>;
    requests: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
/** One finished attempt: `attempts/<key>/record.json`. */
export declare const recordSchema: z.ZodObject<{
    key: z.ZodString;
    agent: z.ZodString;
    task: z.ZodString;
    masked: z.ZodArray<z.ZodString>;
    attempt: z.ZodInt;
    format: z.ZodLiteral<1>;
    agentHash: z.ZodString;
    taskHash: z.ZodString;
    outcome: z.ZodEnum<{
        error: "error";
        fail: "fail";
        pass: "pass";
    }>;
    signature: z.ZodNullable<z.ZodObject<{
        kind: z.ZodEnum<{
            agent_crash: "agent_crash";
            bad_results: "bad_results";
            ceiling: "ceiling";
            context_overflow: "context_overflow";
            cost_limit: "cost_limit";
            crash: "crash";
            debug_exhausted: "debug_exhausted";
            device_mismatch: "device_mismatch";
            dropped_edits: "dropped_edits";
            failed_edit: "failed_edit";
            gpu_required: "gpu_required";
            import_error: "import_error";
            infrastructure: "infrastructure";
            install_failure: "install_failure";
            missed_landmark: "missed_landmark";
            missing_configuration: "missing_configuration";
            missing_file: "missing_file";
            not_run: "not_run";
            numerical_divergence: "numerical_divergence";
            out_of_memory: "out_of_memory";
            provider: "provider";
            resource_limit: "resource_limit";
            sandbox_killed: "sandbox_killed";
            shape_mismatch: "shape_mismatch";
            step_limit: "step_limit";
            syntax_error: "syntax_error";
            task_broken: "task_broken";
            timeout: "timeout";
            token_limit: "token_limit";
            unfaithful: "unfaithful";
            unimplemented: "unimplemented";
            unusable_reply: "unusable_reply";
            version_conflict: "version_conflict";
            wrong_answer: "wrong_answer";
        }>;
        fingerprint: z.ZodString;
        evidence: z.ZodString;
    }, z.core.$strip>>;
    costUsd: z.ZodNumber;
    lostUsd: z.ZodOptional<z.ZodNumber>;
    tokens: z.ZodObject<{
        input: z.ZodInt;
        output: z.ZodInt;
    }, z.core.$strip>;
    seconds: z.ZodObject<{
        agent: z.ZodNumber;
        grading: z.ZodNumber;
    }, z.core.$strip>;
    answerMatched: z.ZodNullable<z.ZodBoolean>;
    firstRun: z.ZodNullable<z.ZodEnum<{
        crashed: "crashed";
        ran: "ran";
    }>>;
    flags: z.ZodArray<z.ZodString>;
    dropped: z.ZodArray<z.ZodString>;
    comparisons: z.ZodArray<z.ZodObject<{
        experiment: z.ZodString;
        seed: z.ZodEnum<{
            fresh: "fresh";
            public: "public";
        }>;
        metric: z.ZodString;
        expected: z.ZodNullable<z.ZodNumber>;
        actual: z.ZodNullable<z.ZodNumber>;
        within: z.ZodBoolean;
    }, z.core.$strip>>;
    setup: z.ZodOptional<z.ZodObject<{
        published: z.ZodObject<{
            accuracy: z.ZodNullable<z.ZodNumber>;
            landmarks: z.ZodNullable<z.ZodNumber>;
            scriptExecuted: z.ZodNumber;
        }, z.core.$strip>;
        strict: z.ZodObject<{
            accuracy: z.ZodNullable<z.ZodNumber>;
            landmarks: z.ZodNullable<z.ZodNumber>;
            scriptExecuted: z.ZodNumber;
        }, z.core.$strip>;
        requests: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
    grader: z.ZodString;
    machine: z.ZodNullable<z.ZodObject<{
        sandbox: z.ZodString;
        python: z.ZodString;
        hardware: z.ZodString;
        gpu: z.ZodOptional<z.ZodObject<{
            model: z.ZodString;
            count: z.ZodInt;
            driver: z.ZodString;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
    finishedAt: z.ZodISODateTime;
}, z.core.$strip>;
/** A verifier's choice among one agent's attempts at one problem: `selections/<key>.json`. */
export declare const selectionSchema: z.ZodObject<{
    format: z.ZodLiteral<1>;
    verifier: z.ZodEnum<{
        agreement: "agreement";
        judge: "judge";
    }>;
    candidates: z.ZodArray<z.ZodString>;
    chosen: z.ZodNullable<z.ZodString>;
    reason: z.ZodString;
    costUsd: z.ZodNumber;
}, z.core.$strip>;
export type Selection = z.infer<typeof selectionSchema>;
export type AttemptRecord = z.infer<typeof recordSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type SetupScores = z.infer<typeof setupScoresSchema>;
export type Machine = z.infer<typeof machineSchema>;
export {};
