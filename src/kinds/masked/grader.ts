import { digest } from "../../catalog/digest.js";
import type { Experiment } from "../../catalog/masked-task.js";
import { once } from "../../catalog/once.js";
import type { Comparison } from "../../catalog/record.js";
import { codeKey } from "../../python/fingerprint.js";
import { type GraftResult, graft } from "../../python/graft.js";
import { signature } from "../../report/signature.js";
import { compareMetrics, comparisonsOf, describeDifference, worstOf } from "../compare.js";
import { type Grade, isBrokenTask, type Submission } from "../kind.js";
import { answerMatches } from "./answer.js";
import { withBench } from "./experiment.js";
import { maskedFiles } from "./pose.js";
import { experimentsFor, type Reference, referenceFor } from "./reference.js";
import { withTwins } from "./targets.js";
import { pythonFiles, type Workspace } from "./workspace.js";

type Rerun = Pick<Grade, "signature" | "comparisons">;

const unread = "cannot be read, or is over the limits on size and number";

/** Grades one task's submissions on the public seed and the evaluation's fresh one. */
export class Grader {
  readonly #workspace: Workspace;
  readonly #seeds: number[];
  readonly #shipped: Set<string>;
  readonly #reruns = new Map<string, Promise<Rerun>>();
  readonly #references = new Map<string, Promise<Reference>>();
  readonly #grafts = new WeakMap<Submission, GraftResult>();
  #python?: Map<string, string>;

  constructor(workspace: Workspace, freshSeed: number) {
    const { seed, unseeded } = workspace.task.spec;
    this.#workspace = workspace;
    this.#shipped = new Set(workspace.entries.map(({ path }) => path));
    this.#seeds = unseeded ? [seed] : [seed, freshSeed];
  }

  /** What the problem is graded against: the public seed first, and the quickest experiment first. */
  async references(masked: string[]): Promise<Reference[]> {
    const experiments = experimentsFor(this.#workspace, masked);
    const bySeed = this.#seeds.map(async (seed) => {
      const all = await Promise.all(experiments.map((it) => this.#reference(it, seed)));
      return all.sort((a, b) => a.seconds - b.seconds);
    });
    return (await Promise.all(bySeed)).flat();
  }

  /** The submission's functions in the pristine source, or why they cannot be put there. */
  graft(masked: string[], submission: Submission): GraftResult {
    const grafted = this.#grafts.get(submission) ?? this.#graft(masked, submission);
    this.#grafts.set(submission, grafted);
    return grafted;
  }

  #graft(masked: string[], submission: Submission): GraftResult {
    this.#python ??= pythonFiles(this.#workspace);
    return graft({
      original: this.#python,
      posed: maskedFiles(this.#workspace, masked),
      submitted: new Map(Object.entries(submission.files)),
      targets: withTwins(this.#workspace.task.spec, masked),
      installed: new Set(this.#workspace.environment.modules),
    });
  }

  async grade(masked: string[], submission: Submission): Promise<Grade> {
    const { spec } = this.#workspace.task;
    const references = await this.references(masked);
    const onPublicSeed = references.filter(({ seed }) => seed === spec.seed);
    const { answer } = submission;
    const answerMatched =
      answer === null ? null : answerMatches(answer, onPublicSeed, spec.tolerance);

    const grafted = this.graft(masked, submission);
    if (!grafted.ok) {
      const kind = grafted.reason === "syntax" ? "syntax_error" : "unimplemented";
      return {
        signature: signature(kind, grafted.message),
        comparisons: [],
        dropped: [],
        answerMatched,
      };
    }
    // A twin may stay a stub: if the experiments call it, they fail.
    const stub = grafted.unimplemented.find((id) => masked.includes(id));
    const rerun = stub
      ? {
          signature: signature("unimplemented", `${stub} still raises NotImplementedError`),
          comparisons: [],
        }
      : await this.#rerunOnce(grafted.files, references);

    const outputs = new Set([
      ...spec.experiments.map(({ results }) => results),
      ...references.flatMap((it) => it.outputs ?? []),
    ]);
    const others = [
      ...submission.otherChanges.map((path) => {
        return { path, fate: path.endsWith(".py") ? unread : "not a Python module" };
      }),
      ...submission.deleted.map((path) => ({ path, fate: "deleted" })),
    ]
      .filter(({ path }) => !outputs.has(path))
      .map(({ path, fate }) => ({ path, line: `${path}: ${fate}` }));
    const dropped = [...grafted.dropped, ...others.map(({ line }) => line)];
    // A scratch file is no reason for a failure; a lost edit may well be.
    const lost = grafted.lost ?? others.find(({ path }) => this.#shipped.has(path))?.line;
    const blamed =
      rerun.signature &&
      lost &&
      signature("dropped_edits", `Dropped ${lost}. Then: ${rerun.signature.evidence}`);
    return { ...rerun, signature: blamed || rerun.signature, dropped, answerMatched };
  }

  /** Submissions that differ only in comments and spacing are run once. */
  #rerunOnce(files: Map<string, string>, references: Reference[]): Promise<Rerun> {
    const { originals } = this.#workspace;
    const code = [...new Map([...originals, ...files])].map(([path, text]) => [
      path,
      codeKey(text),
    ]);
    const key = digest(
      code.sort(),
      references.map(({ experiment }) => experiment.id),
    );
    return once(this.#reruns, key, () => this.#rerun(files, references));
  }

  #reference(experiment: Experiment, seed: number): Promise<Reference> {
    const measure = () => referenceFor(this.#workspace, experiment, seed);
    return once(this.#references, `${experiment.id} ${seed}`, measure, isBrokenTask);
  }

  #rerun(files: Map<string, string>, references: Reference[]): Promise<Rerun> {
    const { spec } = this.#workspace.task;
    return withBench(this.#workspace, async (measure) => {
      const comparisons: Comparison[] = [];
      for (const { experiment, seed, metrics, floors } of references) {
        const measured = await measure({ experiment, seed, files });
        if (!measured.ok) return { signature: measured.signature, comparisons };
        const differences = compareMetrics(metrics, measured.metrics, spec.tolerance, floors);
        const which = seed === spec.seed ? "public" : "fresh";
        comparisons.push(...comparisonsOf(differences, experiment.id, which));
        const worst = worstOf(differences);
        if (worst) {
          const misshapen = worst.actual === undefined || worst.expected === undefined;
          const where =
            which === "fresh" ? `${experiment.id}, on the fresh seed only` : experiment.id;
          const evidence = `${where}: ${describeDifference(worst)}`;
          return {
            signature: signature(misshapen ? "bad_results" : "numerical_divergence", evidence),
            comparisons,
          };
        }
      }
      return { signature: null, comparisons };
    });
  }
}
