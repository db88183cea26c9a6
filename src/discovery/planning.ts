import { existsSync } from "node:fs";
import {
  type ExperimentPlan,
  experimentPlanSchema,
  modelsOfPlan,
} from "../catalog/experiment-plan.js";
import { type Idea, ratings } from "../catalog/idea.js";
import { InputError } from "../catalog/input-error.js";
import { didYouMean } from "../catalog/suggest.js";
import { fillTemplate } from "../catalog/template.js";
import { shownPath } from "../catalog/text-file.js";
import { readYamlFile } from "../catalog/yaml-file.js";
import { experimentContract } from "../kinds/discovery/contract.js";
import { duration } from "../report/wording.js";
import { inParallel } from "../run/in-parallel.js";
import { consult } from "./consult.js";
import {
  type Library,
  listed,
  loadLibrary,
  summarize,
  unknownCodeblocks,
} from "./corpus/codeblocks.js";
import { writeEditable } from "./editable-file.js";
import { ideaAsText } from "./ideation/search.js";
import { effortOf } from "./ideation/selection.js";
import { type Lab, questionsAtOnce } from "./lab.js";
import { experimentModels, loadIdeas, type Project } from "./project.js";
import prompt from "./prompts/plan.md?raw";
import { furthestRun, loadRuns } from "./runs.js";

/** The ideas that are not rejected: the very interesting first, and then the least effort. */
export async function wantedIdeas(project: Project): Promise<Idea[]> {
  const rank = ({ rating }: Idea) => ratings.indexOf(rating ?? "could work");
  const ideas = (await loadIdeas(project)).filter(({ rating }) => rating !== "reject");
  return ideas.sort((a, b) => rank(a) - rank(b) || effortOf(a) - effortOf(b));
}

/** A plan that this folder can carry out, whoever wrote it. */
function feasiblePlan({ settings }: Project, library: Library) {
  const allowed = experimentModels(settings);
  return experimentPlanSchema.superRefine((plan, context) => {
    for (const message of unknownCodeblocks(library, plan.codeblocks)) {
      context.addIssue({ code: "custom", path: ["codeblocks"], message });
    }
    for (const model of modelsOfPlan(plan).filter((it) => !allowed.includes(it))) {
      const choice = allowed.join(" or ") || "none";
      const message = `${JSON.stringify(model)} is not in experimentModels. Use ${choice}.`;
      context.addIssue({ code: "custom", path: ["arms"], message });
    }
  });
}

/** An idea's plan, or null if it has none yet. */
export async function loadPlan(
  project: Project,
  idea: string,
  library: Library,
): Promise<ExperimentPlan | null> {
  const file = project.paths.plan(idea);
  return existsSync(file) ? readYamlFile(file, feasiblePlan(project, library)) : null;
}

/** The ideas that need a plan and can have one now. A follow-on has to wait for its parent. */
async function readyToPlan({ project, note }: Lab) {
  const { paths } = project;
  const runs = await loadRuns(project);
  const names = [...(await loadIdeas(project)).map((it) => it.name), ...runs.map((it) => it.idea)];
  return (await wantedIdeas(project)).flatMap((idea) => {
    const { name, follows } = idea;
    if (follows && !names.includes(follows)) {
      const problem = `there is no idea ${JSON.stringify(follows)}.${didYouMean(follows, names)}`;
      throw new InputError(`${shownPath(paths.idea(name))}: follows: ${problem}`);
    }
    const parent = follows ? furthestRun(runs, follows)?.run : undefined;
    if (follows && !parent) note(`${name} waits for a completed run of ${follows}.`);
    return existsSync(paths.plan(name)) || (follows && !parent) ? [] : [{ idea, parent }];
  });
}

/** Writes a plan for each idea that has none. A plan that exists is the researcher's to edit. */
export async function planIdeas(lab: Lab): Promise<void> {
  const { project } = lab;
  const { paths, settings } = project;
  const ready = await readyToPlan(lab);
  if (ready.length === 0) return;
  const library = await loadLibrary(project);
  const summaries = await summarize(lab, library);
  await inParallel(ready, questionsAtOnce, async ({ idea, parent }) => {
    const { name, notes } = idea;
    lab.host.progress(`Planning ${name}`);
    const earlier = parent && JSON.stringify({ plan: parent.plan, effect: parent.effect });
    const question = fillTemplate(prompt, {
      idea: ideaAsText(idea),
      notes: notes?.trim() ? `Follow the researcher's notes:\n\n${notes}` : "",
      parent: earlier ? `The code will start from this finished experiment's:\n\n${earlier}` : "",
      steering: settings.steering ?? "",
      usd: settings.limits.usd,
      time: duration(settings.limits.time),
      models: experimentModels(settings).join(", ") || "none",
      codeblocks: listed(summaries),
      contract: experimentContract,
    });
    const answer = await consult(lab, `plan of ${name}`, question, feasiblePlan(project, library));
    if (!answer.ok) return lab.note(`The model gave no usable plan for ${name}. ${answer.why}`);
    const advice = ["Edit this before it is run, or delete it to have it planned again."];
    await writeEditable(paths.plan(name), advice, answer.value);
  });
}
