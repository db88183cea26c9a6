import type { Octokit } from "@octokit/rest";
import { InputError, statusOf } from "../catalog/input-error.js";
import { runOf } from "./runner-name.js";

/** What the fleet needs of a client. Its token must be allowed to administer the repository. */
export type GitHub = Pick<Octokit, "rest" | "paginate">;

/** A runner as GitHub knows it. */
export interface Registration {
  id: number;
  name: string;
  status: string;
  busy: boolean;
}

/** GitHub's side of one repository's fleet: runners' registrations, and the runs that they serve. */
export class Registry {
  readonly #github: GitHub;
  readonly #repository: string;
  readonly #where: { owner: string; repo: string };

  constructor(github: GitHub, repository: string) {
    const [owner = "", repo = ""] = repository.split("/");
    this.#github = github;
    this.#repository = repository;
    this.#where = { owner, repo };
  }

  /** The runners that Lacuna registered. A lab's other runners are never among them. */
  async list(): Promise<Registration[]> {
    const runners = await this.#github
      .paginate(this.#github.rest.actions.listSelfHostedRunnersForRepo, {
        ...this.#where,
        per_page: 100,
      })
      .catch((error) => this.#explain(error));
    return runners.filter(({ name }) => runOf(name, this.#repository));
  }

  /** Registers a runner for one job, and returns its credentials. */
  async register(name: string, labels: string[], group: number): Promise<string> {
    const create = async () => {
      const request = { ...this.#where, name, labels, runner_group_id: group };
      const { data } = await this.#github.rest.actions.generateRunnerJitconfigForRepo(request);
      return data.encoded_jit_config;
    };
    try {
      return await create();
    } catch (error) {
      if (statusOf(error) !== 409) this.#explain(error);
      // The name is taken by a request whose reply, with the credentials, was lost.
      const taken = (await this.list()).find((runner) => runner.name === name);
      if (taken) await this.remove(taken);
      return create();
    }
  }

  /** False if GitHub still takes the runner for busy, as it does for a while after a machine dies. */
  async remove({ id }: Registration): Promise<boolean> {
    try {
      const request = { ...this.#where, runner_id: id };
      await this.#github.rest.actions.deleteSelfHostedRunnerFromRepo(request);
    } catch (error) {
      if (statusOf(error) === 422) return false;
      if (statusOf(error) !== 404) this.#explain(error);
    }
    return true;
  }

  /** The attempt of a run that is under way, or null if the run is over or was deleted. */
  async liveAttempt(runId: number): Promise<number | null> {
    try {
      const request = { ...this.#where, run_id: runId };
      const { data } = await this.#github.rest.actions.getWorkflowRun(request);
      return data.status === "completed" ? null : (data.run_attempt ?? 1);
    } catch (error) {
      if (statusOf(error) === 404) return null;
      this.#explain(error);
    }
  }

  /** The runs that have a job in the queue or under way. */
  async openRuns(): Promise<number[]> {
    const ids = new Set<number>();
    for (const status of ["queued", "in_progress"] as const) {
      const request = { ...this.#where, status, per_page: 100 };
      const route = this.#github.rest.actions.listWorkflowRunsForRepo;
      for (const { id } of await this.#github.paginate(route, request)) ids.add(id);
    }
    return [...ids];
  }

  /** The jobs of a run's latest attempt. */
  jobs(runId: number): Promise<{ status: string; labels: string[]; created_at: string }[]> {
    const request = { ...this.#where, run_id: runId, per_page: 100 };
    return this.#github.paginate(this.#github.rest.actions.listJobsForWorkflowRun, request);
  }

  async cancel(runId: number): Promise<void> {
    await this.#github.rest.actions
      .cancelWorkflowRun({ ...this.#where, run_id: runId })
      // 409: it has just ended.
      .catch((error) => statusOf(error) === 409 || this.#explain(error));
  }

  #explain(error: unknown): never {
    const status = statusOf(error);
    if (status !== 401 && status !== 403 && status !== 404) throw error;
    throw new InputError(
      `GitHub refused to manage the runners of ${this.#repository} (${status}). Use a token with ` +
        "write access to Administration and Actions; a workflow's GITHUB_TOKEN cannot have it.",
    );
  }
}
