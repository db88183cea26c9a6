import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../catalog/input-error.js";
import { once } from "../catalog/once.js";
import type { Plan } from "../catalog/plan.js";
import type { AttemptRecord } from "../catalog/record.js";
import type { Settings } from "../catalog/settings.js";
import { shownPath } from "../catalog/text-file.js";
import { problemId } from "../report/attempts.js";
import { groupBy, groupsOf } from "../report/grouping.js";
import { redactPlan, redactRecord } from "../report/redact.js";
import type { Results } from "../report/summary.js";
import { readResults } from "../run/results.js";
import { Store } from "../run/store.js";
import { currentSuite, readBoard, suiteResults } from "./board.js";
import { choicesAmong } from "./board-choices.js";
import { boardPaths, type Provenance, readPack } from "./board-files.js";
import { type Detail, readDetails } from "./detail.js";
import type { Packs } from "./packs.js";
import type { Ref, SuiteInfo } from "./page-data.js";

// Each merged task can make a suite, and a site need not grow with all of them.
const maxSuites = 5;

/** One suite's results, already redacted, from either kind of folder. */
export interface Source extends Pick<SuiteInfo, "id" | "name" | "state">, Results {
  clearedFlags: Settings["clearedFlags"];
  unloadable: string[];
  versionsOf(agent: string): number | null;
  provenanceOf(record: AttemptRecord): Provenance | null;
  packDetail(record: AttemptRecord, packs: Packs): Promise<Ref<Detail> | null>;
}

/** The suites of a results folder or a board folder, the current one first. */
export async function readSources(folder: string): Promise<Source[]> {
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new InputError(`${shownPath(folder)}: no such folder.`);
  }
  if (existsSync(join(folder, "plan.json"))) return [await fromResults(folder)];
  if (existsSync(join(folder, "merges"))) return fromBoard(folder);
  throw new InputError(
    `${shownPath(folder)}: has neither plan.json nor merges/. ` +
      "Give the --out folder of a run, or a checkout of the results branch.",
  );
}

async function fromResults(folder: string): Promise<Source> {
  const { plan, records, selections } = await readResults(folder);
  const store = new Store(folder);
  const open = new Set(plan.tasks.filter((task) => !task.private).map(({ name }) => name));
  const packDetails = async (packs: Packs) => {
    // A reader goes through one agent's attempts at one task, so those share a pack.
    const cells = groupsOf(records, ({ agent, task }) => `${agent}/${task}`).flat();
    const keys = cells.filter(({ task }) => open.has(task)).map(({ key }) => key);
    const refs = new Map<string, Ref<Detail>>();
    for await (const [key, detail] of readDetails(store, keys))
      refs.set(key, await packs.add(detail));
    return refs;
  };
  let details: ReturnType<typeof packDetails> | undefined;
  return {
    id: "results",
    name: null,
    state: "current",
    plan: onEqualTerms(redactPlan(plan)),
    records: records.map((record) => (open.has(record.task) ? record : redactRecord(record))),
    selections,
    clearedFlags: {},
    unloadable: [],
    versionsOf: () => null,
    provenanceOf: () => null,
    packDetail: async ({ key }, packs) => {
      details ??= packDetails(packs);
      return (await details).get(key) ?? null;
    },
  };
}

/** Runs into one folder may differ in their problems. An agent that skipped some is incomplete. */
function onEqualTerms(plan: Plan): Plan {
  const problems = groupBy(plan.attempts, ({ task, masked }) => problemId(task, masked));
  const skipped = [...problems].flatMap(([id, attempts]) => {
    const byAgent = groupBy(attempts, ({ agent }) => agent);
    const example = byAgent.get(attempts[0].agent) ?? [];
    return plan.agents
      .filter(({ name }) => !byAgent.has(name))
      .flatMap(({ name }) =>
        example.map((it) => ({ ...it, agent: name, key: `${name}/${id}/${it.attempt}` })),
      );
  });
  return { ...plan, attempts: [...plan.attempts, ...skipped] };
}

async function fromBoard(folder: string): Promise<Source[]> {
  const board = await readBoard(folder);
  const current = currentSuite(board);
  if (!current) return [];
  const others = board.suites.filter((suite) => suite !== current).reverse();
  const versions = groupBy(
    board.merges.flatMap(({ agents }) => agents),
    ({ name }) => name,
  );
  const adopted = new Map<string, Promise<number>>();
  return [current, ...others].slice(0, maxSuites).map((suite): Source => {
    const { entries, ...results } = suiteResults(board, suite);
    const runs = new Map(entries.map(({ record, run }) => [record.key, run]));
    const isAsked = suite === board.suites.at(-1);
    return {
      ...results,
      selections: choicesAmong(board.choices, results.plan, results.records),
      unloadable: board.merges.at(-1)?.unloadable ?? [],
      id: suite.id.slice(0, 8),
      name: suite.name,
      state: suite === current ? "current" : isAsked ? "pending" : "earlier",
      clearedFlags: board.merges.at(-1)?.clearedFlags ?? {},
      versionsOf: (agent) => groupsOf(versions.get(agent) ?? [], ({ hash }) => hash).length,
      provenanceOf: ({ key }) => runs.get(key) ?? null,
      packDetail: async ({ key }, packs) => {
        const run = runs.get(key);
        const pack = run?.details.find(({ keys }) => keys.includes(key));
        if (!run || !pack) return null;
        const file = join(folder, boardPaths.details(run.id, pack.id));
        const number = await once(adopted, file, async () => packs.adopt(readPack(file, pack.id)));
        return [number, pack.keys.indexOf(key)];
      },
    };
  });
}
