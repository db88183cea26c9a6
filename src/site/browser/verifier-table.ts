import * as say from "../../report/wording.js";
import type { AgentPage } from "../page-data.js";
import { type Child, element, tableHead } from "./dom.js";

const lead =
  "A verifier picks one of k attempts without seeing their grades. The oracle picks a pass " +
  "whenever there is one. The ranking uses neither.";

/** How much of the way from Pass@1 to the oracle each of an agent's verifiers goes. */
export function verifierTable({ verifiers }: AgentPage): Child {
  const rows = verifiers.map((it) => {
    const about = `${say.counted(it.problems, "problem")}, ${say.dollars(it.costUsd)}`;
    const rates = [it.passAt1, it.verifierAtK, it.oracleAtK, it.gapClosed].map(say.percent);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, `${it.verifier} of ${it.k} `, element("small", {}, about)),
      rates.map((text) => element("td", { class: "number" }, text)),
    );
  });
  const heads = ["Verifier", "Pass@1", "Verifier@k", "Oracle", "Gap closed"];
  const head = tableHead(heads.map((it, index) => [index > 0 ? "number" : "", it]));
  return [
    element("p", {}, lead),
    element("table", { class: "failures" }, head, element("tbody", {}, rows)),
    verifiers.some(({ missing }) => missing > 0) &&
      element("p", {}, "Where a candidate has no grade, the rates are lower bounds."),
  ];
}
