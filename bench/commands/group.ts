import type { Cost } from "../whole-process.js";

/** How much input there is, and of what. Null for a command that takes none. */
export type Size = [count: number, unit: string] | null;

/** Puts one measurement in the table. */
export type Note = (command: string, size: Size, cost: Promise<Cost>) => Promise<Cost>;

/** Commands that share an input, of `scale` times the usual size. The cache starts empty. */
export type Group = (scale: number, note: Note) => Promise<void>;
