import { existsSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, type TestContext, test } from "vitest";
import { problemList } from "../../src/github/announce.js";
import { artifactsOfRun, download } from "../../src/github/artifacts.js";
import { marker, maxCommentChars, upsertComment } from "../../src/github/comments.js";
import { readMemo, writeMemo } from "../../src/github/memo.js";
import { annotateCommit, setStatus } from "../../src/github/statuses.js";
import { tempFolder } from "../support/folders.js";
import { checkRequest } from "../support/github-contract.js";
import { jobOf, workflowJobs } from "../support/github-jobs.js";
import { openLab } from "../support/github-lab.js";
import { actionsBot, Reply } from "../support/github-state.js";

async function connected(t: TestContext) {
  const lab = await openLab(t, {});
  const run = lab.startRun("evaluate", "schedule");
  const { job, said } = jobOf(lab, run, workflowJobs.report.permissions);
  const comment = (text: string) => upsertComment(job.repository, 1, "evaluation", text);
  return { lab, run, job, said, comment };
}

test("the sticky comment is found on a later page, and a pasted marker does not take its place", async (t) => {
  const { lab, comment } = await connected(t);
  const add = (user: object, body: string) =>
    lab.state.add(lab.state.comments, { pull: 1, user, body });
  const decoys = [
    add({ id: 7 }, `${marker("evaluation")}Pasted`),
    add(actionsBot, `Quoted: ${marker("evaluation")}`),
  ];
  for (let i = 0; i < 120; i++) add({ id: 7 }, "Chatter");
  await comment("First");
  lab.state.comments.at(-1).body = lab.state.comments.at(-1).body.replace("\n", "\r\n");
  await comment("Second");
  expect(lab.state.comments).toHaveLength(123);
  expect(lab.state.comments.at(-1).body).toBe(`${marker("evaluation")}Second`);
  expect(decoys.map(({ body }) => body).join()).not.toMatch(/First|Second/);
});

test.concurrent("a comment that was created behind a 502 is not created again", async (t) => {
  const { lab, comment } = await connected(t);
  const reply = new Reply(502, "Bad Gateway");
  lab.github.faults.push({ operation: "issues/create-comment", reply, after: true });
  await comment("Once");
  expect(lab.state.comments).toHaveLength(1);
});

const limited: Record<string, () => Reply> = {
  "a 503": () => new Reply(503, "Unavailable"),
  "a secondary limit's 403": () =>
    new Reply(403, "You have exceeded a secondary rate limit", { "retry-after": "1" }),
  "a secondary limit's 429": () =>
    new Reply(429, "You have exceeded a secondary rate limit", { "retry-after": "1" }),
  "the hourly limit": () =>
    new Reply(403, "API rate limit exceeded", {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": `${Math.floor(Date.now() / 1000) + 1}`,
    }),
};

for (const [name, reply] of Object.entries(limited)) {
  test.concurrent(`${name} is waited out`, async (t) => {
    const { lab, job } = await connected(t);
    const started = Date.now();
    lab.github.faults.push({ operation: "repos/create-commit-status", reply: reply() });
    await setStatus(job, "abc", "gate", { state: "success", description: "x".repeat(500) });
    expect(lab.state.statuses).toHaveLength(1);
    expect(Date.now() - started).toBeGreaterThanOrEqual(900);
  });
}

test("annotations are sent in batches that GitHub accepts", async (t) => {
  const { lab, job } = await connected(t);
  const many = Array.from({ length: 120 }, (_, i) => ({ path: "a", line: i + 1, message: "No" }));
  await annotateCommit(job, "abc", [...many, { path: "a", line: 1, message: "x".repeat(99_999) }]);
  expect(lab.state.checks[0].annotations).toHaveLength(121);
});

test("an artifact is refused if its digest differs, or if a name climbs out of its folder", async (t) => {
  const { lab, run, job } = await connected(t);
  lab.state.upload(run.id, "results", tempFolder({ "a/b.json": "{}" }), false);
  const folder = tempFolder();
  const fetchInto = async (name: string) => {
    for (const artifact of await artifactsOfRun(job.repository, run.id)) {
      await download(job.repository, artifact, join(folder, name));
    }
  };
  await fetchInto("good");
  expect(existsSync(join(folder, "good/a/b.json"))).toBe(true);
  lab.state.artifacts[0].zip = zipSync({ "../outside": strToU8("") });
  await expect(fetchInto("changed")).rejects.toThrow("does not match its digest");
  lab.state.artifacts[0].digest = null;
  await expect(fetchInto("climbing")).rejects.toThrow("invalid relative path");
  expect(existsSync(join(folder, "outside"))).toBe(false);
});

test("any number of problems fits a comment, and each stays one line of code", () => {
  const list = problemList(Array(5000).fill("@team\n# `x` <img> ".repeat(200)));
  expect(list.length).toBeLessThan(maxCommentChars / 2);
  for (const line of list.split("\n")) expect(line).toMatch(/^- (`` .* ``|and more)$/);
});

test("a memo counts only where Lacuna puts it, not in quoted text", () => {
  const memo = { submission: "abc", freshSeed: 123456, spentUsd: 1.5, stakeUsd: 2, run: "7-1" };
  const read = (text: string) => readMemo({ id: 1, html_url: "", body: marker("x") + text });
  expect(read(`${writeMemo(memo)}## Title`)).toEqual(memo);
  expect(
    readMemo({ id: 1, html_url: "", body: `x\n${writeMemo(memo)}`.replaceAll("\n", "\r\n") }),
  ).toEqual(memo);
  expect(read(`## Title\n${writeMemo(memo)}`)).toBeNull();
});

test("the stand-in refuses what GitHub's description of its API does not allow", () => {
  const post = (path: string, body: object) => () =>
    checkRequest("POST", new URL(`http://127.0.0.1/repos/lab/bench/${path}`), body);
  expect(post("statuses/abc", { state: "success" })().operation).toBe("repos/create-commit-status");
  expect(post("statuses/abc", { state: "fine" })).toThrow("allowed values");
  expect(post("statuses/abc", { state: "success", url: "" })).toThrow("no field url");
  expect(post("issues/one/comments", { body: "" })).toThrow("must be integer");
  expect(post("nothing", {})).toThrow("GitHub has no POST");
});
