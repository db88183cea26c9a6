import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Settings } from "../catalog/settings.js";
import { Budget } from "./budget.js";
import { defaultPatience, type Patience } from "./forward.js";
import { asText } from "./loose-json.js";
import type { Services } from "./meter.js";
import { MeteredSession } from "./metered-session.js";
import { type Route, routeFor } from "./models.js";
import { Refusal } from "./refusal.js";
import { refusalReply, sendWhole, wholeReply } from "./respond.js";
import { apiAt, apiPaths, type Gateway } from "./session.js";
import { Upstream } from "./upstream.js";

export interface GatewayOptions {
  settings: Settings;
  env?: NodeJS.ProcessEnv;
  /** What this process may still spend. */
  ceilingUsd: number;
  patience?: Partial<Patience>;
  /** Told when calls wait for a provider, so that a run does not seem to hang. */
  progress?: (message: string) => void;
}

/** Starts the gateway on a loopback port. */
export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const { settings, env = process.env } = options;
  const routes = new Map<string, Route | string[]>();
  let lastNote = "";
  const services: Services = {
    budget: new Budget(options.ceilingUsd),
    upstream: new Upstream(env),
    patience: { ...defaultPatience, ...options.patience },
    halts: new Map(),
    note(message) {
      if (message !== lastNote) options.progress?.(message);
      lastNote = message;
    },
    route(model) {
      const route = routes.get(model) ?? routeFor(model, settings, env);
      routes.set(model, route);
      return route;
    },
  };
  const sessions = new Map<string, MeteredSession>();
  // A call may wait in the queue, unread, for as long as its attempt lasts.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 60_000 },
    (incoming, response) => {
      dispatch(sessions, incoming, response).catch((error) => refuse(incoming, response, error));
    },
  );
  // Clients keep idle connections while the agent runs commands; closing one races its next call.
  server.keepAliveTimeout = 10 * 60_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    open(grant) {
      const session = new MeteredSession(grant, port, services, () => {
        sessions.delete(session.token);
      });
      sessions.set(session.token, session);
      return session;
    },
    halted: () => [...services.halts.values()][0] ?? null,
    async close() {
      server.close();
      await Promise.all([...sessions.values()].map((session) => session.close()));
      server.closeAllConnections();
      await services.upstream.close();
    },
  };
}

async function dispatch(
  sessions: Map<string, MeteredSession>,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { authorization = "", "x-api-key": apiKey } = incoming.headers;
  const session =
    sessions.get(authorization.replace(/^bearer +/i, "")) ?? sessions.get(asText(apiKey));
  if (!session) throw new Refusal(401, "invalid_api_key", "This key opens no running attempt.");

  // Anthropic's clients add /v1 to their base address, and OpenAI's expect it there.
  const path = (incoming.url ?? "").replace(/\?.*/, "").replace(/^(\/v1)*/, "");
  const api = apiAt(path);
  if (incoming.method === "POST" && api) return session.serve(api, incoming, response);
  if (incoming.method === "GET" && path === "/models") {
    const data = session.grant.models.map(modelEntry);
    return sendWhole(
      response,
      wholeReply(200, JSON.stringify({ object: "list", data, has_more: false })),
    );
  }
  const named = session.grant.models.find((model) =>
    [model, encodeURIComponent(model)].some((name) => path === `/models/${name}`),
  );
  if (incoming.method === "GET" && named) {
    return sendWhole(response, wholeReply(200, JSON.stringify(modelEntry(named))));
  }
  const served = [...Object.values(apiPaths), "/models"].join(", ");
  throw new Refusal(404, "not_found", `The gateway serves only ${served}, under /v1.`);
}

/** An entry with the fields of both OpenAI's listing and Anthropic's. */
function modelEntry(id: string) {
  const anthropic = { type: "model", display_name: id, created_at: new Date(0) };
  return { id, object: "model", created: 0, owned_by: "lacuna", ...anthropic };
}

function refuse(incoming: IncomingMessage, response: ServerResponse, error: unknown): void {
  // A client that is still sending reads no reply until its body has been taken.
  incoming.resume();
  if (response.headersSent) return void response.destroy();
  sendWhole(response, refusalReply(error));
}
