/** A number agrees if it is within either. `relative` is a share of gold. */
export interface AnswerTolerance {
    absolute: number;
    relative: number;
}
/** One number, text or truth value of gold, with what was submitted in its place. */
export interface Leaf {
    name: string;
    gold: unknown;
    given: unknown;
    /** Its share of the score. A nested value weighs as one key of its parent. */
    weight: number;
}
/** Gold's values, each beside the submitted one. Keys that gold lacks are ignored. */
export declare function leavesOf(gold: unknown, given?: unknown, name?: string, weight?: number): Leaf[];
export declare function agrees(gold: unknown, given: unknown, tolerance: AnswerTolerance): boolean;
/** The weighted share of the leaves that pass `test`. It is exactly 1 if all do. */
export declare function shareOf(leaves: Leaf[], test: (leaf: Leaf) => boolean): number;
/** SUPER's accuracy, from 0 to 1: partial credit over gold's keys, with numbers within 0.01. */
export declare function scoreAnswer(gold: unknown, submitted: unknown, tolerance?: Partial<AnswerTolerance>): number;
/** The answer's shape, with zeros and empty texts in place of its values. */
export declare function zeroFilled(gold: unknown): unknown;
/** What an agent's answer says. Text that is no JSON is a string, and no answer is undefined. */
export declare function parseAnswer(text: string | null, gold: unknown): unknown;
/** The numbers in a text, as they are written. Digits within a name are none. */
export declare function numeralsIn(text: string): string[];
/** A test of whether `output` prints a value: a number within tolerance, or the text itself. */
export declare function printedIn(output: string, tolerance: AnswerTolerance): (gold: unknown) => boolean;
