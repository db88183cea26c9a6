import { z } from "zod";
import { InputError, statusOf } from "../catalog/input-error.js";
import { checkAgainst } from "../catalog/schema-problems.js";
import type { Repository } from "./client.js";
import { commitId } from "./clone.js";
import { type Job, onDefaultBranch } from "./job.js";

/** A pull request at one commit. Nothing later asks GitHub what its head is, except to stop. */
export interface PinnedPull {
  number: number;
  /** The commit that settings and tasks come from. */
  base: string;
  head: string;
  /** Whether nobody with write access has pushed this commit, or asked for it by name. */
  fromStranger: boolean;
}

const side = z.object({ sha: commitId, repo: z.object({ id: z.int() }).nullable() });
const pullEvent = z.object({ pull_request: z.object({ number: z.int(), base: side, head: side }) });

const runEvent = z.object({
  workflow_run: z.object({
    event: z.string(),
    head_sha: commitId,
    head_branch: z.string(),
    head_repository: z.object({ id: z.int(), owner: z.object({ login: z.string() }) }),
  }),
});

const dispatch = z.object({
  "pull-request": z
    .string()
    .regex(/^#?\d+$/, "Give the pull request's number.")
    .transform((text) => Number(text.replace("#", ""))),
  sha: z.string().toLowerCase().pipe(commitId),
});

/** The pull request of a `pull_request` event. */
export function pullOfEvent({ event }: Job): PinnedPull {
  if (event.eventName !== "pull_request") {
    throw new InputError(`This command needs a pull_request event, not ${event.eventName}.`);
  }
  const { number, base, head } = checkAgainst(pullEvent, event.payload, "The event").pull_request;
  return { number, base: base.sha, head: head.sha, fromStranger: head.repo?.id !== base.repo?.id };
}

/** The pull request whose validation has just ended. Null if it is closed or has moved on. */
export async function pullOfValidation(job: Job): Promise<PinnedPull | null> {
  const run = checkAgainst(runEvent, job.event.payload, "The event").workflow_run;
  if (run.event !== "pull_request") return null;
  const { api, at } = job.repository;
  // The event's own list of pull requests is empty for a fork.
  const open = await api.paginate(api.rest.pulls.list, {
    ...at,
    state: "open",
    base: await onDefaultBranch(job),
    head: `${run.head_repository.owner.login}:${run.head_branch}`,
    per_page: 100,
  });
  const [pull, other] = open.filter(
    ({ head }) => head.sha === run.head_sha && head.repo?.id === run.head_repository.id,
  );
  if (other) throw new InputError("Several pull requests have this head. Close all but one.");
  if (!pull) return null;
  const fromStranger = run.head_repository.id !== pull.base.repo.id;
  return { number: pull.number, base: job.event.sha, head: run.head_sha, fromStranger };
}

/** The pull request that a maintainer named, with the commit that they mean. */
export async function pullOfDispatch(job: Job): Promise<PinnedPull> {
  const given = { "pull-request": job.inputs.pullRequest, sha: job.inputs.sha };
  const { "pull-request": number, sha } = checkAgainst(dispatch, given, "The inputs");
  const branch = await onDefaultBranch(job);
  const { api, at } = job.repository;
  const { data } = await api.rest.pulls.get({ ...at, pull_number: number });
  if (data.state === "open" && data.base.ref === branch && data.head.sha === sha) {
    return { number, base: job.event.sha, head: sha, fromStranger: false };
  }
  throw new InputError(
    `Pull request ${number} is not open into ${branch} with ${sha} as its head.`,
  );
}

/** Whether a pull request has been closed, or has got another head. */
export async function hasMovedOn({ api, at }: Repository, number: number, head: string) {
  const { data } = await api.rest.pulls.get({ ...at, pull_number: number });
  return data.state !== "open" || data.head.sha !== head;
}

/** GitHub creates a missing environment with no rules, and every run would pass straight through. */
export async function requireReviewers({ api, at }: Repository): Promise<void> {
  const rules = await api.rest.repos.getEnvironment({ ...at, environment_name: "approval" }).then(
    ({ data }) => data.protection_rules ?? [],
    (error) => (statusOf(error) === 404 ? [] : Promise.reject(error)),
  );
  if (rules.some(({ type }) => type === "required_reviewers")) return;
  throw new InputError(
    "Nobody would be asked to approve this fork's run. A maintainer must give the environment " +
      '"approval" required reviewers, or start the evaluate workflow by hand for this commit.',
  );
}

/** Where a pull request's branch left its base. */
export async function mergeBase({ api, at }: Repository, pull: PinnedPull): Promise<string> {
  const basehead = `${pull.base}...${pull.head}`;
  const { data } = await api.rest.repos.compareCommitsWithBasehead({
    ...at,
    basehead,
    per_page: 1,
  });
  return data.merge_base_commit.sha;
}
