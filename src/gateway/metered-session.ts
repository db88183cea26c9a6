import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import PQueue from "p-queue";
import { didYouMean } from "../catalog/suggest.js";
import { asText, type Json } from "./loose-json.js";
import { Meter, type Services } from "./meter.js";
import { badRequest, Refusal } from "./refusal.js";
import { parseBody } from "./request.js";
import {
  checkSize,
  checkText,
  type EventStream,
  eventStream,
  readBody,
  refusalReply,
  sendWhole,
  type WholeReply,
} from "./respond.js";
import type { Api, Grant, Session } from "./session.js";

const maxRunning = 16;
const maxQueued = 256;
const unheard: EventStream = { send() {}, end() {}, cut() {} };

/** One attempt's door: its token, its models, and a bounded queue of its calls. */
export class MeteredSession implements Session {
  readonly token = `sk-lacuna-${randomBytes(24).toString("hex")}`;
  private readonly meter: Meter;
  /** A queued call's body stays unread, so it takes no memory. */
  private readonly queue = new PQueue({ concurrency: maxRunning });
  private readonly closing = new AbortController();
  private readonly cutOffs = new Set<() => void>();

  constructor(
    readonly grant: Grant,
    readonly port: number,
    services: Services,
    private readonly onClose: () => void,
  ) {
    this.meter = new Meter(grant, services, this.closing.signal);
  }

  get calls() {
    return this.meter.record.calls;
  }

  waitedMs = () => this.meter.clock.ms;
  limit = () => this.meter.verdict.limit;
  fault = () => this.meter.verdict.fault;

  close = async (): Promise<void> => {
    this.onClose();
    this.closing.abort();
    for (const cutOff of this.cutOffs) cutOff();
    await this.queue.onIdle();
  };

  /** Answers one call, or throws the refusal to answer with. */
  async serve(api: Api, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    checkSize(incoming);
    if (this.queue.size >= maxQueued) {
      throw new Refusal(429, "too_many_calls", `At most ${maxQueued} calls may wait at once.`);
    }
    const gone = new AbortController();
    const cutOff = () => {
      gone.abort();
      incoming.destroy();
      response.destroy();
    };
    this.cutOffs.add(cutOff);
    response.once("close", () => {
      this.cutOffs.delete(cutOff);
      if (!response.writableFinished) gone.abort();
    });
    await this.queue.add(async () => {
      if (gone.signal.aborted) return;
      const betas = asText(incoming.headers["anthropic-beta"]);
      const body = this.admit(await readBody(incoming));
      const stream = eventStream(response);
      const reply = await this.meter.call({ api, body, betas, stream, wanted: gone.signal });
      if (reply) sendWhole(response, reply);
      // A reply that the agent leaves unread keeps its place, so such replies cannot pile up.
      if (this.cutOffs.has(cutOff)) {
        await once(response, "close", { signal: gone.signal }).catch(() => null);
      }
    });
  }

  call(api: Api, text: string, signal: AbortSignal): Promise<WholeReply> {
    const gone = new AbortController();
    return new Promise((resolve, reject) => {
      // The caller is let go at once. A paid call is still read to its end.
      const cutOff = () => {
        gone.abort();
        reject(new Error("The call was cut off."));
      };
      if (signal.aborted || this.closing.signal.aborted) return cutOff();
      this.cutOffs.add(cutOff);
      signal.addEventListener("abort", cutOff);
      const send = async () => {
        if (gone.signal.aborted) return null;
        const body = this.admit(checkText(text));
        return this.meter.call({ api, body, betas: "", stream: unheard, wanted: gone.signal });
      };
      void this.queue
        .add(send)
        .catch(refusalReply)
        .then((reply) => {
          this.cutOffs.delete(cutOff);
          signal.removeEventListener("abort", cutOff);
          resolve(reply ?? refusalReply(badRequest("The provider streamed its reply, unasked.")));
        });
    });
  }

  private admit(text: string): Json {
    const body = parseBody(text);
    const model = asText(body.model);
    const { models } = this.grant;
    if (models.includes(model)) return body;
    const name = model.slice(0, 200);
    const declared = models.join(", ") || "none";
    const message = `The agent did not declare the model "${name}". Its models: ${declared}.`;
    throw new Refusal(403, "model_not_allowed", message + didYouMean(name, models));
  }
}
