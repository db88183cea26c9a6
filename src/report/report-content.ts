import { signatureLabels } from "../catalog/signature.js";
import type { AgentComparison } from "./compare-agents.js";
import { type Report, type Section, type Text, tableOf, text } from "./document.js";
import { groupsOf, sumOf } from "./grouping.js";
import * as scores from "./score-sections.js";
import { aspectSection } from "./setup-scores.js";
import type { AgentSummary, SignatureGroup, Summary } from "./summary.js";
import { MAX_SPOKEN_COMPARISONS, ranked, verdictOf } from "./verdict.js";
import * as say from "./wording.js";

const MAX_EVIDENCE = 200;

function evidenceOf({ example }: SignatureGroup): Text {
  return example ? say.quoted(example.evidence, MAX_EVIDENCE) : "Private task";
}

/** One row for each class, with the evidence of its commonest signature. */
function byClass(groups: SignatureGroup[]): SignatureGroup[] {
  return groupsOf(groups, ({ kind }) => kind)
    .map((alike) => ({
      ...(alike.find(({ example }) => example) ?? alike[0]),
      count: sumOf(alike, ({ count }) => count),
    }))
    .sort((a, b) => b.count - a.count);
}

function classSection(
  title: string,
  agents: AgentSummary[],
  key: "signatures" | "errorSignatures",
): Section {
  const table = tableOf(
    scores.rowsOf(agents, (agent) => byClass(agent[key])),
    [
      scores.agentColumn(agents),
      ["Class", "l", ({ kind }) => signatureLabels[kind]],
      ["Attempts", "r", ({ count }) => say.whole(count)],
      ["Example", "l", evidenceOf],
    ],
  );
  return { title, folded: false, table, notes: [] };
}

/** Each fingerprint, where some class has more than one. */
function fingerprintSection(agents: AgentSummary[]): Section {
  const addsDetail = agents.some(
    ({ signatures }) => byClass(signatures).length < signatures.length,
  );
  const rows = addsDetail ? scores.rowsOf(agents, ({ signatures }) => signatures) : [];
  const table = tableOf(
    rows.sort((a, b) => b.count - a.count),
    [
      scores.agentColumn(agents),
      ["Class", "l", ({ kind }) => signatureLabels[kind]],
      ["Attempts", "r", ({ count }) => say.whole(count)],
      [
        "Fingerprint",
        "l",
        ({ fingerprint }) =>
          fingerprint === null ? "Private task" : say.quoted(fingerprint, MAX_EVIDENCE),
      ],
      ["Tasks", "l", ({ tasks }) => say.quotedList(tasks, 2)],
    ],
  );
  return { title: "Failures by fingerprint", folded: true, table, notes: [] };
}

function flagSection(agents: AgentSummary[]): Section {
  const table = tableOf(
    scores.rowsOf(agents, ({ flags }) => flags),
    [
      scores.agentColumn(agents),
      ["Attempts", "r", ({ count }) => say.whole(count)],
      ["Flag", "l", (flag) => say.quoted(flag.text, MAX_EVIDENCE)],
    ],
  );
  return { title: "Signs of copying", folded: false, table, notes: [] };
}

function spendingSection(agents: AgentSummary[]): Section {
  const started = agents.filter(({ counts }) => counts.notRun < counts.planned);
  const table = tableOf(
    scores.rowsOf(started, ({ spending }) => [spending]),
    [
      scores.agentColumn(agents),
      ["Cost", "r", ({ usd }) => say.dollars(usd)],
      ["Cost per pass", "r", ({ usdPerPass }) => say.dollars(usdPerPass)],
      started.some(({ spending }) => spending.tokens.input > 0) && [
        "Tokens in / out",
        "r",
        ({ tokens }) => `${say.whole(tokens.input)} / ${say.whole(tokens.output)}`,
      ],
      ["Time, summed", "r", ({ seconds }) => say.duration(seconds.total)],
      ["Time per pass", "r", ({ secondsPerPass }) => say.duration(secondsPerPass)],
    ],
  );
  const lostUsd = sumOf(agents, ({ spending }) => spending.lostUsd);
  const lost = text`Interrupted tries and broken replies cost up to ${say.dollars(lostUsd)} more.`;
  return { title: "Cost and time", folded: false, table, notes: lostUsd > 0 ? [lost] : [] };
}

function reliabilitySection(agents: AgentSummary[]): Section {
  const hasRepeats = agents.some((agent) => scores.largestK(agent) > 1);
  const hasRuns = agents.some(({ firstRuns }) => firstRuns.seen > 0);
  const hasAnswers = agents.some(({ answers }) => answers.reported > 0);
  const allPass = ({ agent }: { agent: AgentSummary }) => {
    const k = scores.largestK(agent);
    if (agent.passHatK[k] === undefined) return say.UNDEFINED;
    const isBound = agent.counts.passed + agent.counts.failed < agent.counts.planned;
    return `${say.percent(agent.passHatK[k])}${isBound ? " or more" : ""} (k=${k})`;
  };
  const rows = hasRepeats || hasRuns || hasAnswers ? agents : [];
  const table = tableOf(
    scores.rowsOf(rows, ({ firstRuns, answers }) => [{ ...firstRuns, ...answers }]),
    [
      scores.agentColumn(agents),
      hasRepeats && ["pass^k", "r", allPass],
      hasRuns && ["First run crashed", "r", ({ crashRate }) => say.percent(crashRate)],
      hasRuns && ["Then ran", "r", ({ recoveryRate }) => say.percent(recoveryRate)],
      hasRuns && ["Then passed", "r", (row) => say.percent(row.passRateAfterCrash)],
      hasAnswers && ["Answer matched", "r", ({ matchRate }) => say.percent(matchRate)],
    ],
  );
  const notes = [
    hasRepeats && "pass^k is the chance that all k attempts pass.",
    hasRuns &&
      '"Then ran" (the recovery rate) and "Then passed" are shares of the first runs that crashed.',
    hasAnswers &&
      '"Answer matched" is AutoExperiment\'s measure: it trusts the numbers that the agent reported.',
  ].filter((note) => note !== false);
  return { title: "Reliability", folded: true, table, notes };
}

function signatureChangeSection(comparisons: AgentComparison[]): Section {
  const rows = comparisons.flatMap((pair) => pair.signatures.map((row) => ({ ...row, pair })));
  const table = tableOf(rows, [
    ["Agents", "l", ({ pair }) => scores.pairName(pair)],
    ["Class", "l", ({ kind }) => signatureLabels[kind]],
    ["Share of attempts", "r", ({ a, b }) => text`${say.percent(a)} against ${say.percent(b)}`],
    ["Points", "r", ({ change }) => say.points(change)],
  ]);
  return { title: "Failures that rose or fell", folded: true, table, notes: [] };
}

/** What every report says, from the most important part to the least. */
export function reportContent(summary: Summary, given: AgentComparison[]): Report {
  const agents = ranked(summary.agents);
  const references = new Set(agents.filter((agent) => agent.reference).map(({ name }) => name));
  const labelled = (side: AgentComparison["a"]) => ({
    ...side,
    reference: side.reference || references.has(side.name),
  });
  const comparisons = given.map((pair) => ({ ...pair, a: labelled(pair.a), b: labelled(pair.b) }));
  const sections = [
    scores.passAtKSection(agents, summary),
    aspectSection(agents),
    scores.verifierSection(agents),
    scores.comparisonSection(comparisons.length > MAX_SPOKEN_COMPARISONS ? comparisons : []),
    flagSection(agents),
    classSection("Failure signatures", agents, "signatures"),
    classSection("Errors, not counted as failures", agents, "errorSignatures"),
    spendingSection(agents),
    scores.byNSection(agents),
    scores.byTaskSection(agents, summary),
    signatureChangeSection(comparisons),
    reliabilitySection(agents),
    fingerprintSection(agents),
  ];
  return {
    ...verdictOf(summary, comparisons),
    sections: sections.filter(({ table }) => table.rows.length > 0),
  };
}
