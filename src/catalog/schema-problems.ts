import { z } from "zod";
import { InputError, maxProblems } from "./input-error.js";
import { didYouMean } from "./suggest.js";

type Issue = z.core.$ZodIssue;

const maxKeysShown = 10;

const typeWords: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
};

/** Parses `value`, or throws every problem as `file: key: what is wrong and how to fix it`. */
export function checkAgainst<T>(schema: z.ZodType<T>, value: unknown, file: string): T {
  const result = tryParse(schema, value, file);
  if (result.success) return result.data;
  throw new InputError(
    result.error.issues
      .slice(0, maxProblems + 1)
      .flatMap(likeliest)
      .map(({ path, message }) => {
        return [file, z.core.toDotPath(path), message].filter(Boolean).join(": ");
      }),
  );
}

function tryParse<T>(schema: z.ZodType<T>, value: unknown, file: string) {
  try {
    return schema.safeParse(value, { error: explain });
  } catch (error) {
    // zod hands its issues on as arguments, and the stack holds only so many.
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(
      `${file}: has too many mistakes to list. Check that it is the right file.`,
    );
  }
}

/** Of a union's alternatives, reports the one that the author seems to have meant. */
function likeliest(issue: Issue): Issue[] {
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return [issue];
  const misfit = (issues: Issue[]) =>
    issues.reduce((sum, it) => {
      if (it.code === "unrecognized_keys") return sum + 10 * it.keys.length;
      return sum + (it.code === "invalid_type" && it.path.length === 0 ? 100 : 1);
    }, 0);
  const [best = []] = issue.errors.toSorted((a, b) => misfit(a) - misfit(b));
  return best.flatMap((it) => likeliest({ ...it, path: [...issue.path, ...it.path] }));
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      const wanted = typeWords[issue.expected] ?? issue.expected;
      if (issue.input === null)
        return `is empty. Give it ${wanted}, or remove the key if it is optional.`;
      if (issue.input === undefined) return `is missing. Give it ${wanted}.`;
      const quote = issue.expected === "string" && typeof issue.input !== "object";
      const unquote = typeof issue.input === "string" && /^([\d.]+|true|false)$/.test(issue.input);
      if (unquote) return `must be ${wanted}, not ${preview(issue.input)}. Remove the quotes.`;
      return `must be ${wanted}, not ${preview(issue.input)}.${quote ? " Put it in quotes." : ""}`;
    }
    case "unrecognized_keys": {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const remedy = (key: string) => didYouMean(key, known) || ` Use one of ${known.join(", ")}.`;
      const shown = issue.keys.slice(0, maxKeysShown);
      return shown.map((key) => `unknown key ${preview(key)}.${remedy(key)}`).join(" ");
    }
    case "invalid_value":
      return `must be ${issue.values.join(" or ")}, not ${preview(issue.input)}.`;
    case "invalid_union": {
      if (!Array.isArray(issue.options)) return undefined;
      const given = (issue.input as Record<string, unknown>)[`${issue.discriminator}`];
      const choices = issue.options.join(" or ");
      return given == null
        ? `is missing. Give ${choices}.`
        : `must be ${choices}, not ${preview(given)}.`;
    }
    case "too_small":
      if (issue.origin !== "number" && issue.minimum === 1) return "is empty. Fill it in.";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}.`;
    case "too_big":
      return `is over the limit of ${issue.maximum}${issue.origin === "string" ? " characters" : ""}.`;
    default:
      return undefined;
  }
}

function preview(value: unknown): string {
  if (value === undefined) return "nothing";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "keys and values";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}
