import { LRUCache } from "lru-cache";
import grammarWasm from "tree-sitter-python/tree-sitter-python.wasm?bytes";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import runtimeWasm from "web-tree-sitter/web-tree-sitter.wasm?bytes";
import { InputError } from "../catalog/input-error.js";
import { columns, type Layout, type LogicalLine, SyntaxFault, scanLayout } from "./layout.js";
import { SyntaxNode, walk } from "./syntax-node.js";
import { countUpTo, excerpt, LINE_BREAK, lineEnding, lineStarts } from "./text.js";

const STARRED_DISPLAY = /\*(?= *[([{'"])(?<=(?:[,=[]|\b(?:return|yield|in)) *\*)/g;

let loading: Promise<void> | undefined;
let parser: Parser | undefined;

/** Loads the grammar. Everything else in this folder is synchronous and needs it first. */
export function loadPython(): Promise<void> {
  loading ??= (async () => {
    await Parser.init({ wasmBinary: runtimeWasm, locateFile: (name: string) => name });
    parser = new Parser().setLanguage(await Language.load(grammarWasm));
  })();
  return loading;
}

/** Source that is not Python 3. The message lacks the file's name, which callers add. */
export class PythonSyntaxError extends InputError {
  constructor(
    readonly line: number,
    readonly text: string,
    message = `line ${line} is not valid Python 3: ${text}`,
  ) {
    super(message);
  }
}

/** A tree takes about 500 bytes for each token. */
export const maxTokens = 600_000;

/** Source that is refused unread, and is then treated like any other that does not parse. */
export class PythonTooLarge extends PythonSyntaxError {
  constructor(limit: string) {
    super(1, `over the limit of ${limit}`, `is over the limit of ${limit}`);
  }
}

/** The words and symbols of a source, which are at least its tokens. Counting stops past `most`. */
export function countTokens(source: string, most: number): number {
  const token = /[\w\u0080-\uffff]+|\S/g;
  let count = 0;
  while (count <= most && token.test(source)) count++;
  return count;
}

/** A parsed file. */
export class PythonModule {
  readonly eol: string;
  private readonly physicalStarts: number[];
  private readonly logicalStarts: number[];

  constructor(
    readonly source: string,
    readonly root: SyntaxNode,
    readonly layout: Layout,
  ) {
    this.eol = lineEnding(source);
    this.physicalStarts = lineStarts(source);
    this.logicalStarts = layout.lines.map((line) => line.start);
  }

  /** The 1-based number of the line that holds an offset. */
  lineNumber(offset: number): number {
    return countUpTo(this.physicalStarts, offset);
  }

  logicalLine(offset: number): LogicalLine {
    return this.layout.lines[countUpTo(this.logicalStarts, offset) - 1] as LogicalLine;
  }

  /** The end of a statement's last line, or of the comments after it that are indented under it. */
  extent(statement: SyntaxNode): number {
    const margin = columns(this.logicalLine(statement.start).indent);
    let end = this.logicalLine(statement.end - 1).end;
    let afterBlank = false;
    for (let index = this.lineNumber(end); index < this.physicalStarts.length; index++) {
      const start = this.physicalStarts[index] as number;
      const line = this.source.slice(start, this.physicalStarts[index + 1]).replace(LINE_BREAK, "");
      const text = line.trimStart();
      if (text && !text.startsWith("#")) break;
      if (text && columns(line.slice(0, -text.length)) > margin) end = start + line.length;
      else if (text && afterBlank) break;
      afterBlank = !text;
    }
    return end;
  }
}

// Every attempt at a problem masks, grafts and scans the same few files.
const parsed = new LRUCache<string, PythonModule>({
  maxSize: 2 ** 20,
  sizeCalculation: (_, source) => source.length + 1,
  memoMethod: parseAnew,
});

/** Parses a file into plain objects, or throws a `PythonSyntaxError`. */
export function parse(source: string): PythonModule {
  return parsed.memo(source);
}

/** For a caller that reads each of many files once. Trees that die young cost the collector little. */
export function forgetParsed(): void {
  parsed.clear();
}

function parseAnew(source: string): PythonModule {
  if (source.length > maxTokens && countTokens(source, maxTokens) > maxTokens) {
    throw new PythonTooLarge(`${maxTokens} words and symbols`);
  }
  try {
    const layout = scanLayout(source);
    const root = buildTree(source, layout);
    checkLineBreaks(root, layout);
    return new PythonModule(source, root, layout);
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    const starts = lineStarts(source);
    const line = countUpTo(starts, error.offset);
    throw new PythonSyntaxError(line, excerpt(source.slice(starts[line - 1]).trimStart(), 120));
  }
}

/** Like `parse`, but a syntax error is returned. */
export function tryParse(source: string): PythonModule | PythonSyntaxError {
  try {
    return parse(source);
  } catch (error) {
    if (error instanceof PythonSyntaxError) return error;
    throw error;
  }
}

/** The first error of grammar or indentation. CPython's compiler may still find others. */
export function syntaxError(source: string): { line: number; text: string } | null {
  const result = tryParse(source);
  return result instanceof PythonSyntaxError ? { line: result.line, text: result.text } : null;
}

/**
 * The source with the same offsets, but no comments, continuations or text in strings, and one
 * space of indentation a block. tree-sitter misreads outdented continuation lines, and takes
 * quadratic time over a run of comments.
 */
function simplified(source: string, layout: Layout): string {
  const original = Buffer.from(source, "utf16le");
  const view = Buffer.alloc(original.length + 2, "\n", "utf16le");
  const fill = (text: string, start: number, end: number) => {
    if (start < end) view.fill(text, 2 * start, 2 * end, "utf16le");
  };
  for (const { start, end, depth } of layout.lines) {
    fill(" ", start - depth, start);
    original.copy(view, 2 * start, 2 * start, 2 * end);
  }
  for (const { start, end } of layout.gaps) fill(" ", start, end);
  for (const { start, end } of layout.texts) fill("x", start, end);
  // The grammar lacks `a, *[b]` outside brackets, and reads it well enough without the star.
  return view.toString("utf16le").replace(STARRED_DISPLAY, " ");
}

function buildTree(source: string, layout: Layout): SyntaxNode {
  if (!parser) throw new Error("Await loadPython() before parsing Python.");
  const view = simplified(source, layout);
  let reached = 0;
  let recovering = 0;
  const tree = parser.parse(view, null, {
    // Recovery can take quadratic time. A little of it places the error exactly.
    progressCallback: ({ hasError, currentOffset }) => {
      if (recovering === 0) reached = currentOffset / 2;
      return hasError && ++recovering > 200;
    },
  });
  if (!tree) {
    parser.reset();
    throw new SyntaxFault(Math.min(reached, source.length));
  }
  const cursor = tree.walk();
  try {
    return copyTree(source, cursor, tree.rootNode.hasError);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyTree(source: string, cursor: TreeCursor, faulty: boolean): SyntaxNode {
  const root = new SyntaxNode(source, "module", true, null, 0, source.length, null);
  let parent = root;
  let more = cursor.gotoFirstChild();
  while (more) {
    const { nodeType, nodeIsNamed, currentFieldName: role, startIndex, endIndex } = cursor;
    const node = new SyntaxNode(source, nodeType, nodeIsNamed, role, startIndex, endIndex, parent);
    if (faulty && (nodeType === "ERROR" || cursor.nodeIsMissing)) throw new SyntaxFault(startIndex);
    if (isPython2(node)) throw new SyntaxFault(startIndex);
    parent.children.push(node);
    if (nodeIsNamed && nodeType !== "identifier" && cursor.gotoFirstChild()) {
      parent = node;
      continue;
    }
    more = cursor.gotoNextSibling();
    while (!more && parent.parent) {
      // A block's own end would take in the blank lines that follow it.
      parent.end = parent.type === "format_specifier" ? parent.end : lastEnd(parent);
      parent = parent.parent;
      cursor.gotoParent();
      more = cursor.gotoNextSibling();
    }
  }
  if (faulty) throw new SyntaxFault(firstFault(cursor));
  return root;
}

/** tree-sitter lets an unfinished statement, such as `x = 1 +`, run on into the next line. */
function checkLineBreaks(root: SyntaxNode, { lines }: Layout): void {
  const starts = new Set<number>();
  walk(root, (node) => {
    const isLine = /^(module|block|decorator)$|_(statement|definition|clause)$/.test(node.type);
    if (isLine) starts.add(node.start);
    return isLine;
  });
  const runOn = lines.findIndex((line) => !starts.has(line.start));
  if (runOn >= 0) throw new SyntaxFault(lines[runOn - 1]?.start ?? 0);
}

function lastEnd(node: SyntaxNode): number {
  return node.children.at(-1)?.end ?? node.end;
}

/** Finds a missing token that the tree does not show, such as the end of a line. */
function firstFault(cursor: TreeCursor): number {
  cursor.gotoParent();
  let node = cursor.currentNode;
  for (;;) {
    const child = node.children.find((candidate) => candidate.hasError);
    if (!child) return node.startIndex;
    node = child;
  }
}

function isPython2(node: SyntaxNode): boolean {
  if (node.type === "print_statement") return !/^print\s*(>>|[(*[+-])/.test(node.text);
  return node.type === "exec_statement" || node.type === "<>";
}
