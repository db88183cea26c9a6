import { z } from "zod";
/** Where a task's code comes from. Anything fetched is pinned. */
export declare const sourceSchema: z.ZodUnion<readonly [z.ZodObject<{
    path: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
}, z.core.$strict>, z.ZodObject<{
    git: z.ZodURL;
    commit: z.ZodString;
}, z.core.$strict>, z.ZodObject<{
    pypi: z.ZodString;
    sha256: z.ZodString;
}, z.core.$strict>]>;
export type SourceSpec = z.infer<typeof sourceSchema>;
/** The commit that `ref` names in the output of `git ls-remote URL ref ref^{}`. */
export declare function commitIn(listing: string, ref: string): string | undefined;
