import { whole } from "../../report/wording.js";
import type { SuiteInfo, View } from "../page-data.js";
import { charts } from "./charts.js";
import { load, site } from "./data.js";
import { type Child, day, element, facts, note, section } from "./dom.js";
import { grid } from "./grid.js";
import { rankingTable } from "./ranking-table.js";
import { matches, type Route } from "./route.js";
import { heading, type Screen } from "./screen.js";

const lead =
  "Each agent is given a paper's code with parts of it missing. An attempt passes only if the " +
  "agent's code, run again, gives the original results.";

let wantsLargeFigures = false;

/** The ranking, the charts and the grid. */
export async function overview(
  suite: SuiteInfo,
  view: View,
  route: Route,
  redraw: () => void,
): Promise<Screen> {
  const isShown = view.rows.map(
    (row) =>
      matches(route.agents, `${row.name}\n${row.about}`) &&
      (route.show !== "ranked" || row.rank !== null),
  );
  const rows = view.rows.filter((_, index) => isShown[index]);
  const top = [
    heading("Can an agent reproduce the paper?"),
    element("p", { class: "lead" }, lead),
    facts([
      ["Agents ranked", whole(view.rows.filter(({ rank }) => rank !== null).length)],
      ["Tasks", whole(view.tasks)],
      ["Problems", whole(view.problems)],
      ["Attempts graded", whole(view.graded)],
      ["Suite", suite.name],
      ["Last measured", view.measuredAt && day(view.measuredAt)],
    ]),
    suiteNotice(suite),
    unloadableNotice(),
  ];
  if (rows.length === 0) return { title: "", top, content: note("No agent matches the filters.") };
  const ranking = section("Ranking", rankingTable(rows, view, route));
  if (view.figuresAreLarge && !wantsLargeFigures) {
    const button = element("button", { type: "button" }, "Show the charts and the task grid");
    button.addEventListener("click", () => {
      wantsLargeFigures = true;
      redraw();
    });
    return { title: "", top, content: [ranking, element("section", {}, button)] };
  }
  const figures = await load(view.figures);
  const charted = view.rows.flatMap((row, index) => {
    const drawn = figures.agents[index];
    return drawn && isShown[index] ? { ...row, ...drawn } : [];
  });
  const content = [
    ranking,
    section("Difficulty, retries and cost", charts(charted)),
    section("Task by task", grid(charted, figures.tasks, route)),
  ];
  return { title: "", top, content };
}

function unloadableNotice(): Child {
  const text =
    `Merged, but no longer loading: ${site.unloadable.join(", ")}. Until they are mended, such ` +
    "an agent is left out, and such a task counts as it last stood.";
  return site.unloadable.length > 0 && element("p", { class: "callout" }, text);
}

function suiteNotice({ state }: SuiteInfo): Child {
  const texts = {
    current:
      site.suites.some((it) => it.state === "pending") &&
      "A newer suite takes over once its missing attempts have been run. It is in the Suite menu.",
    pending:
      "This suite is not yet the one that counts: some of its attempts have still to be run.",
    earlier: "This is an earlier suite, shown for today's agents.",
  };
  return texts[state] && element("p", { class: "callout" }, texts[state]);
}
