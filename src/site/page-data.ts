import type { Comparison, Machine } from "../catalog/record.js";
import type { Interval, Scope } from "../report/interval.js";
import type { Counts, Score } from "../report/scores.js";
import type { AspectScores } from "../report/setup-scores.js";
import type { VerifierScore } from "../report/verifier-scores.js";
import type { Detail } from "./detail.js";
import type { Standing } from "./ranking.js";

// What the builder hands to the page. Every figure is worked out at build time.

/** The place of a value that the page loads when it needs it. */
export type Ref<T> = [pack: number, index: number] & { readonly value?: T };

/** All that `index.html` holds. */
export interface Site {
  title: string;
  repository: string | null;
  /** The folder of this build's packs, so that an open page never mixes two builds. */
  packs: string;
  /** The current one first. */
  suites: SuiteInfo[];
  /** The folders of merged agents and tasks that no longer load. */
  unloadable: string[];
  /** The first suite, with every size of problem. Null if it is too long to stand here. */
  first: View | null;
}

export interface SuiteInfo {
  id: string;
  /** Null for a results folder. */
  name: string | null;
  state: "current" | "pending" | "earlier";
  all: Ref<View>;
  /** Empty if all problems have one size. */
  byN: { n: number; view: Ref<View> }[];
}

/** One ranking. */
export interface View {
  rows: Row[];
  tasks: number;
  problems: number;
  graded: number;
  measuredAt: string | null;
  scope: Scope;
  /** The k of each row's `passAtK`. */
  k: number;
  figures: Ref<Figures>;
  /** If so, they are loaded only on request. */
  figuresAreLarge: boolean;
}

export interface Row {
  name: string;
  /** The model, or what stands in its place. */
  about: string;
  standing: Standing;
  isBaseline: boolean;
  rank: number | null;
  tied: boolean;
  score: Score | null;
  passAtK: number | null;
  planned: number;
  missing: number;
  usdPerAttempt: number | null;
  page: Ref<AgentPage>;
}

/** A score and its interval at one n or k. */
export type Point = [x: number, score: number, low: number, high: number];

/** A task's score, if any attempt was graded, and how many attempts are missing. */
export type Cell = [score: number | null, missing: number];

/** The charts and the grid. `agents` follows the view's rows, and `cells` follows `tasks`. */
export interface Figures {
  tasks: { name: string; private: boolean; seeded: boolean }[];
  agents: { byN: Point[]; byK: Point[]; cells: Cell[] }[];
}

export interface AgentPage {
  hash: string;
  kind: string;
  /** How many versions of it have been merged. Null for a results folder. */
  versions: number | null;
  badge: string | null;
  counts: Counts;
  usd: number;
  overBaseline: { difference: number; interval: Interval; pValue: number } | null;
  flags: { text: string; count: number }[];
  /** Empty without set-up tasks. */
  byAspect: AspectScores[];
  verifiers: VerifierScore[];
  failures: { label: string; count: number }[];
  tasks: { name: string; score: Score | null; counts: Counts; attempts: Ref<CellPage> }[];
}

export interface CellPage {
  private: boolean;
  problems: { masked: string[]; attempts: AttemptLink[] }[];
}

export interface AttemptLink {
  number: number;
  /** Null if it has not been run. */
  result: { key: string; outcome: Outcome; label: string; page: Ref<AttemptPage> } | null;
}

export type Outcome = "pass" | "fail" | "error";

export interface AttemptPage {
  evidence: string;
  fingerprint: string;
  costUsd: number;
  tokens: { input: number; output: number };
  seconds: { agent: number; grading: number };
  finishedAt: string;
  machine: Machine | null;
  commit: string | null;
  run: string | null;
  flags: string[];
  dropped: string[];
  /** Those out of tolerance first. */
  comparisons: Comparison[];
  comparisonsLeftOut: number;
  detail: Ref<Detail> | null;
}
