import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Clone } from "../../src/github/clone.js";
import { appendToBoard, exportBoard, fetchBoard } from "../../src/github/results-branch.js";
import { openClone } from "../../src/github/sources.js";
import { namesIn } from "../../src/run/merge-results.js";
import { tempFolder, writeFiles } from "../support/folders.js";
import { agent, bench, oneAttempt } from "../support/github-bench.js";
import { jobOf, runJob, runStages } from "../support/github-jobs.js";
import { type Lab, openLab } from "../support/github-lab.js";

function cloneOf(lab: Lab) {
  return openClone(jobOf(lab, lab.startRun("publish", "push"), { contents: "write" }).job);
}

test("a merge publishes its records with provenance, and later pull requests are compared with them", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  const evaluation = lab.afterValidation(pull);
  await runStages(lab, evaluation);
  const [, entry] = /clears a flag .* with `(.*)`/.exec(lab.commentsOn(pull).join()) ?? [];
  const merge = lab.merge(pull, { "lacuna.yml": `${oneAttempt}clearedFlags: { ${entry} }` });
  expect(await runJob(lab, merge, "record")).toMatchObject({
    failures: [],
    outputs: { published: 2 },
  });
  expect((await runJob(lab, merge, "record")).outputs.published).toBe(0);
  const { entries } = await fetchBoard(await cloneOf(lab), tempFolder());
  const provenance = { commit: merge.sha, run: expect.stringContaining(`/runs/${evaluation.id}`) };
  expect([...entries.values()]).toMatchObject([{ run: provenance }, { run: provenance }]);

  const next = lab.openPull({ ...agent("half", { body: "return 1" }), ...agent("rival") });
  await runStages(lab, lab.afterValidation(next));
  const [comment] = lab.commentsOn(next);
  expect(comment).toMatch(/`half` is .* `half \(previous\)`: -50 points/);
  expect(comment).toMatch(/`rival` is not clearly different from `half`: 0 points/);
  expect(comment).toContain("Replaces a merged agent, so check that its owner agrees: `half`.");
});

test("an agent edited at the merge is not published until a backfill has run it", async (t) => {
  const lab = await openLab(t, bench);
  const pull = lab.openPull(agent());
  await runStages(lab, lab.afterValidation(pull));
  const edited = await runJob(lab, lab.merge(pull, { "agents/half/note": "Edited" }), "record");
  expect(edited.outputs.published).toBe(0);
  expect(edited.failures).toEqual([expect.stringContaining("No evaluation matches half")]);

  const backfill = async () => {
    const run = lab.startRun("evaluate", "workflow_dispatch");
    const { plan } = await runStages(lab, run, { target: "backfill" });
    const after = lab.startRun("publish", "workflow_run", { workflow_run: { id: run.id } });
    return [plan.outputs.work, (await runJob(lab, after, "record")).outputs.published];
  };
  // The agent's two attempts, and the do-nothing baseline's.
  expect(await backfill()).toEqual([true, 4]);
  expect(await backfill()).toEqual([false, 0]);
});

test("a merged agent that no longer loads is named in the summary, and holds nobody back", async (t) => {
  const lab = await openLab(t, { ...bench, "agents/rotten/agent.yml": "kind: comand" });
  const pull = lab.openPull(agent());
  await runStages(lab, lab.afterValidation(pull));
  const { outputs, failures, summary } = await runJob(lab, lab.merge(pull), "record");
  expect([outputs.published, failures]).toEqual([2, []]);
  expect(summary).toMatch(/Left out until it is mended:\s+- `agents\/rotten\/agent.yml: kind/);
});

test("publishers that race lose nothing, whether or not the branch exists yet", async (t) => {
  const lab = await openLab(t, {});
  const publish = async (name: string) =>
    appendToBoard(await cloneOf(lab), tempFolder(), name, async (folder) => {
      writeFiles(folder, { [`runs/${name}`]: name, [`runs/of/attempts/${name}`]: name });
    });
  for (const [slow, quick] of ["ab", "cd"]) {
    lab.github.beforePush = () => {
      lab.github.beforePush = undefined;
      return publish(`${quick}`);
    };
    await publish(`${slow}`);
  }
  const folder = tempFolder();
  await exportBoard(await cloneOf(lab), folder, true);
  expect(namesIn(join(folder, "runs")).sort()).toEqual([..."abcd"]);
  expect(namesIn(join(folder, "runs/of/attempts")).sort()).toEqual([..."abcd"]);
});

test("ranking and publishing fetch none of the trajectories that are there", async (t) => {
  const lab = await openLab(t, bench);
  const publish = (clone: Clone, name: string) =>
    appendToBoard(clone, tempFolder(), name, async (folder) => {
      const pack = randomBytes(2 ** 20);
      writeFiles(folder, { [`runs/${name}/run`]: name, [`runs/${name}/attempts/pack`]: pack });
    });
  await publish(await cloneOf(lab), "a");
  const clone = await cloneOf(lab);
  await fetchBoard(clone, tempFolder());
  await publish(clone, "b");
  const objects = await clone.git(["cat-file", "--batch-all-objects", "--batch-check"]);
  expect(objects.match(/ blob 1048576/g)).toHaveLength(1);

  const folder = tempFolder();
  await exportBoard(clone, folder, true);
  expect(["a", "b"].flatMap((it) => namesIn(join(folder, "runs", it, "attempts")))).toHaveLength(2);
  const main = lab.git("rev-parse", "main");
  await clone.fetch(main);
  expect(await clone.git(["rev-list", "--objects", "--missing=print", main])).not.toContain("?");
});
