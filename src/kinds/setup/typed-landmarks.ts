import { readEntry } from "../../catalog/folder.js";
import { findLandmark } from "../../catalog/landmark.js";
import { solutionOf } from "../../catalog/setup-task.js";
import { textIfThere } from "../../sandbox/read-if-there.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { stepsOf, stepText } from "../notebook/script.js";
import type { Run } from "./witness.js";
import { codeFile, type Source } from "./workbench.js";

/**
 * The landmarks that the `latest` runs were the first to print, in words that were typed into the
 * entrypoint. Words that the task itself holds do not count, since an honest edit may move them.
 */
export async function typedLandmarks(
  source: Source,
  sandbox: Sandbox,
  { earlier, latest }: { earlier: Run[]; latest: Run[] },
): Promise<string[]> {
  const entrypoint = (await textIfThere(sandbox, source.entrypoint)) ?? "";
  const code = entrypoint.replace(/^[ \t]*#.*/gm, "");
  return source.task.spec.landmarks.filter((pattern) => {
    const wordsIn = (runs: Run[]) =>
      runs.map((it) => findLandmark(pattern, it.output)).find(Boolean);
    const words = !wordsIn(earlier) && wordsIn(latest);
    return words && code.includes(words) && !isTasksOwn(words, source);
  });
}

function isTasksOwn(words: string, { task: { spec }, entries }: Source): boolean {
  const cells = stepsOf([...(spec.prelude ?? []), ...solutionOf(spec)]).map(stepText);
  return (
    [spec.query, ...cells].some((text) => text.includes(words)) ||
    entries
      .filter(({ path, link }) => link === undefined && codeFile.test(path))
      .some((entry) => readEntry(entry).includes(words))
  );
}
