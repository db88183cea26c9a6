import { z } from "zod";
import type { Desk } from "../desk.js";

export interface ToolResult {
  text: string;
  /** A command's own code. For other tools, 0 if it worked and 1 if not. */
  exitCode: number;
  /** The output before it was cleaned, in which SUPER looks for landmarks. */
  raw?: string;
  /** The text has been cut to the limit already. */
  clipped?: boolean;
  /** The agent has finished. */
  final?: boolean;
}

export interface Tool<Parameters extends z.ZodObject = z.ZodObject> {
  description: string;
  parameters: Parameters;
  run(given: z.infer<Parameters>, desk: Desk): Promise<ToolResult>;
}

/** Ties the type of `run`'s arguments to `parameters`, and has any others refused. */
export function tool<Parameters extends z.ZodObject>(defined: Tool<Parameters>): Tool<Parameters> {
  return { ...defined, parameters: defined.parameters.strict() as Parameters };
}

export const done = (text: string): ToolResult => ({ text, exitCode: 0 });
export const failed = (text: string): ToolResult => ({ text, exitCode: 1 });

/** Text that reaches the system, which takes no NUL and no argument over 128 kB. */
export const systemText = z
  .string()
  .refine((text) => !text.includes("\0"), "cannot hold a NUL character.")
  .refine((text) => Buffer.byteLength(text) < 120_000, "is over 120 kB. Write a file instead.");

export const path = systemText.trim().min(1);
export const lineNumber = z.coerce.number<number>().int().min(1);
