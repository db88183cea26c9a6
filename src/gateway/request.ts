import { OversizedJson, parseJson } from "../catalog/parse-json.js";
import { asCount, asObject, asObjects, asText, isObject, type Json } from "./loose-json.js";
import type { Route } from "./models.js";
import { badRequest, Refusal } from "./refusal.js";
import type { Api } from "./session.js";

/** A request whose cost can be bounded. */
export interface Request {
  api: Api;
  body: Json;
  /** The output cap that the agent asked for, for each choice. */
  cap: number | undefined;
  /** Whether it gives a cap or a thinking budget. A complaint about a cap may then mean that. */
  namesCap: boolean;
  /** The lowest cap that the provider would take. */
  leastCap: number;
  /** How many replies are asked for. */
  choices: number;
  /** The `anthropic-beta` header. */
  betas?: string;
}

const capFields = ["max_completion_tokens", "max_tokens", "max_output_tokens"];
const shared = "model stream temperature top_p tools tool_choice metadata service_tier";
const openAi = `${shared} stream_options parallel_tool_calls store user safety_identifier
  prompt_cache_key prompt_cache_retention top_logprobs reasoning`;

/**
 * A list of what is allowed, because routers and local servers have fields that pick another
 * model, lift the cap, search the web or send the key elsewhere.
 */
const allowedFields: Record<Api, string[]> = {
  chat: `${openAi} messages max_tokens max_completion_tokens n stop seed frequency_penalty
    presence_penalty logit_bias logprobs response_format reasoning_effort verbosity functions
    function_call top_k min_p repeat_penalty repetition_penalty cache_prompt chat_template_kwargs
    thinking usage`.split(/\s+/),
  responses: `${openAi} input instructions max_output_tokens previous_response_id text include
    truncation`.split(/\s+/),
  embeddings: "model input dimensions encoding_format user".split(" "),
  messages: `${shared} messages system max_tokens stop_sequences top_k thinking output_config
    output_format cache_control`.split(/\s+/),
};

/** Tools that the agent runs itself. The provider runs any other, for a fee and with a network. */
const ownTool = /^(function|custom|local_shell|apply_patch|(bash|text_editor|memory)_\d{8})$/;
const standardTiers = ["auto", "default", "standard_only"];
const leastThinking = 1024;
const maxDepth = 100;
const maxValues = 1_000_000;

/** Parses a body. Each value takes more memory than its text, so their number is limited. */
export function parseBody(text: string): Json {
  let body: unknown;
  try {
    body = parseJson(text, { depth: maxDepth, values: maxValues });
  } catch (error) {
    if (error instanceof OversizedJson) {
      throw new Refusal(413, "request_too_large", `The body ${error.message}.`);
    }
  }
  if (!isObject(body)) throw badRequest("The body must be a JSON object.");
  return body;
}

/** Refuses a request that could cost more than its tokens, or reach past its model. */
export function vetRequest(api: Api, body: Json, route: Route): Request {
  for (const [field, value] of Object.entries(body)) {
    const allowed =
      allowedFields[api].includes(field) || route.provider.extraFields.includes(field);
    if (allowed || value === null || value === false) continue;
    throw badRequest(
      `The gateway does not pass on the field ${field.slice(0, 80)}. Leave it out, ` +
        "or have it added to the provider's extraFields in lacuna.yml.",
    );
  }
  if (!standardTiers.includes((body.service_tier ?? "auto") as string)) {
    throw badRequest("The gateway serves only the default service_tier.");
  }
  if (typeof (body.stream ?? false) !== "boolean") throw badRequest("stream is true or false.");
  if (!Array.isArray(body.tools ?? [])) throw badRequest("tools must be a list.");
  if (asObjects(body.tools).some((tool) => !ownTool.test(asText(tool.type ?? "custom")))) {
    throw badRequest("The gateway allows only tools that the agent runs itself, not hosted ones.");
  }
  // Some servers would run a whole template given here.
  if (Object.values(asObject(body.chat_template_kwargs)).some((value) => !isWord(value))) {
    throw badRequest("chat_template_kwargs may hold only switches, numbers and single words.");
  }
  const caps = capFields.flatMap((field) => positive(body, field) ?? []);
  const cap = caps.length > 0 ? Math.min(...caps) : undefined;
  const thinking = asObject(body.thinking).budget_tokens;
  const least = thinking ? leastThinking + 1 : 16;
  return {
    api,
    body,
    cap,
    namesCap: Boolean(cap ?? thinking ?? asObject(body.reasoning).max_tokens),
    leastCap: Math.min(least, cap ?? least),
    choices: api === "embeddings" ? 0 : (positive(body, "n") ?? 1),
  };
}

function isWord(value: unknown): boolean {
  return /^"?[\w.-]{1,20}"?$/.test(JSON.stringify(value));
}

function positive(body: Json, field: string): number | undefined {
  if (body[field] === undefined || body[field] === null) return undefined;
  const count = asCount(body[field]);
  if (count === 0) throw badRequest(`${field} must be a whole number above 0.`);
  return count;
}

/** The body for the provider: the agent's, with this cap, and with usage asked for. */
export function outgoingBody(
  { api, body }: Pick<Request, "api" | "body">,
  route: Route,
  cap: number | undefined,
): Json {
  const sent = { ...body };
  for (const field of capFields) delete sent[field];
  if (api === "chat" && body.stream) {
    sent.stream_options = { ...asObject(body.stream_options), include_usage: true };
  }
  if (api === "embeddings" || cap === undefined) return sent;
  const field = { chat: route.capField, responses: "max_output_tokens", messages: "max_tokens" };
  sent[field[api]] = cap;
  const thinking = asObject(body.thinking);
  if (cap !== body.max_tokens && asCount(thinking.budget_tokens) >= cap) {
    sent.thinking = { ...thinking, budget_tokens: Math.max(leastThinking, Math.floor(cap / 2)) };
  }
  return sent;
}
