import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, messageOf } from "../catalog/input-error.js";
import { shownPath } from "../catalog/text-file.js";
import type { Pages } from "./agent-pages.js";
import { agentBadge, badgePath, leaderBadge } from "./badge.js";
import script from "./browser/main.ts?browser";
import { downloadsOf } from "./downloads.js";
import { framed } from "./frame.js";
import { escapeMarkup } from "./markup.js";
import { Packs } from "./packs.js";
import page from "./page.html?raw";
import type { Site } from "./page-data.js";
import { readSources, type Source } from "./sources.js";
import attemptStyle from "./style/attempt.css?raw";
import figureStyle from "./style/figures.css?raw";
import overviewStyle from "./style/overview.css?raw";
import { packSuite } from "./views.js";

export interface SiteOptions {
  /** The page's heading. */
  title?: string | undefined;
  /** The repository's address, which commits are linked to. */
  repository?: string | undefined;
  /** Writes the discoveries' pages into a folder just below the leaderboard. */
  discoveries?: ((folder: string, title: string) => Promise<void>) | undefined;
}

export interface BuiltSite {
  /** The path of `index.html`. */
  index: string;
  /** The current suite's name. Null for a results folder, or a board without one. */
  suite: string | null;
  attempts: number;
  /** In the page's order. `rank` is null for an agent that is shown but not ranked. */
  agents: { name: string; rank: number | null; standing: string; passAt1: number | null }[];
}

/** Holds the page's script and data. A folder that has it is a site, and may be built over. */
const assets = "lacuna-site";
// A longer ranking is loaded from its pack, which is compressed.
const maxInlineRows = 200;

/** Builds the leaderboard of a results folder or a board folder into `out`. Null has no results. */
export async function buildSite(
  folder: string | null,
  out: string,
  options: SiteOptions = {},
): Promise<BuiltSite> {
  if (options.repository && !/^https?:\/\/\S+$/.test(options.repository)) {
    throw new InputError("--repository: give an address that starts with https://.");
  }
  const sources = folder === null ? [] : await readSources(folder);
  const build = randomBytes(6).toString("hex");
  // An earlier site stays whole until the new one is.
  const draft = join(out, `.draft-${build}`);
  try {
    mkdirSync(draft, { recursive: true });
  } catch (error) {
    throw new InputError(`${shownPath(out)}: cannot hold a site: ${messageOf(error)}`);
  }
  try {
    const built = await writeSite(sources, draft, `${assets}/${build}`, options);
    moveInto(out, draft);
    return { index: resolve(out, "index.html"), ...built };
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function writeSite(sources: Source[], out: string, data: string, options: SiteOptions) {
  const title = options.title || "Lacuna leaderboard";
  const pages: Pages = { packs: new Packs(join(out, data)), attempts: new Map() };
  const suites = [];
  for (const source of sources) suites.push(await packSuite(source, pages));
  await pages.packs.finish();
  const site: Site = {
    title,
    repository: options.repository?.replace(/\/+$/, "") || null,
    packs: data,
    suites: suites.map(({ info }) => info),
    unloadable: sources[0]?.unloadable ?? [],
    first: suites[0] && suites[0].view.rows.length <= maxInlineRows ? suites[0].view : null,
  };
  const places = suites[0]?.places ?? [];
  const badges = places
    .filter(({ agent }) => !agent.reference)
    .map((place) => [badgePath(place.agent.name), agentBadge(title, place)]);
  const files: Record<string, string> = {
    ...downloadsOf(sources[0], places),
    ...Object.fromEntries(badges),
    "badge.svg": leaderBadge(places),
    [`${data}/page.js`]: script,
    "index.html": indexPage(site, options.discoveries !== undefined),
  };
  // Made even if empty, so that it replaces an earlier site's.
  for (const name of ["badges", "discoveries"]) mkdirSync(join(out, name));
  await options.discoveries?.(join(out, "discoveries"), title);
  for (const [path, text] of Object.entries(files)) writeFileSync(join(out, path), text);
  return {
    suite: sources[0]?.name ?? null,
    attempts: sources[0]?.records.length ?? 0,
    agents: places.map(({ agent, rank, standing }) => {
      return { name: agent.name, rank, standing, passAt1: agent.passAtK[1] ?? null };
    }),
  };
}

function indexPage(site: Site, hasDiscoveries: boolean): string {
  const title = escapeMarkup(site.title);
  const discoveries = hasDiscoveries ? '<a href="discoveries/index.html">Discoveries</a>' : "";
  const data = `<script type="application/json" id="site">${inertJson(site)}</script>`;
  return framed({
    title,
    site: title,
    home: "#suite=",
    style: overviewStyle + figureStyle + attemptStyle,
    links: `${discoveries}<span id="repository"></span>`,
    main: page,
    scripts: `${data}<script src="${site.packs}/page.js"></script>`,
  });
}

/** JSON that cannot end the element that holds it. */
function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** Replaces an earlier site whole, so that nothing of a withdrawn result stays. Other files stay. */
function moveInto(out: string, draft: string): void {
  const names = readdirSync(draft);
  const inTheWay = names.find((name) => existsSync(join(out, name)));
  if (inTheWay && !existsSync(join(out, assets))) {
    throw new InputError(
      `--out: ${shownPath(join(out, inTheWay))} is not Lacuna's, and would be replaced. ` +
        "Give a new or empty folder.",
    );
  }
  for (const name of names) {
    rmSync(join(out, name), { recursive: true, force: true });
    renameSync(join(draft, name), join(out, name));
  }
}
