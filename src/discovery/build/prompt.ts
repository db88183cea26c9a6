import { fenced } from "../../agents/code-blocks.js";
import { fillTemplate } from "../../catalog/template.js";
import { type Code, experimentContract } from "../../kinds/discovery/contract.js";
import { clip } from "../../report/clip.js";
import template from "./build.md?raw";
import type { BuildOrder } from "./order.js";
import { currentCode, type Progress, trialOf } from "./progress.js";

const maxLogCharacters = 6000;

/** Each question stands alone, so that a long build does not outgrow the model's context. */
export function buildPrompt({ plan, mode, codeblocks }: BuildOrder, progress: Progress): string {
  const files = [...currentCode(progress)];
  return fillTemplate(template, {
    contract: experimentContract.trim(),
    mode,
    plan: fenced(JSON.stringify(plan, null, 1), "json"),
    codeblocks: listing(new Map(files.filter(([path]) => codeblocks.has(path)))),
    code: listing(new Map(files.filter(([path]) => !codeblocks.has(path)))),
    history: history(progress).join("\n\n"),
  });
}

function listing(code: Code): string {
  return [...code].map(([path, text]) => fenced(text, `python ${path}`)).join("\n\n") || "None.";
}

function history(progress: Progress): string[] {
  const { trials, current, parent } = progress;
  const last = trials.at(-1);
  if (!last) {
    const followOn = "The code is that of a finished experiment. Change it to carry out this plan.";
    return [parent ? followOn : "Nothing yet. Write the code."];
  }
  const steps = trials.map(
    ({ summary, signature }, index) => `${index + 1}. ${summary} Outcome: ${signature?.evidence}`,
  );
  const told = [steps.join("\n")];
  if (last.rolledBack) {
    told.push(
      "Those changes went round in a circle, so earlier code has been restored. Take another, " +
        "simpler approach. A second circle ends the experiment as a failure.",
    );
  } else if (last.signature?.kind === "unusable_reply") {
    told.push(`Nothing of your last reply was applied. ${last.log}`);
  }
  const tried = trialOf(progress, current);
  if (tried) {
    const findings = (tried.findings ?? []).map(({ message }) => `- ${message}`);
    told.push(`The code above fails: ${tried.signature?.evidence}`);
    if (findings.length > 0) told.push(`The audit found:\n${findings.join("\n")}`);
    if (tried.log) told.push(fenced(clip(tried.log, maxLogCharacters)));
  }
  return told;
}
