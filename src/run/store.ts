import { randomInt } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../catalog/input-error.js";
import { type Plan, planSchema } from "../catalog/plan.js";
import {
  type AttemptRecord,
  recordSchema,
  type Selection,
  selectionSchema,
} from "../catalog/record.js";
import { signatureSchema } from "../catalog/signature.js";
import { flushFile, isDraft, readStored, writeStored } from "../catalog/stored-file.js";
import { readEachStored } from "../catalog/stored-files.js";
import { shownPath } from "../catalog/text-file.js";
import type { Trajectory } from "../catalog/trajectory.js";
import type { Grant, ModelCall } from "../gateway/session.js";
import { submissionSchema } from "../kinds/kind.js";
import { lockOnMachine } from "../sandbox/machine-lock.js";
import { logCalls, readCalls } from "./call-log.js";
import { Ledger } from "./ledger.js";
import { mergePlans } from "./plan.js";
import { plannedSelections } from "./selections.js";

const evaluationSchema = z.object({ format: z.literal(1), freshSeed: z.int() });

/** An agent's finished work, saved before grading: `attempts/<key>/submission.json`. */
const workSchema = z.object({
  format: z.literal(1),
  submission: submissionSchema.nullable().describe("Null if the agent destroyed its sandbox."),
  stop: signatureSchema.nullable(),
  firstRun: recordSchema.shape.firstRun,
  flags: recordSchema.shape.flags,
  seconds: z.number(),
  spend: z
    .object({ usd: z.number(), input: z.int(), output: z.int() })
    .optional()
    .describe("This try's whole replies, if it could call a model."),
});

export type Work = z.infer<typeof workSchema>;

export type Keep = (record: AttemptRecord) => AttemptRecord | Promise<AttemptRecord>;

type Caller = "attempt" | "selection";

/** A results folder. Every file in it is written whole or not at all, so a run can always resume. */
export class Store {
  readonly folder: string;
  #ledger?: Ledger;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** It is read when first needed. */
  get ledger(): Ledger {
    this.#ledger ??= new Ledger(this.folder);
    return this.#ledger;
  }

  /** Makes the folder, and keeps other runs out of it until the result is called. */
  async claim(onWait: () => void): Promise<() => void> {
    try {
      mkdirSync(this.folder, { recursive: true });
      accessSync(this.folder, constants.W_OK);
    } catch (error) {
      throw new InputError(`${shownPath(this.folder)}: cannot hold results: ${messageOf(error)}`);
    }
    if (process.platform !== "linux") return () => {};
    const { dev, ino } = statSync(this.folder, { bigint: true });
    return lockOnMachine(`results-${dev}-${ino}`, undefined, onWait);
  }

  /** Removes what killed runs had half written, of the folder's own files and of these attempts'. */
  removeDrafts(keys: string[]): void {
    const folders = [
      this.folder,
      join(this.folder, "selections"),
      ...keys.map((key) => this.file(key, ".")),
    ];
    for (const folder of folders.filter((it) => existsSync(it))) {
      for (const name of readdirSync(folder).filter(isDraft)) rmSync(join(folder, name));
    }
  }

  /** The fresh seed: the one that shards share, or else one that is drawn once for the folder. */
  async settleSeed(sharedSeed?: number): Promise<number> {
    const known = await this.freshSeed();
    const freshSeed = sharedSeed ?? known ?? drawFreshSeed();
    if (known !== freshSeed) {
      await writeStored(join(this.folder, "evaluation.json"), { format: 1, freshSeed });
    }
    return freshSeed;
  }

  /** Adds a plan to the folder's. It supersedes earlier versions of its agents and tasks. */
  async addPlan(plan: Plan): Promise<void> {
    const earlier = await this.plan();
    await writeStored(join(this.folder, "plan.json"), earlier ? mergePlans(earlier, plan) : plan);
  }

  /** Null until a run has begun here. */
  async freshSeed(): Promise<number | null> {
    const known = await readStored(join(this.folder, "evaluation.json"), evaluationSchema);
    return known?.freshSeed ?? null;
  }

  plan(): Promise<Plan | null> {
    return readStored(join(this.folder, "plan.json"), planSchema);
  }

  /** The records that there are for a plan, in its order, or what `keep` makes of each. */
  async records(plan: Plan, keep: Keep = (record) => record): Promise<AttemptRecord[]> {
    const records: AttemptRecord[] = [];
    const fileOf = ({ key }: { key: string }) => this.file(key, "record.json");
    for await (const record of readEachStored(plan.attempts, fileOf, recordSchema)) {
      if (record) records.push(await keep(record));
    }
    return records;
  }

  saveRecord(record: AttemptRecord): Promise<void> {
    return writeStored(this.file(record.key, "record.json"), record);
  }

  hasWork(key: string): boolean {
    return existsSync(this.file(key, "submission.json"));
  }

  work(key: string): Promise<Work | null> {
    return readStored(this.file(key, "submission.json"), workSchema);
  }

  async saveWork(key: string, work: Work): Promise<void> {
    await this.#flushLog(key, "attempt");
    await writeStored(this.file(key, "submission.json"), work);
  }

  saveTrajectory(key: string, trajectory: Trajectory): Promise<void> {
    return writeStored(this.file(key, "trajectory.json"), trajectory);
  }

  /** The choices that verifiers have made for a plan. */
  async selections(plan: Plan): Promise<Selection[]> {
    const selections: Selection[] = [];
    for (const { key } of plannedSelections(plan)) {
      const selection = await readStored(this.#selectionFile(key), selectionSchema);
      if (selection) selections.push(selection);
    }
    return selections;
  }

  hasSelection(key: string): boolean {
    return existsSync(this.#selectionFile(key));
  }

  async saveSelection(key: string, selection: Selection): Promise<void> {
    await this.#flushLog(key, "selection");
    await writeStored(this.#selectionFile(key), selection);
  }

  /** Starts the log and the books of one try. An earlier try's log moves to `calls.N.jsonl`. */
  startLog(key: string, caller: Caller = "attempt"): Pick<Grant, "book" | "flushBooks" | "onCall"> {
    const file = this.#callsFile(key, caller);
    mkdirSync(dirname(file), { recursive: true });
    for (let earlier = 1; existsSync(file); earlier++) {
      const aside = file.replace(/jsonl$/, `${earlier}.jsonl`);
      if (!existsSync(aside)) renameSync(file, aside);
    }
    const { ledger } = this;
    return {
      book: (booking) => ledger.book(key, booking),
      flushBooks: () => ledger.flush(),
      onCall: logCalls(file),
    };
  }

  /** The model calls of the last try. */
  calls(key: string, caller: Caller = "attempt"): ModelCall[] {
    return readCalls(this.#callsFile(key, caller));
  }

  file(key: string, name: string): string {
    return join(this.folder, "attempts", key, name);
  }

  /** What is saved next says that the calls are over, so it must not outlast their log. */
  async #flushLog(key: string, caller: Caller): Promise<void> {
    const file = this.#callsFile(key, caller);
    if (existsSync(file)) await flushFile(file);
  }

  #selectionFile(key: string): string {
    return join(this.folder, "selections", `${key}.json`);
  }

  #callsFile(key: string, caller: Caller): string {
    if (caller === "attempt") return this.file(key, "calls.jsonl");
    return join(this.folder, "judges", key, "calls.jsonl");
  }
}

/** A seed that nobody can have prepared for, yet small enough for a script to multiply. */
export function drawFreshSeed(): number {
  return randomInt(100_000, 2_000_000);
}
