import { join, resolve } from "node:path";
import { packageRoot } from "../catalog/locate.js";
import { initRepo, type RepoOptions } from "../github/init-repo.js";
import { type OutputOptions, print } from "./output.js";

export async function repo(folder: string, options: RepoOptions & OutputOptions): Promise<void> {
  const written = await initRepo(resolve(folder), options);
  print(options, written, () =>
    [
      ...written.files.map((file) => `Wrote ${file}`),
      `The workflows run ${written.action}, and publish from ${written.branch}.`,
      `Before you push them, make the settings in ${join(packageRoot, "docs/hosting.md")}`,
    ].join("\n"),
  );
}
