import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import type { Verdict } from "../../src/catalog/verdict.js";
import { renderGateMarkdown } from "../../src/report/gate-report.js";

function rejected(reason: string, count = 1): Verdict {
  const functions = Array.from({ length: count }, (_, index) => ({
    id: `lib.py::f${index}`,
    accepted: false,
    reasons: [`${reason} ${index}`],
    file: "lib.py",
    line: 1,
    fileInTask: null,
    listedAt: 1,
    executedBy: ["main"],
    mutants: { finished: 8, caught: 2, crashed: 3, notRun: 1 },
  }));
  const about = { task: "planted", private: false, accepted: false, staticOnly: false };
  return { ...about, reasons: [], notes: [reason], functions, gold: null };
}

it("names the function, its reason and the share caught", () => {
  const markdown = renderGateMarkdown([rejected("Too weak.")]);
  expect(markdown).toContain("| `lib.py::f0` | `Too weak. 0` |");
  expect(markdown).toContain("| 2 of 8 (25%) | 3 | 1 |");
});

it("keeps a task's text as text", () => {
  const markdown = renderGateMarkdown([rejected("` | [x](https://a.test) <img src=x>\n# @all")]);
  const tree = fromMarkdown(markdown, {
    extensions: [gfm()],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const types = JSON.stringify(tree, (_, node) => (node?.type === "inlineCode" ? null : node));
  expect(types).not.toMatch(/a\.test|img|@all/);
});

it("fits a comment however many functions are rejected", () => {
  const markdown = renderGateMarkdown([rejected("long ".repeat(500), 1000)]);
  expect(markdown.length).toBeLessThanOrEqual(60_000);
  expect(markdown).toContain("Left out to fit");
});

it("gives only the outcome of a private task", () => {
  const markdown = renderGateMarkdown([{ ...rejected("secret"), private: true }]);
  expect(markdown).toContain("`planted` rejected");
  expect(markdown).not.toMatch(/secret|lib\.py|main/);
});

it("does not call a task accepted when nothing was run", () => {
  const verdict = { ...rejected("", 0), accepted: true, staticOnly: true };
  expect(renderGateMarkdown([verdict])).toContain("passed the static checks only");
});
