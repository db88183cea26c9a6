import { join } from "node:path";
import { InputError } from "../../catalog/input-error.js";
import { counted } from "../../report/wording.js";
import { makePlan } from "../../run/plan.js";
import { withHost } from "../../sandbox/host.js";
import { problemList } from "../announce.js";
import { checkDiscovery } from "../discovery/folder.js";
import type { Annotation, Job } from "../job.js";
import { pullOfEvent } from "../pull-request.js";
import { checkModels, checkProposedSettings, loadSources, openClone } from "../sources.js";
import { annotationsOf } from "../statuses.js";
import { pullTarget } from "../targets.js";
import { annotationsOfVerdict, judge } from "../verdicts.js";

/** Quick checks that need no secret and write nothing to GitHub, so any fork may run them. */
export async function validate(job: Job): Promise<void> {
  const pull = pullOfEvent(job);
  const clone = await openClone(job);
  try {
    const { target } = await pullTarget(job, clone, pull);
    await checkProposedSettings(job, clone, pull.head);
    await checkDiscovery(clone, pull.head, join(job.folder, "proposed"));
    const sources = await loadSources(job, clone, target);
    await checkModels(sources);
    const { settings, lineup, gates } = sources;
    const attempts = lineup ? makePlan(lineup).attempts.length : 0;
    const found: Annotation[] = [];
    const { sandbox } = job.inputs;
    await withHost({ settings, root: job.folder, sandbox }, async (host) => {
      for (const task of gates) {
        found.push(...annotationsOfVerdict((await judge(task, host, { static: true })).verdict));
      }
    });
    if (found.length > 0) {
      throw new InputError(found.map(({ path, line, message }) => `${path}:${line}: ${message}`));
    }
    const work = `${counted(attempts, "attempt")} to make, ${counted(gates.length, "task")} to gate`;
    job.log(`Valid: ${work}.`);
    job.summarize(`## Valid: ${work}\n`);
  } catch (error) {
    if (error instanceof InputError) {
      for (const annotation of annotationsOf(error.problems)) job.annotate(annotation);
      job.summarize(`## This change is not valid\n\n${problemList(error.problems)}\n`);
    }
    throw error;
  }
}
