import { InputError } from "../catalog/input-error.js";
import { findOrCreate, lacksPermission, type Repository } from "./client.js";

/** A pull request has at most one comment, and one commit status, on each of these. */
export type Topic = "evaluation" | "gate";

/** What a comment's text may take. GitHub's limit is 65,536, and markers need some room. */
export const maxCommentChars = 59_000;

export interface Comment {
  id: number;
  body?: string | null | undefined;
  html_url: string;
}

export const actionsBotId = 41898282;

/** The hidden line that opens each of Lacuna's comments and issues. */
export function marker(topic: string): string {
  return `<!-- lacuna:${topic} -->\n`;
}

/** Anyone can paste a marker, so the author must be the workflow's own account too. */
export function isOwn(post: Comment & { user: { id: number } | null }, topic: string): boolean {
  // A maintainer's edit in a browser changes the line endings.
  return post.user?.id === actionsBotId && (post.body ?? "").startsWith(marker(topic).trimEnd());
}

export async function findComment({ api, at }: Repository, pull: number, topic: Topic) {
  const request = { ...at, issue_number: pull, per_page: 100 };
  const comments = await api.paginate(api.rest.issues.listComments, request).catch(explainRefusal);
  return comments.find((comment) => isOwn(comment, topic));
}

/** Writes a topic's one comment, and returns its address. */
export async function upsertComment(
  repository: Repository,
  pull: number,
  topic: Topic,
  text: string,
): Promise<string> {
  const { api, at } = repository;
  const body = marker(topic) + text;
  const comment = await findOrCreate<Comment>(
    () => findComment(repository, pull, topic),
    async (request) =>
      (await api.rest.issues.createComment({ ...at, issue_number: pull, body, request })).data,
  ).catch(explainRefusal);
  if (comment.body !== body) {
    await api.rest.issues
      .updateComment({ ...at, comment_id: comment.id, body })
      .catch(explainRefusal);
  }
  return comment.html_url;
}

function explainRefusal(error: unknown): never {
  if (!lacksPermission(error)) throw error;
  throw new InputError('Cannot comment. Give this job the permission "pull-requests: write".');
}
