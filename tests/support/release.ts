import { cpSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { readJson, tempFolder } from "./folders.js";

/** What a release of the repository holds for its users, with today's source as its dist/. */
export function releaseFolder(): string {
  const folder = tempFolder();
  const { files } = readJson("package.json") as { files: string[] };
  for (const name of ["action.yml", "package.json", "package-lock.json", ".gitignore", ...files]) {
    cpSync(name === "dist" ? inject("bundle") : name, join(folder, name), { recursive: true });
  }
  return folder;
}
