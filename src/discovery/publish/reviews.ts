import { existsSync } from "node:fs";
import { join } from "node:path";
import { allInputs, InputError } from "../../catalog/input-error.js";
import { type Review, reviewSchema } from "../../catalog/review.js";
import { fillTemplate } from "../../catalog/template.js";
import { shownPath } from "../../catalog/text-file.js";
import { readYamlFile } from "../../catalog/yaml-file.js";
import { writeInto } from "../../kinds/discovery/run-folder.js";
import { namesIn, type Project } from "../project.js";
import form from "./review-form.yml?raw";

const reviewsFolder = "reviews";

/** Leaves an empty rubric for an idea that has a completed run. One that exists is never touched. */
export function writeReviewForm(project: Project, idea: string): void {
  const [folder, name] = [join(project.folder, reviewsFolder), `${idea}.yml`];
  if (!existsSync(join(folder, name))) writeInto(folder, name, fillTemplate(form, { idea }));
}

/** Every rubric, by its idea's name. */
export async function loadReviews({ folder }: Project): Promise<Map<string, Review>> {
  const files = namesIn(join(folder, reviewsFolder)).filter((file) => /\.ya?ml$/i.test(file));
  const reviews = files.map(async (file) => {
    const path = join(folder, reviewsFolder, file);
    const idea = /^([a-z0-9-]+)\.yml$/.exec(file)?.[1];
    if (!idea) throw new InputError(`${shownPath(path)}: Name it after its idea, ending in .yml.`);
    return [idea, await readYamlFile(path, reviewSchema)] as const;
  });
  return new Map(await allInputs(reviews));
}

/** Whether a person has found the work both sound and new. */
export function standingOf(review: Review | undefined) {
  if (review?.soundness === "unsound" || review?.novelty === "not novel") return "Rejected";
  return review?.soundness && review.novelty ? "Accepted" : "Not reviewed";
}
