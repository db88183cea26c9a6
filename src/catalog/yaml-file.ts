import {
  CORE_SCHEMA,
  DUMP_SCHEMA,
  defineScalarTag,
  dump,
  loadAll,
  NOT_RESOLVED,
  YAMLException,
} from "js-yaml";
import type { z } from "zod";
import { InputError } from "./input-error.js";
import { checkAgainst } from "./schema-problems.js";
import { readTextFile, shownPath } from "./text-file.js";

const maxYamlBytes = 2 ** 20;
const maxDepth = 32;
const maxValues = 50_000;

// YAML would keep a word processor's quotes, and a pattern or a glob in them would match nothing.
const curlyQuoted = defineScalarTag("!curly", {
  implicit: true,
  implicitFirstChars: ["“", "‘"],
  resolve: (text) => (/^(“[^“”]*”|‘[^‘]*’)$/.test(text) ? text.slice(1, -1) : NOT_RESOLVED),
  identify: () => false,
});
const schema = CORE_SCHEMA.withTags(curlyQuoted);

/** YAML that `readYaml` reads back as the same value. */
export function toYaml(value: unknown, lineWidth = -1): string {
  return dump(value, { schema: DUMP_SCHEMA.withTags(curlyQuoted), lineWidth, noRefs: true });
}

/** Reads one YAML document, unchecked. An empty file is an empty mapping. */
export async function readYaml(file: string): Promise<unknown> {
  const text = await readTextFile(file, maxYamlBytes);
  try {
    const options = { schema, maxAliases: 50, maxDepth };
    const documents = loadAll(text, options).filter((it) => it !== null);
    if (documents.length <= 1) return checkSize(documents[0] ?? {}, shownPath(file));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark ? `line ${error.mark.line + 1}: ` : "";
    throw new InputError(
      `${shownPath(file)}: ${line}${error.reason}. ${remedyFor(text, error.mark?.line)}`,
    );
  }
  throw new InputError(`${shownPath(file)}: holds several documents. Remove the --- between them.`);
}

/** Reads a YAML file and checks it, reporting every problem at once. */
export async function readYamlFile<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  return checkAgainst(schema, await readYaml(file), shownPath(file));
}

/** A few aliases can stand for billions of values, or for themselves. */
function checkSize(document: unknown, file: string): unknown {
  let [values, characters] = [0, 0];
  const visit = (value: unknown, depth: number) => {
    if (typeof value === "string") characters += value.length;
    if (++values > maxValues || characters > maxYamlBytes || depth > maxDepth) {
      const limits = `${maxValues} values, ${maxDepth} levels or 1 MiB of text`;
      throw new InputError(
        `${file}: with any aliases written out, is over the limit of ${limits}.`,
      );
    }
    if (typeof value !== "object" || value === null) return;
    for (const [key, inner] of Object.entries(value)) {
      if (!Array.isArray(value)) characters += key.length;
      visit(inner, depth + 1);
    }
  };
  visit(document, 0);
  return document;
}

/** The parser's own reason misleads for the slips that come of pasting from a page. */
function remedyFor(text: string, faultyLine = -1): string {
  const lines = text.split("\n");
  const pasted = lines.findIndex((line) => /(^ *|[:-])\u00a0/.test(line));
  if (pasted >= 0) return `Line ${pasted + 1} has a non-breaking space: type a plain one.`;
  if (text.trimStart().startsWith("```")) return "Remove the Markdown fence (```) around the file.";
  const line = lines[faultyLine] ?? "";
  if (/[:-] +[“‘]/.test(line)) return "Type straight quotes, not curly ones.";
  if (line.includes("\t")) return "Indent with spaces, and replace this line's tabs with spaces.";
  return "Indent with spaces, give each key once, and quote text that holds a colon or starts with a symbol.";
}
