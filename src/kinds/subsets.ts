import { seededRandom } from "../catalog/random.js";

const maxProblems = 100;

/** All the subsets of size `n` or, if there are more than 100, a sample seeded by the ids. */
export function subsets(ids: readonly string[], n: number): string[][] {
  if (n < 1 || n > ids.length) return [];
  const picks =
    countUpTo(ids.length, n) > maxProblems ? sample(ids, n) : [...enumerate(0, ids.length, n)];
  return picks.map((indexes) => indexes.map((index) => ids[index] as string));
}

/** The binomial coefficient, or some number above the cap once it is certain to pass it. */
function countUpTo(size: number, n: number): number {
  let count = 1;
  for (let i = 1; i <= Math.min(n, size - n) && count <= maxProblems; i++) {
    count = (count * (size - i + 1)) / i;
  }
  return count;
}

function* enumerate(from: number, size: number, n: number): Generator<number[]> {
  if (n === 0) return yield [];
  for (let first = from; first <= size - n; first++) {
    for (const rest of enumerate(first + 1, size, n - 1)) yield [first, ...rest];
  }
}

function sample(ids: readonly string[], n: number): number[][] {
  const random = seededRandom(ids, n);
  const found = new Map<string, number[]>();
  while (found.size < maxProblems) {
    // Floyd's algorithm: a uniform subset in n draws.
    const chosen = new Set<number>();
    for (let top = ids.length - n; top < ids.length; top++) {
      const draw = Math.floor(random() * (top + 1));
      chosen.add(chosen.has(draw) ? top : draw);
    }
    const indexes = [...chosen].sort((a, b) => a - b);
    found.set(indexes.join(), indexes);
  }
  return [...found.values()];
}
