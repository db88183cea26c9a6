import { InputError, statusOf } from "../../catalog/input-error.js";
import { findOrCreate, type Repository } from "../client.js";
import { actionsBotId } from "../comments.js";
import type { Job } from "../job.js";
import type { Stage } from "./parcel.js";

const prefixes: Record<Stage, string> = { ideas: "lacuna/ideas-", experiments: "lacuna/reports-" };

/** A branch that no earlier run has used, so that no push is ever forced. */
export function newBranch({ event }: Job, stage: Stage): string {
  return `${prefixes[stage]}${event.runId}-${event.runAttempt}`;
}

/** The open pull request that the workflow made for a stage. Anyone can name a branch alike. */
export async function findOpenPull({ api, at }: Repository, base: string, stage: Stage) {
  const request = { ...at, state: "open", base, per_page: 100 } as const;
  const pulls = await api.paginate(api.rest.pulls.list, request);
  return pulls.find(
    ({ user, head }) => user?.id === actionsBotId && head.ref.startsWith(prefixes[stage]),
  );
}

export interface Proposal {
  stage: Stage;
  base: string;
  head: string;
  title: string;
  body: string;
}

/** Opens a stage's pull request, or brings its text up to date. Returns its address. */
export async function upsertPull(repository: Repository, { stage, ...proposal }: Proposal) {
  const { api, at } = repository;
  const pull = await findOrCreate<{ number: number; body: string | null; html_url: string }>(
    () => findOpenPull(repository, proposal.base, stage),
    async (request) => (await api.rest.pulls.create({ ...at, ...proposal, request })).data,
  ).catch((error: unknown) => {
    if (statusOf(error) !== 403) throw error;
    throw new InputError(
      `Cannot open a pull request from ${proposal.head}. Give this job the permission ` +
        '"pull-requests: write", turn on "Allow GitHub Actions to create and approve pull ' +
        "requests\" in the repository's settings, and re-run the job.",
    );
  });
  if (pull.body !== proposal.body) {
    await api.rest.pulls.update({ ...at, pull_number: pull.number, body: proposal.body });
  }
  return pull.html_url;
}
