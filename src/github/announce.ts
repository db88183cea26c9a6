import { InputError } from "../catalog/input-error.js";
import { code, link } from "../report/markdown-text.js";
import { findComment, maxCommentChars, type Topic, upsertComment } from "./comments.js";
import { type Job, runUrl } from "./job.js";
import { type Memo, readMemo, writeMemo } from "./memo.js";
import { annotateCommit, annotationsOf, type Status, setStatus } from "./statuses.js";
import type { Target } from "./ticket.js";

/** Where one topic stands. */
export interface News extends Status {
  /** In Markdown. Without it, there is a comment only if one has to be brought up to date. */
  text?: string;
  memo?: Memo;
}

type Place = Pick<Target, "pull" | "head">;

export const nothingTo: Record<Topic, News> = {
  evaluation: { state: "success", description: "No agent to evaluate" },
  gate: { state: "success", description: "No task to gate" },
};

const maxProblemChars = 15_000;

/** Says where a topic stands, in the step's summary, the commit's status and the one comment. */
export async function announce(job: Job, { pull, head }: Place, topic: Topic, news: News) {
  if (news.text) job.summarize(news.text);
  if (pull === null) return;
  const { api, at } = job.repository;
  await setStatus(job, head, topic, news);
  // A slow run must not write over what a later push's run has said.
  if ((await api.rest.pulls.get({ ...at, pull_number: pull })).data.head.sha !== head) return;
  const earlier =
    news.text && news.memo ? undefined : await findComment(job.repository, pull, topic);
  if (!news.text && !earlier) return;
  const text = news.text ?? `## ${news.description}\n\n${footer(job, head)}\n`;
  const body = writeMemo(news.memo ?? readMemo(earlier)) + text.slice(0, maxCommentChars);
  const url = await upsertComment(job.repository, pull, topic, body);
  if (topic === "evaluation") job.output("comment-url", url);
}

export function footer(job: Job, commit: string): string {
  return `Commit ${code(commit.slice(0, 7))} · ${link("Workflow run", runUrl(job))}`;
}

/** Messages that may quote a stranger, as a list that leaves room for the rest of a comment. */
export function problemList(problems: string[]): string {
  const lines: string[] = [];
  let room = maxProblemChars;
  for (const problem of problems) {
    const line = `- ${code(problem.slice(0, 1000))}`;
    room -= line.length;
    if (room < 0) break;
    lines.push(line);
  }
  if (lines.length < problems.length) lines.push("- and more");
  return lines.join("\n");
}

/** Tells a pull request that it could not be planned, so that no status is left waiting. */
export async function announceRefusal(job: Job, place: Place, error: unknown): Promise<void> {
  if (!(error instanceof InputError)) {
    const status: Status = { state: "error", description: "Planning failed. See the run's log." };
    for (const topic of ["evaluation", "gate"] as const) {
      await setStatus(job, place.head, topic, status);
    }
    return;
  }
  const status: Status = { state: "failure", description: "Cannot be evaluated as it stands" };
  const parts = ["## This change cannot be evaluated", problemList(error.problems)];
  const text = `${[...parts, footer(job, place.head)].join("\n\n")}\n`;
  await announce(job, place, "evaluation", { ...status, text });
  await announce(job, place, "gate", status);
  await annotateCommit(job, place.head, annotationsOf(error.problems));
}
