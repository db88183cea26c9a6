/** JSON that is refused unread. The message lacks the file's name, which callers add. */
export declare class OversizedJson extends Error {
}
export interface JsonLimits {
    /** Whatever walks a value takes a frame of the stack for each level. */
    depth?: number;
    /** A value takes many times the memory of its text. */
    values?: number;
}
/** `JSON.parse` for text from outside, which is measured before anything is built of it. */
export declare function parseJson(text: string, limits?: JsonLimits): unknown;
