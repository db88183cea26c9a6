import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { load } from "js-yaml";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { signatureLabels } from "../src/catalog/signature.js";
import { program } from "../src/cli/program.js";
import { commands } from "../src/github/stages/commands.js";

const read = (file: string) => readFileSync(file, "utf8");
const descendants = (node: Nodes): Nodes[] => [
  node,
  ...("children" in node ? node.children.flatMap(descendants) : []),
];
const nodesOf = (file: string) => descendants(fromMarkdown(read(file)));

/** A page's anchors, as GitHub makes them of its headings. */
function anchorsOf(file: string): string[] {
  const headings = nodesOf(file).filter(({ type }) => type === "heading");
  return headings.map((heading) => {
    const text = descendants(heading).map((it) => ("value" in it ? it.value : ""));
    return text
      .join("")
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  });
}

function resolves(target: string): boolean {
  const [file = "", anchor] = target.split("#");
  return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
}

/** Generated, or about other projects' files. */
const notOurs = /^(\.git|\.build|node_modules|dist|tasks|data|lacuna-\w+|tests\/fixtures)$/;

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (notOurs.test(path)) return [];
    if (entry.isDirectory()) return filesUnder(path);
    return entry.isFile() ? [path] : [];
  });
}

const files = filesUnder(".");

test("every link in a Markdown file leads to a file, and to a heading of it", () => {
  const isLocal = (url: string) => !/^(\w+:|\{\{)/.test(url);
  const links = files
    .filter((file) => file.endsWith(".md"))
    .flatMap((file) =>
      nodesOf(file)
        .flatMap((node) => ("url" in node && isLocal(node.url) ? [node.url] : []))
        .map((url) => ({ file, target: url[0] === "#" ? file + url : join(dirname(file), url) })),
    );
  expect(links.length).toBeGreaterThan(40);
  expect(links.filter(({ target }) => !resolves(target))).toEqual([]);
});

test("every page that a message, a comment or a template names exists", () => {
  const mentions = files.flatMap((file) => {
    const targets = read(file).match(/(?<![\w/])docs\/[a-z-]+\.md(#[\w-]+)?/g) ?? [];
    return targets.map((target) => ({ file, target }));
  });
  expect(mentions.length).toBeGreaterThan(10);
  expect(mentions.filter(({ target }) => !resolves(target))).toEqual([]);
});

test("the README leads to every page", () => {
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  expect(pages.filter((name) => !read("README.md").includes(`(docs/${name})`))).toEqual([]);
});

function leavesOf(command: Command, path: string[] = []): [string, Command][] {
  if (command.commands.length === 0) return [[path.join(" "), command]];
  return command.commands.flatMap((it) => leavesOf(it, [...path, it.name()]));
}

test("the commands page gives each command with exactly its options", () => {
  const common = ["--json", "--sandbox"];
  const rows = read("docs/commands.md").matchAll(/^\| `([a-z][a-z ]*)[^`]*` \|.*\|(.*)\|$/gm);
  const listed = [...rows].map(([, name = "", cell = ""]) => {
    return [name.trim(), (cell.match(/--[\w-]+/g) ?? []).sort()];
  });
  const real = leavesOf(program).map(([name, { options }]) => {
    const flags = options.map(({ long = "" }) => long).filter((it) => !common.includes(it));
    return [name, flags.sort()];
  });
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(real));
});

test("the commands page names every command, input and output of the action", () => {
  const { inputs, outputs } = load(read("action.yml")) as Record<"inputs" | "outputs", object>;
  const [, section = ""] = read("docs/commands.md").split("## The action");
  const names = [commands, inputs, outputs].flatMap(Object.keys);
  expect(names.filter((name) => !section.includes(`\`${name}\``))).toEqual([]);
});

test("the formats page names every class of failure", () => {
  const page = read("docs/formats.md");
  expect(Object.keys(signatureLabels).filter((kind) => !page.includes(`\`${kind}\``))).toEqual([]);
});
