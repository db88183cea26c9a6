import type { IncomingMessage, ServerResponse } from "node:http";
import { messageOf } from "../catalog/input-error.js";
import { Refusal } from "./refusal.js";

const maxBodyBytes = 16 * 2 ** 20;

/** Refuses a body that says it is too large, before any of it is read. */
export function checkSize(incoming: IncomingMessage): void {
  if (Number(incoming.headers["content-length"]) > maxBodyBytes) throw tooLarge();
}

export async function readBody(incoming: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBodyBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function tooLarge(): Refusal {
  return new Refusal(413, "request_too_large", "A request may hold at most 16 MB.");
}

/** Refuses a body that is too large. */
export function checkText(text: string): string {
  if (Buffer.byteLength(text) > maxBodyBytes) throw tooLarge();
  return text;
}

/** A reply in one piece. Clients try many errors again unless they are told not to. */
export interface WholeReply {
  status: number;
  headers: Record<string, string>;
  text: string;
}

export function wholeReply(status: number, text: string, retry = false): WholeReply {
  const advice = status === 200 ? undefined : { "x-should-retry": String(retry) };
  return { status, text, headers: { "content-type": "application/json", ...advice } };
}

export function refusalReply(error: unknown): WholeReply {
  const { status, body } =
    error instanceof Refusal ? error : new Refusal(500, "gateway_error", messageOf(error));
  return wholeReply(status, body);
}

export function sendWhole(response: ServerResponse, { status, headers, text }: WholeReply): void {
  response.writeHead(status, headers).end(text);
}

/** Where a streamed reply goes. */
export interface EventStream {
  send(text: string): void;
  end(): void;
  /** Ends it as a lost connection does, after what has been sent. */
  cut(): void;
}

export function eventStream(response: ServerResponse): EventStream {
  const headers = { "content-type": "text/event-stream", "cache-control": "no-cache" };
  return {
    send(text) {
      if (!response.headersSent) response.writeHead(200, headers);
      response.write(text);
    },
    end: () => response.end(),
    cut: () => response.write("", () => response.destroy()),
  };
}
