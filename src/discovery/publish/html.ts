import { spell, type Table, type Text } from "../../report/document.js";
import { visibleText } from "../../report/plain-text.js";
import { framed } from "../../site/frame.js";
import { escapeMarkup } from "../../site/markup.js";
import style from "./page.css?raw";
import type { Block, Page } from "./page.js";

/** Where a page stands in the site. */
export interface Surroundings {
  site: string;
  /** The relative address of the leaderboard. */
  home: string;
  /** The pages above it, topmost first. */
  trail: { label: string; address: string }[];
}

const escaped = (untrusted: string) => escapeMarkup(visibleText(untrusted));

function inline(content: Text): string {
  return [content]
    .flat()
    .map((span) =>
      typeof span === "string" ? escaped(span) : `<code>${escaped(span.untrusted)}</code>`,
    )
    .join("");
}

const bare = (content: Text) => escaped(spell(content, String));
const anchor = (address: string, html: string) => `<a href="${escaped(address)}">${html}</a>`;

function tableAsHtml({ head, align, rows }: Table, links: string[] = []): string {
  const row = (tag: string, cells: Text[], address?: string) => {
    const each = cells.map((cell, column) => {
      const html = address && column === 0 ? anchor(address, inline(cell)) : inline(cell);
      return `<${tag}${align[column] === "r" ? ' class="number"' : ""}>${html}</${tag}>`;
    });
    return `<tr>${each.join("")}</tr>`;
  };
  const body = rows.map((cells, index) => row("td", cells, links[index])).join("\n");
  const table = `<table><thead>${row("th", head)}</thead><tbody>${body}</tbody></table>`;
  return `<div class="scroller">${table}</div>`;
}

function blockAsHtml(block: Block): string {
  if ("heading" in block) return `<h2>${escaped(block.heading)}</h2>`;
  if ("paragraph" in block) return `<p>${inline(block.paragraph)}</p>`;
  if ("verbatim" in block) return `<pre>${escaped(block.verbatim.trimEnd())}</pre>`;
  if ("table" in block) return tableAsHtml(block.table, block.links);
  const { file, caption } = block.figure;
  const image = `<img src="${escaped(file)}" alt="Plot">`;
  return `<figure>${image}<figcaption>${inline(caption)}</figcaption></figure>`;
}

/** A page of the site. It has no script, and its policy allows none. */
export function pageAsHtml({ title, blocks }: Page, { site, home, trail }: Surroundings): string {
  const above = trail.map(({ label, address }) => anchor(address, escaped(label)));
  const nav = above.length > 0 ? `<nav class="trail">${above.join("")}</nav>` : "";
  return framed({
    title: `${bare(title)} · ${escaped(site)}`,
    site: escaped(site),
    home,
    style,
    main: [nav, `<h1>${bare(title)}</h1>`, ...blocks.map(blockAsHtml)].join("\n"),
  });
}
