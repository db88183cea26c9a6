import { join } from "node:path";
import { z } from "zod";
import { fenced } from "../../agents/code-blocks.js";
import { digest } from "../../catalog/digest.js";
import { moduleName } from "../../catalog/experiment-plan.js";
import { type IdeaContent, ideaContentSchema, lineageSchema } from "../../catalog/idea.js";
import { seededRandom } from "../../catalog/random.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { fillTemplate } from "../../catalog/template.js";
import { clip } from "../../report/clip.js";
import { inParallel } from "../../run/in-parallel.js";
import { consult } from "../consult.js";
import { listed, type Summaries } from "../corpus/codeblocks.js";
import type { Paper } from "../corpus/papers.js";
import { type Lab, questionsAtOnce } from "../lab.js";
import { experimentModels } from "../project.js";
import prompt from "../prompts/idea.md?raw";
import { type Bred, founders, instructions, type Mating, offspring } from "./breeding.js";
import { select } from "./selection.js";
import { isNearDuplicate } from "./similarity.js";

export interface Corpus {
  papers: Paper[];
  summaries: Summaries;
}

const maxPaperShown = 60_000;
const maxTakenShown = 100;
const storedIdea = z.object({
  format: z.literal(1),
  idea: ideaContentSchema.extend({ lineage: lineageSchema }),
});

/** Breeds and selects, and gives the survivors, fittest first. None is like a `known` idea. */
export async function evolve(lab: Lab, corpus: Corpus, known: IdeaContent[]): Promise<Bred[]> {
  const { generations, population, keep, seed } = lab.project.settings.search;
  const papers = corpus.papers.map(({ name }) => name);
  const genes = { papers, codeblocks: [...corpus.summaries.keys()] };
  const everyone: Bred[] = [];
  let survivors: Bred[] = [];
  for (let generation = 0; generation < generations; generation++) {
    lab.host.progress(`Breeding generation ${generation + 1} of ${generations}`);
    const random = seededRandom(seed, generation);
    const matings =
      survivors.length > 0
        ? offspring(survivors, population, (generation - 1) * population, random)
        : founders(genes, population, random);
    const taken = [...survivors, ...known];
    await inParallel([...matings.entries()], questionsAtOnce, async ([index, mating]) => {
      const child = await breed(lab, corpus, { ...mating, generation, index, taken });
      if (child && !known.some((it) => isNearDuplicate(it, child))) everyone.push(child);
    });
    survivors = select(everyone, Math.ceil(population / 2));
  }
  return select(everyone, keep);
}

type Birth = Mating & { generation: number; index: number; taken: IdeaContent[] };

/** An idea is kept under the hash of its question, so a search that resumes pays for none twice. */
async function breed(lab: Lab, corpus: Corpus, birth: Birth): Promise<Bred | null> {
  const { paths, settings } = lab.project;
  const { generation, index, operator, papers, codeblocks } = birth;
  const { model, search } = settings;
  const question = questionFor(lab, corpus, birth);
  const id = `g${generation}-${digest(question, model, search.seed, index).slice(0, 12)}`;
  const file = join(paths.search, `${id}.json`);
  const stored = await readStored(file, storedIdea);
  if (stored) return stored.idea;

  const answer = await consult(lab, `idea ${id}`, question, ideaContentSchema);
  if (!answer.ok) {
    lab.note(`The model gave no usable idea in generation ${generation + 1}. ${answer.why}`);
    return null;
  }
  // A codeblock that does not exist has to be built, and must not make an idea look easy.
  const resources = answer.value.resources.map((it) => {
    const isMadeUp = it.where === "codeblock" && !corpus.summaries.has(moduleName(it.name));
    return isMadeUp ? { ...it, where: "build" as const } : it;
  });
  const parents = birth.parents.map(({ lineage }) => lineage.id);
  const lineage = { id, generation, operator, parents, papers, codeblocks, model };
  const idea = { ...answer.value, resources, lineage };
  await writeStored(file, { format: 1, idea });
  return idea;
}

function questionFor({ project: { settings } }: Lab, corpus: Corpus, birth: Birth): string {
  const papers = corpus.papers.filter(({ name }) => birth.papers.includes(name));
  const taken = birth.taken.slice(0, maxTakenShown).map((it) => {
    return `- ${clip([it.task, it.intervention, it.baseline, it.metric].join(" | "), 400)}`;
  });
  return fillTemplate(prompt, {
    models: experimentModels(settings).join(", ") || "none",
    steering: settings.steering ?? "",
    operator: instructions[birth.operator],
    parents: birth.parents.map((it) => `Parent idea: ${ideaAsText(it)}`).join("\n\n"),
    papers: papers.map((it) => `${it.name}:\n${fenced(clip(it.text, maxPaperShown))}`).join("\n\n"),
    focus: birth.codeblocks.join(" and "),
    codeblocks: listed(corpus.summaries),
    taken: taken.join("\n") || "None yet.",
  });
}

/** An idea for a prompt, without its lineage and the researcher's marks. */
export function ideaAsText(idea: IdeaContent): string {
  return JSON.stringify(ideaContentSchema.parse(idea), null, 1);
}
