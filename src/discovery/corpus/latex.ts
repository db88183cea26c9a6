import { posix } from "node:path";
import { InputError } from "../../catalog/input-error.js";

export const maxPaperLength = 2 ** 22;
const maxInputs = 2000;
const maxDepth = 32;

// Every repetition is bounded, so no input makes a pattern slow.
const inputCommand =
  /\\(?:input|include|subfile)(?:\s{0,9}\{([^{}\n]{1,200})\}| ([\w./-]{1,200}))/g;
const begin = "\\begin{document}";

/** A LaTeX project as one text. Nothing is executed, and nothing outside `files` is read. */
export function flattenLatex(files: ReadonlyMap<string, string>) {
  // A name from macOS has its accents in another Unicode form than the same name typed.
  const sources = new Map(
    [...files].map(([path, text]) => [path.normalize(), withoutComments(text)]),
  );
  const main = mainFile(sources);
  const missing: string[] = [];
  const used = { inputs: 0, length: 0 };

  const expand = (text: string, within: string[]): string => {
    used.inputs += 1;
    used.length += text.length;
    if (used.inputs > maxInputs || used.length > maxPaperLength) {
      throw new InputError(`is over the limit of ${maxInputs} inputs or 4 MiB of text.`);
    }
    if (within.length > maxDepth) {
      throw new InputError(`has inputs nested over the limit of ${maxDepth} levels.`);
    }
    return text.replace(inputCommand, (_, braced?: string, bare?: string) => {
      const name = (braced ?? bare ?? "").trim().normalize();
      const path = [`${name}.tex`, name]
        .map((it) => posix.join(posix.dirname(main), it))
        .find((it) => sources.has(it));
      if (!path) missing.push(name);
      if (!path || within.includes(path)) return "";
      return expand(sources.get(path) ?? "", [...within, path]);
    });
  };

  const source = sources.get(main) ?? "";
  const start = Math.max(0, source.indexOf(begin));
  // The preamble has the title and the macros that the formulas use. Its inputs may be packages.
  const preamble = expand(source.slice(0, start), [main])
    .split("\n")
    .filter((line) => !/^\s{0,9}\\(usepackage|documentclass)/.test(line));
  missing.length = 0;
  const [body = ""] = expand(source.slice(start), [main]).split("\\end{document}", 1);
  const text = `${preamble.join("\n")}${withoutBibliography(body)}`;
  return { text: text.replace(/\n{3,}/g, "\n\n"), missing };
}

/** The longest of the files that are documents. Figures are often small documents too. */
function mainFile(sources: ReadonlyMap<string, string>): string {
  const rank = (text: string) =>
    Number(text.includes(begin)) + Number(/\\(title|maketitle|begin\{abstract)/.test(text)) / 2;
  const [main] = [...sources].sort(
    ([pathA, a], [pathB, b]) =>
      rank(b) - rank(a) || b.length - a.length || (pathA < pathB ? -1 : 1),
  );
  if (!main) throw new InputError("holds no .tex file.");
  return main[0];
}

function withoutComments(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/\\.|%.*\n?/g, (found) => {
    return found.startsWith("%") ? "" : found;
  });
}

function withoutBibliography(text: string): string {
  const closing = "\\end{thebibliography}";
  const [start, end] = [text.indexOf("\\begin{thebibliography}"), text.indexOf(closing)];
  return start >= 0 && end > start ? text.slice(0, start) + text.slice(end + closing.length) : text;
}
