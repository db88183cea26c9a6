/**
 * A test for a Python pattern, as SUPER searches for it: anywhere, with line feeds as spaces.
 * It takes linear time, so it throws on lookarounds and backreferences.
 */
export declare function compileLandmark(pattern: string): (output: string) => boolean;
/** The first words of `output` that match such a pattern. */
export declare function findLandmark(pattern: string, output: string): string | null;
