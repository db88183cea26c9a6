import { z } from "zod";
import { innerPath, sha256Field } from "./fields.js";

/** Where a task's code comes from. Anything fetched is pinned. */
export const sourceSchema = z.union([
  z.strictObject({ path: innerPath.describe("A folder inside the task's own.") }),
  z.strictObject({
    git: z.url({ protocol: /^https?$/, error: "Give the repository's https:// URL." }),
    commit: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[0-9a-f]{40}$/, "Give the full 40-digit commit; a branch or tag can move."),
  }),
  z.strictObject({
    pypi: z
      .string()
      .trim()
      .regex(/^[A-Za-z0-9][\w.-]*==[\w.+!-]+$/, "Write name==version, such as rank-bm25==0.2.2."),
    sha256: sha256Field.describe("Of the release's source archive or wheel."),
  }),
]);

export type SourceSpec = z.infer<typeof sourceSchema>;

/** The commit that `ref` names in the output of `git ls-remote URL ref ref^{}`. */
export function commitIn(listing: string, ref: string): string | undefined {
  const lines = listing.split("\n");
  // An annotated tag is an object of its own. Its line with ^{} names the commit.
  return [`refs/tags/${ref}^{}`, `refs/tags/${ref}`, `refs/heads/${ref}`, `${ref}^{}`, ref]
    .map((name) => lines.find((line) => line.endsWith(`\t${name}`))?.slice(0, 40))
    .find(Boolean);
}
