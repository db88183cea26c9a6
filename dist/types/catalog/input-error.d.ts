/** How many problems one error lists. */
export declare const maxProblems = 100;
/** Bad input: the problems found, each naming its file, key and remedy. Shown without a stack. */
export declare class InputError extends Error {
    name: string;
    readonly problems: string[];
    constructor(problems: string | string[]);
}
/** Awaits everything, so that one `InputError` can carry the problems of all the inputs. */
export declare function allInputs<T extends unknown[] | []>(pending: T): Promise<{
    [K in keyof T]: Awaited<T[K]>;
}>;
/** The message of anything thrown. */
export declare function messageOf(error: unknown): string;
/** Puts the name of the file at fault before each problem that `pending` ends in. */
export declare function inFile<T>(file: string, pending: Promise<T>): Promise<T>;
/** The HTTP status of a failed request, or 0 for any other error. */
export declare function statusOf(error: unknown): number;
