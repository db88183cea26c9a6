import { posix } from "node:path";
import { z } from "zod";
import { pastedCharacter } from "./pasted-text.js";

const amountWithUnit = /^(\d+(?:\.\d+)?)\s*([a-z]+)$/i;

function quantity(units: Record<string, number>, example: string) {
  const remedy = `Write a number and a unit, such as ${example}.`;
  return z.string({ error: remedy }).transform((text, context) => {
    const [, amount, unit = ""] = amountWithUnit.exec(text.trim()) ?? [];
    const scale = Object.entries(units).find(([names]) =>
      names.split(" ").includes(unit.toLowerCase()),
    )?.[1];
    const value = Number(amount) * (scale ?? Number.NaN);
    if (value > 0) return value;
    context.addIssue({ code: "custom", message: `Cannot read ${JSON.stringify(text)}. ${remedy}` });
    return z.NEVER;
  });
}

/** A time such as `30m`, as seconds. */
export const duration = quantity(
  { "s sec second seconds": 1, "m min minute minutes": 60, "h hr hour hours": 3600 },
  "90s, 30m or 2h",
).refine((seconds) => seconds <= 120 * 3600, "The most is 120h.");

/** A size such as `4G`, as bytes. Units are powers of 1,024. */
export const size = quantity(
  { "k kb ki kib": 2 ** 10, "m mb mi mib": 2 ** 20, "g gb gi gib": 2 ** 30 },
  "512M or 4G",
).transform(Math.round);

/** A path that stays inside its folder, in normal form. */
export const innerPath = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .refine((path) => !path.includes("\0"), "A path cannot hold a NUL character.")
  .refine((path) => !path.includes("\\"), "Separate folders with /, not \\.")
  .transform((path) => posix.normalize(path).replace(/(?<=.)\/$/, ""))
  .refine(
    (path) => !posix.isAbsolute(path) && path.split("/")[0] !== "..",
    "Use a relative path that stays inside the folder.",
  );

/** A SHA-256 in hex. */
export const sha256Field = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[0-9a-f]{64}$/, "Give the file's SHA-256: 64 hex digits.");

/** What bash takes as text: quotations, comments, and all that follows a here-document's start. */
const quoted = /'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#[^\n]*|<<.*/gs;

/** A command for bash. It is passed as one argument, which Linux limits to 128 KiB. */
export const shellCommand = z
  .string()
  .trim()
  .min(1)
  .max(40_000, { abort: true })
  .refine((command) => !command.includes("\0"), "A command cannot hold a NUL character.")
  .superRefine((command, context) => {
    const pasted = pastedCharacter(command.replace(quoted, ""));
    if (pasted) context.addIssue(pasted);
  });

/** `name==version`, with optional extras and environment marker. */
export const pinnedRequirement = z
  .string()
  .trim()
  .regex(
    /^[A-Za-z0-9][\w.-]*(\[[\w., -]+\])?\s*==\s*[\w.+!-]+(\s*;[\w\s.<>=!~'"()-]+)?$/,
    "Pin an exact version, such as numpy==2.2.6.",
  );

/** A container image, with its tag or digest. */
export const imageName = z
  .string()
  .trim()
  .regex(
    /^([a-z0-9.-]+:\d+\/)?[a-z0-9][a-z0-9._/-]*(:\w[\w.-]*|(:\w[\w.-]*)?@sha256:[0-9a-f]{64})$/,
    "Write name:tag, such as python:3.12-slim, or name@sha256:digest.",
  );

/** A host, or all below one, with an optional port. */
export const hostPattern = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^(\*\.)?[a-z0-9.-]+(:\d+)?$/, "Give a host such as example.org or *.example.org:8443.");
