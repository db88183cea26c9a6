import type { Signature } from "../catalog/signature.js";
import type { WholeReply } from "./respond.js";

/** The port on a sandbox's loopback that leads to the gateway. */
export const gatewayPort = 18080;

/** The APIs that the gateway serves. */
export type Api = "chat" | "responses" | "embeddings" | "messages";

/** Where each API is served, under `/v1`. */
export const apiPaths: Record<Api, string> = {
  chat: "/chat/completions",
  responses: "/responses",
  embeddings: "/embeddings",
  messages: "/messages",
};

export function apiAt(path: string): Api | undefined {
  return (Object.keys(apiPaths) as Api[]).find((name) => apiPaths[name] === path);
}

/** One call through the gateway, as it is recorded. It never holds a key. */
export interface ModelCall {
  api: Api;
  model: string;
  /** The body as the agent sent it. */
  request: Record<string, unknown>;
  status: number;
  /** The reply's body as it was relayed: JSON, or the text of an event stream. */
  response: string;
  streamed: boolean;
  /** `input` includes `cached`, and `output` includes `reasoning`. */
  usage: { input: number; cached: number; output: number; reasoning: number };
  costUsd: number;
  /** The output cap that the gateway imposed, where the budget was lower than the request. */
  clampedTo?: number;
  replayed?: boolean;
  /** The provider gave no full count, so `usage` is the gateway's own, on the high side. */
  estimated?: boolean;
  /** The provider failed or the call was cut off. Such a call is not replayed. */
  interrupted?: boolean;
  /** It was the attempt's own end that interrupted it, and no fault. */
  abandoned?: boolean;
  startedAt: string;
}

/** What a ledger is told of a call: once before it is sent, and again when it has ended. */
export interface Booking {
  /** The same both times. */
  id: string;
  model: string;
  /** The most that it can cost: its reservation, until a whole reply says otherwise. */
  mostUsd: number;
  /** What was counted. Absent while the call is under way. */
  charge?: { usd: number; input: number; output: number };
}

/** What one attempt may do with models. */
export interface Grant {
  models: string[];
  usd: number;
  tokens?: number;
  /** Recorded calls. A request that matches one gets its reply, at no cost. */
  replay?: {
    calls: ModelCall[];
    /** `next` gives the earliest unused reply: a command's output may hold a time or an id. */
    onMiss: "refuse" | "call" | "next";
    /** With `next`, the limit that is met when the replies run out. Without one, that is a fault. */
    ending?: Signature | null;
  };
  /** Must keep the booking safe from a killed process. A call that it throws for is not sent. */
  book?(booking: Booking): void;
  /** Makes the bookings safe from a power cut too. A call waits for it, and is not sent if it fails. */
  flushBooks?(): Promise<void>;
  /** Called once for each finished call, before the agent sees the end of the reply. */
  onCall?(call: ModelCall): void;
}

/** One attempt's access to models. */
export interface Session {
  /** The throwaway key. It opens this session only, and nothing after `close`. */
  readonly token: string;
  /** The loopback port on the host. OpenAI's clients take `http://127.0.0.1:PORT/v1`. */
  readonly port: number;
  readonly calls: readonly ModelCall[];
  /** A call from this process, which needs no connection. It is metered like any other. */
  call(api: Api, body: string, wanted: AbortSignal): Promise<WholeReply>;
  /** Time spent waiting for the provider's limits and the ceiling, a wait under way included. */
  waitedMs(): number;
  /** The last limit that the agent ran into: `cost_limit`, `token_limit` or `context_overflow`. */
  limit(): Signature | null;
  /** A fault that is not the agent's, such as the provider's. It makes the attempt an error. */
  fault(): Signature | null;
  /** Kills the token, cuts off calls under way, and resolves once they are charged. */
  close(): Promise<void>;
}

/** The only holder of model keys. */
export interface Gateway {
  open(grant: Grant): Session;
  /** Set once no further call can succeed: an outage, an empty quota, a bad key, the ceiling. */
  halted(): Signature | null;
  close(): Promise<void>;
}
