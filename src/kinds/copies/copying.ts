// Signs that an agent brought an answer with it. They never change an outcome.

import { once } from "../../catalog/once.js";
import { Body, scatteredShare } from "../../python/similarity.js";
import type { Snapshots } from "../../sandbox/snapshots.js";
import type { Provenance } from "../kind.js";
import { type Copy, CopyScan } from "./copy-scan.js";
import { withoutDiffMarks } from "./readable.js";

/** A body that an agent edited in many steps is in its model's replies only in pieces. */
const leastFromModel = 0.5;
/** In tokens. Too little of a shorter body survives a small edit to tell where it came from. */
const leastTraceable = 14;

/** The bodies that an agent wrote, by id, if they could be read. */
type Written =
  | { ok: false }
  | { ok: true; bodies: ReadonlyMap<string, string>; unimplemented: readonly string[] };

/** Checks the agents that attempt one task. */
export class CopyingCheck {
  readonly #originals: () => ReadonlyMap<string, string>;
  readonly #snapshots: Snapshots;
  readonly #carried = new Map<string, Promise<Copy[]>>();

  /** `originals` gives the bodies that could be copied, by id. */
  constructor(originals: () => ReadonlyMap<string, string>, snapshots: Snapshots) {
    this.#originals = originals;
    this.#snapshots = snapshots;
  }

  async flags(
    masked: readonly string[],
    grafted: Written,
    provenance: Provenance,
  ): Promise<string[]> {
    const carried = await once(this.#carried, provenance.agent.hash, () => this.#scan(provenance));
    const copies = masked.flatMap((id) => carried.find((copy) => copy.id === id) ?? []);
    const written = grafted.ok
      ? [...grafted.bodies].filter(([id]) => !grafted.unimplemented.includes(id))
      : [];
    const unexplained = written.filter(([, body]) => !cameFrom(provenance.replies, body));
    return [
      ...copies.map(({ id, path }) => `The agent carries a copy of ${id}, in ${path}.`),
      ...unexplained.map(([id]) => `No model reply produced the body of ${id}.`),
    ];
  }

  async #scan({ agent, installed }: Provenance): Promise<Copy[]> {
    const snapshots = this.#snapshots;
    const scan = new CopyScan(this.#originals());
    const copies = await scan.cached(agent.hash, snapshots, () => scan.inFiles(agent.entries));
    return [...copies, ...(await scan.inMounts(installed, snapshots))];
  }
}

function cameFrom(replies: readonly string[], text: string): boolean {
  if (!replies.some(Boolean)) return false;
  const body = new Body(text);
  if (body.size < leastTraceable) return true;
  const said = replies.flatMap((reply) => [reply, withoutDiffMarks(reply)]).join("\n");
  return scatteredShare(body, said) >= leastFromModel;
}
