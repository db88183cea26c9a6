import { messageOf } from "../catalog/input-error.js";
import type { Signature } from "../catalog/signature.js";
import { signature } from "../report/signature.js";
import type { LimitKind } from "./budget.js";
import type { Delivered } from "./forward.js";
import type { Route } from "./models.js";
import { Refusal } from "./refusal.js";
import type { Grant } from "./session.js";
import { type Failure, mayPass } from "./trouble.js";

/** What has halted a gateway: each provider under its name, the ceiling, and the books. */
export type Halts = Map<string | symbol, Signature>;

const ceilingKey = Symbol("ceiling");
const booksKey = Symbol("books");
/** "Busy", which says nothing about the request. */
const busyStatuses = [429, 503, 529];

/** What an attempt's calls say about its outcome: the limits it met, and faults not its own. */
export class Verdict {
  limit: Signature | null = null;
  private lasting: Signature | null = null;
  /** A reply that the provider failed to give. It is forgiven once a later call gets through. */
  private passing: Signature | null = null;
  private answered = false;

  constructor(
    private readonly grant: Grant,
    private readonly halts: Halts,
  ) {}

  get fault(): Signature | null {
    return this.lasting ?? this.passing;
  }

  /** Notes that a limit has refused a call, or cut a reply short. */
  reached(kind: LimitKind): Refusal {
    if (kind === "ceiling") {
      const found = signature(
        kind,
        "This run's part of the spending ceiling cannot cover a model call.",
      );
      this.halts.set(ceilingKey, found);
      this.lasting ??= found;
      return new Refusal(402, kind, found.evidence);
    }
    const { usd, tokens } = this.grant;
    const limit = kind === "cost_limit" ? `$${usd}` : `${tokens} tokens`;
    return this.limited(kind, `What is left of the limit of ${limit} cannot cover a model call.`);
  }

  limited(kind: "cost_limit" | "token_limit" | "resource_limit", evidence: string): Refusal {
    this.limit = signature(kind, evidence);
    return new Refusal(402, kind, evidence);
  }

  faulted(evidence: string): Refusal {
    this.lasting ??= signature("provider", evidence);
    return new Refusal(503, "provider_fault", evidence);
  }

  /** Runs `write`. If the books cannot be kept, as on a full disk, no new attempt starts. */
  keeping(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.unkept(error);
    }
  }

  unkept(error: unknown): never {
    const found = signature("infrastructure", `Cannot record a model call: ${messageOf(error)}`);
    this.halts.set(booksKey, found);
    this.lasting ??= found;
    throw new Refusal(503, "gateway_fault", found.evidence);
  }

  noteRefused({ trouble, message }: Failure): void {
    if (trouble === "overflow") this.limit = signature("context_overflow", message);
  }

  /** An overflow that the agent has got past does not explain a later failure. */
  noteAnswered(): void {
    this.answered = true;
    this.passing = null;
    if (this.limit?.kind === "context_overflow") this.limit = null;
  }

  /** Notes how a call ended. Returns the refusal to give in its place if the provider is to blame. */
  note(route: Route, { outcome, fault }: Delivered, abandoned: boolean): Refusal | undefined {
    const broken = outcome.kind === "answer" ? outcome.broken : undefined;
    const failure = outcome.kind === "answer" ? broken?.event : outcome;
    if (failure) this.noteRefused(failure);
    if (!broken && !failure) {
      this.noteAnswered();
    } else if (!abandoned && !broken?.oversized) {
      // llama.cpp ends a stream with a 500 when the model writes a tool call that it cannot parse.
      const brokeOff = broken && (!failure || (mayPass(failure) && failure.status !== 500));
      if (brokeOff || (failure && mayPass(failure) && busyStatuses.includes(failure.status))) {
        const reason = broken?.reason ?? failure?.message;
        this.passing = signature("provider", `The provider failed on the last call: ${reason}`);
      }
    }
    return fault && this.blame(route, fault);
  }

  private blame({ provider, model }: Route, failure: Failure): Refusal | undefined {
    // A provider's words about a key often quote a part of it, so they are left out.
    const cause =
      failure.trouble === "denied"
        ? `It denied or redirected the call. Check its URL and ${provider.keyEnv ?? "key"}.`
        : `HTTP ${failure.status}: ${failure.message}`;
    const evidence = `The provider ${provider.name} failed on ${model}. ${cause}`;
    if (failure.trouble !== "missing" && failure.trouble !== "request") {
      this.halts.set(provider.name, signature("provider", evidence));
    } else if (this.answered) {
      // A declared model that does not exist must not be a way out of an attempt going badly.
      return undefined;
    }
    return this.faulted(evidence);
  }
}
