import { isOutputFile } from "../../../catalog/experiment-output.js";
import { once } from "../../../catalog/once.js";
import type { Comparison } from "../../../catalog/record.js";
import { signature } from "../../../report/signature.js";
import { comparisonsOf, describeDifference, worstOf } from "../../compare.js";
import { BrokenTask, type Grade, isBrokenTask, type Submission } from "../../kind.js";
import { type Code, codeHash, harnessFiles } from "../contract.js";
import { type Bench, givenPaths, mode } from "./materials.js";
import { compareRows, type Expected, examine, measureReference, rotOf } from "./measure.js";
import { stubsFor } from "./pose.js";

type Rerun = Pick<Grade, "signature" | "comparisons">;

/**
 * Grades one task's submissions. The audit shows that the planned code ran, but an arm could run it
 * and then return anything. So every row must also be the reference's, on a seed that is hidden.
 */
export class Grader {
  readonly #bench: Bench;
  readonly #seeds: number[];
  readonly #expected = new Map<string, Promise<Expected>>();
  readonly #reruns = new Map<string, Promise<Rerun>>();

  constructor(bench: Bench, freshSeed: number) {
    this.#bench = bench;
    this.#seeds = [bench.task.spec.seed, freshSeed];
  }

  /** The reference's rows, the public seed's first. */
  expected(): Promise<Expected[]> {
    return Promise.all(
      this.#seeds.map((seed) =>
        once(this.#expected, `${seed}`, () => this.#measure(seed), isBrokenTask),
      ),
    );
  }

  async grade({ files, otherChanges, deleted }: Submission): Promise<Grade> {
    const given = givenPaths(this.#bench);
    const own = Object.entries(files).filter(([path]) => !given.has(path));
    const code = new Map([...stubsFor(this.#bench.task.spec.plan), ...own]);
    const rerun = await once(this.#reruns, codeHash(code), () => this.#rerun(code));

    const lost = [...Object.keys(files), ...otherChanges, ...deleted].filter((it) => given.has(it));
    const unread = otherChanges.filter((path) => !given.has(path) && !isOutputFile(path));
    const dropped = [
      ...lost.map((path) => `${path}: a given file`),
      ...unread.map((path) => `${path}: not a Python module that can be read`),
    ];
    const blamed =
      rerun.signature &&
      lost[0] &&
      signature("dropped_edits", `Dropped ${dropped[0]}. Then: ${rerun.signature.evidence}`);
    return { ...rerun, signature: blamed || rerun.signature, dropped, answerMatched: null };
  }

  async #measure(seed: number): Promise<Expected> {
    const { task, host, environment, machine, codeblocks } = this.#bench;
    const shipped = codeHash(new Map([...codeblocks, ...harnessFiles(task.spec.plan)]));
    const inputs = [task.hash, shipped, environment.key, machine.hardware, seed];
    const run = await host.snapshots.remember("reference-rows", inputs, () =>
      measureReference(this.#bench, seed),
    );
    const rot = seed === task.spec.seed && rotOf(task.spec, task.gold, run);
    if (rot) throw new BrokenTask(rot);
    return run;
  }

  async #rerun(code: Code): Promise<Rerun> {
    const { spec } = this.#bench.task;
    const comparisons: Comparison[] = [];
    for (const { seed, rows } of await this.expected()) {
      const { signature: failure, audit } = await examine(this.#bench, code, seed);
      if (failure || !audit) return { signature: failure, comparisons };
      const which = seed === spec.seed ? "public" : "fresh";
      const differences = compareRows(spec, rows, audit.output.rows);
      comparisons.push(...comparisonsOf(differences, mode, which));
      const worst = worstOf(differences);
      if (!worst) continue;
      const where = which === "fresh" ? "Rows, on the fresh seed only" : "Rows";
      const evidence = `${where}: ${describeDifference(worst)}`;
      return { signature: signature("numerical_divergence", evidence), comparisons };
    }
    return { signature: null, comparisons };
  }
}
