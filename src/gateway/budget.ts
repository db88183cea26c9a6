import type { WaitClock } from "./wait-clock.js";

/** Sums of dollars carry rounding, which must not refuse a call that fits. */
const slack = 1e-12;

/** The most that a call can take from an account: `base`, and more for each token of its cap. */
export interface Draw {
  base: number;
  perToken: number;
}

/** A limit on dollars or tokens. What is spent and what is held never add up to more. */
export class Account {
  spent = 0;
  private readonly holds = new Set<{ amount: number }>();

  constructor(readonly limit: number) {}

  /** The largest cap that fits once the calls under way are over, should they cost nothing. */
  affordable({ base, perToken }: Draw): number {
    const left = Math.max(0, this.limit - this.spent) + slack - base;
    if (left < 0) return -1;
    return perToken > 0 ? Math.floor(left / perToken) : Number.POSITIVE_INFINITY;
  }

  fits(amount: number): boolean {
    let held = 0;
    for (const hold of this.holds) held += hold.amount;
    return amount === 0 || held === 0 || this.spent + held + amount <= this.limit + slack;
  }

  /** Sets an amount aside. The function that is returned swaps it for the real charge. */
  hold(amount: number): (charge: number) => void {
    const hold = { amount };
    this.holds.add(hold);
    return (charge) => {
      if (this.holds.delete(hold)) this.spent += charge;
    };
  }
}

export type LimitKind = "cost_limit" | "token_limit" | "ceiling";

/** A call that asks for room in an attempt's accounts and under the ceiling. */
export interface Claim {
  accounts: { usd: Account; tokens: Account };
  usd: Draw;
  tokens: Draw;
  cap: { wanted: number; least: number };
  clock: WaitClock;
  signal: AbortSignal;
}

/** Room for one call. */
export interface Reservation {
  cap: number;
  usd: number;
  /** The limit that lowered the cap, if one did. */
  clampedBy?: LimitKind;
  /** Returns what the ceiling is charged: with `unbounded`, for an unknown cost, all that was held. */
  settle(charge: { usd: number; tokens: number; unbounded?: boolean }): number;
}

/** Admits calls so that no limit can be passed, however many are under way. */
export class Budget {
  readonly ceiling: Account;
  private readonly waiting = new Set<() => void>();

  constructor(ceilingUsd: number) {
    this.ceiling = new Account(ceilingUsd);
  }

  /** Waits behind calls under way, whose unused reservations may make room. */
  async reserve(claim: Claim): Promise<Reservation | LimitKind> {
    for (;;) {
      claim.signal.throwIfAborted();
      const outcome = this.tryReserve(claim);
      if (outcome === "own calls") await this.nextSettlement(claim.signal);
      else if (outcome === "others") await claim.clock.during(this.nextSettlement(claim.signal));
      else return outcome;
    }
  }

  private tryReserve(claim: Claim): Reservation | LimitKind | "own calls" | "others" {
    const { accounts } = claim;
    // The attempt's own limits come first: a call that they refuse is no fault of the ceiling.
    const affordable: [LimitKind, number][] = [
      ["cost_limit", accounts.usd.affordable(claim.usd)],
      ["token_limit", accounts.tokens.affordable(claim.tokens)],
      ["ceiling", this.ceiling.affordable(claim.usd)],
    ];
    let cap = claim.cap.wanted;
    let clampedBy: LimitKind | undefined;
    for (const [kind, most] of affordable) {
      if (most < claim.cap.least) return kind;
      if (most < cap) [cap, clampedBy] = [most, kind];
    }
    const usd = claim.usd.base + claim.usd.perToken * cap;
    const tokens = claim.tokens.base + claim.tokens.perToken * cap;
    if (!accounts.usd.fits(usd) || !accounts.tokens.fits(tokens)) return "own calls";
    if (!this.ceiling.fits(usd)) return "others";

    const settleUsd = accounts.usd.hold(usd);
    const settleTokens = accounts.tokens.hold(tokens);
    const settleCeiling = this.ceiling.hold(usd);
    return {
      cap,
      usd,
      clampedBy,
      settle: (charge) => {
        settleUsd(charge.usd);
        settleTokens(charge.tokens);
        const mostUsd = charge.unbounded ? Math.max(usd, charge.usd) : charge.usd;
        settleCeiling(mostUsd);
        for (const wake of this.waiting) wake();
        return mostUsd;
      },
    };
  }

  private nextSettlement(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.waiting.delete(wake);
        signal.removeEventListener("abort", wake);
        resolve();
      };
      this.waiting.add(wake);
      signal.addEventListener("abort", wake);
    });
  }
}
