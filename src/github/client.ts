import { setTimeout as sleep } from "node:timers/promises";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import Bottleneck from "bottleneck";
import { statusOf } from "../catalog/input-error.js";
import { fetchWhole } from "./whole-reply.js";

/** One repository, and the means to reach it. */
export interface Repository {
  api: Octokit;
  /** Spread into each request. */
  at: { owner: string; repo: string };
  /** Its web page, which is also where git finds it. */
  url: string;
  token: string;
  warn(message: string): void;
}

type ClientOptions = NonNullable<ConstructorParameters<typeof Octokit>[0]>;

const Client = Octokit.plugin(retry, throttling);
const maxRetries = 5;
const silent = () => {};

/** A client that waits out rate limits and tries again after a 5xx or a broken reply. */
export function connect(options: ClientOptions, warn: (message: string) => void): Octokit {
  const waitOut = (seconds: number, _request: unknown, _client: unknown, retries: number) => {
    warn(`GitHub's rate limit was reached. Waiting ${seconds} s.`);
    return retries < maxRetries;
  };
  // A job writes a few times, in turn, so it needs none of the pauses that suit a crawler.
  const inTurn = () => new Bottleneck.Group({ maxConcurrent: 1 });
  return new Client({
    ...options,
    request: { fetch: fetchWhole },
    log: { debug: silent, info: silent, warn, error: silent },
    // The throttle obeys the headers of a 403 or a 429; a blind retry would not.
    retry: { retries: maxRetries, doNotRetry: [400, 401, 403, 404, 409, 410, 422, 429, 451] },
    throttle: {
      onRateLimit: waitOut,
      onSecondaryRateLimit: waitOut,
      write: inTurn(),
      notifications: inTurn(),
    },
  });
}

/**
 * Looks for something and creates it if it is not there. A creation can succeed and still answer
 * 5xx, so it is never sent again without another look: `create` must pass `request` on.
 */
export async function findOrCreate<T>(
  find: () => Promise<T | undefined>,
  create: (request: { retries: 0 }) => Promise<T>,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    const found = await find();
    if (found) return found;
    try {
      return await create({ retries: 0 });
    } catch (error) {
      if (statusOf(error) < 500 || tries > maxRetries) throw error;
      await sleep(tries ** 2 * 1000);
    }
  }
}

/** Tries a transfer again after any fault but a refusal, pausing longer each time. */
export async function persistently<T>(transfer: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await transfer();
    } catch (error) {
      // The client has tried its own requests again already.
      if (statusOf(error) > 0 || tries === maxRetries) throw error;
      await sleep(tries ** 2 * 1000);
    }
  }
}

/** Whether a request failed because the job's token may not make it. */
export function lacksPermission(error: unknown): boolean {
  return statusOf(error) === 403 && /not accessible/i.test(String(error));
}

/** Does something that a job can do without. If the token may not, it says what is lacking. */
export async function ifPermitted<T>(
  { warn }: Repository,
  permission: string,
  purpose: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!lacksPermission(error)) throw error;
    warn(`Cannot ${purpose}. Give this job the permission "${permission}".`);
    return undefined;
  }
}
