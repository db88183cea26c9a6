import { z } from "zod";
/** A time such as `30m`, as seconds. */
export declare const duration: z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>;
/** A size such as `4G`, as bytes. Units are powers of 1,024. */
export declare const size: z.ZodPipe<z.ZodPipe<z.ZodString, z.ZodTransform<number, string>>, z.ZodTransform<number, number>>;
/** A path that stays inside its folder, in normal form. */
export declare const innerPath: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
/** A SHA-256 in hex. */
export declare const sha256Field: z.ZodString;
/** A command for bash. It is passed as one argument, which Linux limits to 128 KiB. */
export declare const shellCommand: z.ZodString;
/** `name==version`, with optional extras and environment marker. */
export declare const pinnedRequirement: z.ZodString;
/** A container image, with its tag or digest. */
export declare const imageName: z.ZodString;
/** A host, or all below one, with an optional port. */
export declare const hostPattern: z.ZodString;
