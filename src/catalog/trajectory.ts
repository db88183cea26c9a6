/** The part of ATIF v1.8, the Agent Trajectory Interchange Format, that Lacuna writes. */
export interface Trajectory {
  schema_version: "ATIF-v1.8";
  session_id: string;
  agent: { name: string; version: string; model_name?: string; tool_definitions?: object[] };
  steps: (Step & { step_id: number })[];
  final_metrics: {
    total_prompt_tokens: number;
    total_completion_tokens: number;
    /** Part of the prompt tokens. */
    total_cached_tokens?: number;
    total_cost_usd: number;
    total_steps: number;
  };
  extra: { format: 1 };
}

/** One turn: the instructions, or one model call with the results of its tools. */
export interface Step {
  source: "system" | "user" | "agent";
  message: string;
  timestamp?: string;
  model_name?: string;
  reasoning_content?: string;
  llm_call_count?: number;
  tool_calls?: { tool_call_id: string; function_name: string; arguments: object }[];
  observation?: { results: { source_call_id?: string; content: string; extra?: object }[] };
  metrics?: {
    prompt_tokens: number;
    completion_tokens: number;
    cached_tokens?: number;
    cost_usd: number;
  };
  extra?: object;
}
