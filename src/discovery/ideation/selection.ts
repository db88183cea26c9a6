import { digest } from "../../catalog/digest.js";
import type { IdeaContent, Resource } from "../../catalog/idea.js";
import { sumOf } from "../../report/grouping.js";
import { cluster, similarity } from "./similarity.js";

const effortPoints = {
  codeblock: { minor: 1, moderate: 2, major: 3 },
  build: { minor: 3, moderate: 4, major: 5 },
  external: { minor: 3, moderate: 10, major: 15 },
};

/** CodeScientist's score of the work that an idea needs. Less is more feasible. */
export function effortOf({ resources }: { resources: Omit<Resource, "name">[] }): number {
  return sumOf(resources, ({ where, effort }) => effortPoints[where][effort]);
}

/** The least effort first. Content breaks ties, so that the order of arrival never does. */
export function byEffort<T extends IdeaContent>(ideas: readonly T[]): T[] {
  return ideas
    .map((idea) => ({ idea, effort: effortOf(idea), key: digest(idea) }))
    .sort((a, b) => a.effort - b.effort || (a.key < b.key ? -1 : 1))
    .map(({ idea }) => idea);
}

/**
 * Up to `count` ideas, fittest first. A cluster competes through its most feasible member, and
 * each pick has the best sum of feasibility and distance from the earlier picks.
 */
export function select<T extends IdeaContent>(ideas: readonly T[], count: number): T[] {
  const champions = byEffort(cluster(ideas).flatMap((members) => byEffort(members).slice(0, 1)));
  const least = Math.min(...champions.map(effortOf));
  const left = champions.map((idea) => ({ idea, feasible: least / effortOf(idea), distance: 1 }));
  const fitness = (it: (typeof left)[number]) => it.feasible + it.distance;
  const chosen: T[] = [];
  while (chosen.length < count && left.length > 0) {
    const best = left.reduce((a, b) => (fitness(b) > fitness(a) ? b : a));
    left.splice(left.indexOf(best), 1);
    chosen.push(best.idea);
    for (const it of left) it.distance = Math.min(it.distance, 1 - similarity(it.idea, best.idea));
  }
  return chosen;
}
