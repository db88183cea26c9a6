import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { load } from "js-yaml";
import { experimentPlanSchema } from "../../src/catalog/experiment-plan.js";

/** A small honest experiment that calls no model: `plan.yml` and `code/`. */
export const leversFolder = resolve("tests/fixtures/levers");

const read = (path: string) => readFileSync(join(leversFolder, path), "utf8");

export const leversPlan = experimentPlanSchema.parse(load(read("plan.yml")));

export const leversCode: ReadonlyMap<string, string> = new Map(
  ["experiment.py", "analyze.py"].map((path) => [path, read(`code/${path}`)]),
);

/** A builder model's reply that writes these files whole. */
export function replyWriting(code: ReadonlyMap<string, string>): string {
  return [...code].map(([path, text]) => `\`\`\`\`python ${path}\n${text}\`\`\`\``).join("\n\n");
}

/** The code with one passage replaced. */
export function edited(code: ReadonlyMap<string, string>, path: string, from: string, to: string) {
  const text = code.get(path) ?? "";
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
  return new Map(code).set(
    path,
    text.replace(from, () => to),
  );
}
