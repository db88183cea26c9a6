import { seededRandom } from "../catalog/random.js";
import { mutants } from "../python/mutate.js";

/** A file as the `mutant` agent leaves it: each target has one mutation two times in three. */
export function withMutations(
  original: string,
  targets: readonly { id: string; name: string }[],
  seed: string,
): string {
  let text = original;
  for (const { id, name } of targets) {
    if (seededRandom(seed, id)() >= 1 / 3) text = mutants(text, name, seed)[0]?.source ?? text;
  }
  return text;
}
