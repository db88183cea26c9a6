import fc from "fast-check";
import type { Paragraph } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { compareAgents } from "../../src/report/compare-agents.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { code, link, table } from "../../src/report/markdown-text.js";
import { plainLine, plainText } from "../../src/report/plain-text.js";
import { summarize } from "../../src/report/summary.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { resultsOf } from "./results.js";

const parse = (markdown: string) =>
  fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

/** The parsed tree without the content of code spans, so all that a stranger must not change. */
const outline = (markdown: string) =>
  JSON.stringify(parse(markdown), (key, value) => {
    if (key === "position") return undefined;
    return value?.type === "inlineCode" ? "code" : value;
  });

const pieces = [
  "`",
  "```",
  "|",
  "\\",
  "\n",
  "\r",
  " ",
  "@a",
  "#1",
  "<b>",
  "[a](b)",
  "www.a.test",
  "::",
  "::x::",
  "##[",
  "#",
  "\x1b[1m",
  "\0",
  "\u202e",
  "字",
  "*",
  "x".repeat(30),
];
const hostile = fc
  .array(fc.constantFrom(...pieces), { maxLength: 12 })
  .map((parts) => parts.join(""));
const command = /^\s*::|##\[|(?![\n\t])\p{Cc}/mu;

test("untrusted text stays one code span, in prose and in a table", () => {
  const page = (text: string) =>
    `${code(text)} a\n\n${table([
      ["a", "b"],
      [code(text), code(text)],
    ])}`;
  const expected = outline(page("x"));
  const property = fc.property(hostile, (text) => {
    expect(outline(page(text))).toBe(expected);
    expect(page(text)).not.toMatch(command);
    expect(plainText(text)).not.toMatch(command);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("ordinary text is left as it is", () => {
  expect(code("m.py::Ridge.fit")).toBe("`m.py::Ridge.fit`");
  expect(plainText("x[::2]\n\tm.py::f")).toBe("x[::2]\n\tm.py::f");
  expect(link("Run", "https://a.test/1")).toBe("[Run](<https://a.test/1>)");
  expect(link("Run", "javascript:x")).toBe("`Run`");
});

test("hostile names, evidence and flags change neither a comment's shape nor a terminal's width", () => {
  const summaryWith = (text: string) => {
    const record = {
      flags: [text],
      signature: { kind: "crash" as const, fingerprint: text, evidence: text },
    };
    return summarize(
      resultsOf([
        { agent: text, task: text, outcomes: "ff", record },
        { agent: "noop", outcomes: "f" },
      ]),
    );
  };
  const expected = outline(renderMarkdown(summaryWith("x")));
  const property = fc.property(hostile, (text) => {
    expect(outline(renderMarkdown(summaryWith(text)))).toBe(expected);
    const terminal = renderTerminal(summaryWith(text));
    expect(terminal).not.toMatch(command);
    expect(Math.max(...terminal.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(
      100,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a comment leads with the verdict, then scores, failures and cost", () => {
  const comment = renderMarkdown(summarize(resultsOf([{ outcomes: "ppfff", task: "unseeded" }])));
  expect(comment.match(/^#+ .*/gm)).toEqual([
    "## `a` scored 40% Pass@1",
    "### Pass@k",
    "### Failure signatures",
    "### Cost and time",
  ]);
  expect(comment).toContain("for this task only");
  expect(comment).toContain("No fresh seed guards `unseeded`");
});

test("missing coverage is shown as two bounds", () => {
  expect(renderTerminal(summarize(resultsOf([{ outcomes: "ppfe-" }])))).toMatch(
    /^a scored 40% to 80% Pass@1\n.*Incomplete/s,
  );
});

test("a reference agent is labelled wherever it is named", () => {
  const results = resultsOf([{ outcomes: "pf" }, { agent: "noop", outcomes: "ff" }]);
  const side = (name: string) => ({
    name,
    records: results.records.filter(({ agent }) => agent === name),
  });
  const comparisons = [compareAgents(side("a"), side("noop"))].filter((pair) => pair !== null);
  const comment = renderMarkdown(summarize(results), { comparisons });
  expect(comment).toContain("is not clearly different from `noop` (reference)");
  expect(comment).not.toMatch(/`noop`(?! \(reference\))/);
});

test.each([60_000, 5000, 1500, 400, 80, 30])(
  "a large report fits %d characters in whole rows, and says what is left out",
  (maxChars) => {
    const problems = Array.from({ length: 2000 }, (_, index) => ({
      outcomes: "pf",
      agent: `a${index % 20}`,
      task: `字${index}`,
    }));
    const comment = renderMarkdown(summarize(resultsOf(problems)), { maxChars });
    expect(comment.length).toBeLessThanOrEqual(maxChars);
    expect(comment).toContain("Left out to fit");
    expect(comment).not.toMatch(/^\|.*[^|\n]$/m);
    expect(comment.split("<details>").length).toBe(comment.split("</details>").length);
  },
);

test("any characters reach the reader as they are, in a code span and as a link's label", () => {
  const punctuation = fc.string({ unit: fc.constantFrom(..."\\`*_[]()<>!&;#@:.~|- aw1") });
  const texts = fc.oneof(hostile, punctuation, fc.string({ unit: "binary" }));
  const property = fc.property(texts, texts, (text, path) => {
    const line = plainLine(text);
    fc.pre(line !== "" && !line.includes("`".repeat(9)));
    const inline = (markdown: string) => (parse(markdown).children[0] as Paragraph).children;
    expect(inline(code(text))).toMatchObject([{ type: "inlineCode", value: line }]);
    expect(inline(link(text, `https://example.org/${path}`))).toMatchObject([
      { type: "link", children: [{ type: "text", value: line }] },
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
