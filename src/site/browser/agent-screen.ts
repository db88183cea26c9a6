import * as say from "../../report/wording.js";
import type { AgentPage, Row } from "../page-data.js";
import { aspectTable } from "./aspect-table.js";
import { badgeSnippet } from "./badge-snippet.js";
import { type Child, element, facts, section, tableHead } from "./dom.js";
import { standingTag } from "./ranking-table.js";
import { linkTo, type Route } from "./route.js";
import { scoreBar, scoreScale } from "./score-bar.js";
import { heading, type Screen, trail } from "./screen.js";
import { verifierTable } from "./verifier-table.js";

/** One agent on the whole suite. */
export function agentScreen(row: Row, page: AgentPage, route: Route): Screen {
  const { score, rank } = row;
  // With attempts missing, the comparison would speak of only the problems that were run.
  const gain = row.missing === 0 && page.overBaseline;
  const top = [
    trail(["Leaderboard", linkTo(route)]),
    heading(row.name, standingTag(row)),
    element("p", { class: "lead" }, row.about),
    facts([
      ["Rank", rank !== null && `${rank}${row.tied ? ", tied" : ""}`],
      ["Pass@1", score && `${say.bounds(score)} (${say.range(score.interval)})`],
      [
        "Over doing nothing",
        gain && `${say.points(gain.difference)} points, ${say.pValue(gain.pValue)}`,
      ],
      ["Cost of all attempts", say.dollars(page.usd)],
      ["Errors", page.counts.errors > 0 && say.whole(page.counts.errors)],
      ["Not run", page.counts.notRun > 0 && say.whole(page.counts.notRun)],
    ]),
  ];
  const content = [
    page.flags.length > 0 && section("Signs of copying", flags(row, page)),
    section("Tasks", taskTable(row, page, route)),
    page.verifiers.length > 0 && section("Verifiers", verifierTable(page)),
    page.byAspect.length > 0 && section("Set-up tasks", aspectTable(page)),
    page.failures.length > 0 && section("Why attempts did not pass", failureTable(page)),
    section(
      "Version",
      facts([
        ["Kind", page.kind],
        ["Hash", element("code", {}, page.hash)],
        ["Versions merged", page.versions !== null && say.whole(page.versions)],
      ]),
    ),
    page.badge && section("README badge", badgeSnippet(page.badge)),
  ];
  return { title: row.name, top, content };
}

function flags({ standing }: Row, page: AgentPage): Child {
  const verdict = {
    flagged: "This version is not ranked until a maintainer clears it.",
    reference: "A reference agent is never ranked.",
    ranked: "A maintainer has cleared this version.",
    incomplete: "A maintainer has cleared this version.",
  };
  const items = page.flags.map(({ text, count }) =>
    element("li", {}, `${text} (${say.counted(count, "attempt")})`),
  );
  return [element("p", {}, verdict[standing]), element("ul", {}, items)];
}

function taskTable(agent: Row, page: AgentPage, route: Route): Child {
  const rows = page.tasks.map(({ name, score, counts }) => {
    const link = element("a", { href: linkTo(route, { agent: agent.name, task: name }) }, name);
    const missing = counts.planned - counts.passed - counts.failed;
    const gap = missing > 0 ? `, ${say.whole(missing)} missing` : "";
    const passed = `${say.whole(counts.passed)} of ${say.whole(counts.planned)} passed${gap}`;
    return element(
      "tr",
      {},
      element("th", { class: "agent", scope: "row" }, link, element("small", {}, passed)),
      element(
        "td",
        { class: "score" },
        element("b", {}, score ? say.bounds(score) : say.UNDEFINED),
      ),
      element("td", { class: "plot" }, scoreBar(score)),
    );
  });
  const head = tableHead([
    ["agent", "Task"],
    ["score", "Pass@1"],
    ["plot", scoreScale()],
  ]);
  return element("table", { class: "ranking unnumbered" }, head, element("tbody", {}, rows));
}

function failureTable({ failures, counts }: AgentPage): Child {
  const rows = failures.map(({ label, count }) => {
    const style = `width:${(100 * count) / (counts.failed + counts.errors)}%`;
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element("td", { class: "number" }, say.whole(count)),
      element("td", { class: "share" }, element("span", { style })),
    );
  });
  return element("table", { class: "failures" }, element("tbody", {}, rows));
}
