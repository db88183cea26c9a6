import type { Metrics } from "../catalog/gold.js";
/** Results that cannot be read as metrics. */
export declare class BadResults extends Error {
}
export declare const maxResultsBytes: number;
/** Parses JSON as Python writes it, where NaN and Infinity stand bare. They become text. */
export declare function parseResults(text: string): unknown;
/** Gives each value the name of its place, such as `test.f1[0]`. A bare value is `value`. */
export declare function flatten(results: unknown): Metrics;
/** The last match of each pattern. A pattern that finds nothing gives no metric. */
export declare function matchMetrics(patterns: Record<string, string>, output: string): Metrics;
/** The number that some text spells, or else the text. */
export declare function asNumber(text: string): number | string;
