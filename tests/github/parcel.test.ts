import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyParcel, versionsIn } from "../../src/github/discovery/parcel.js";
import { tempFolder } from "../support/folders.js";

type Files = Record<string, string>;

/** What `target` holds once it has taken work that began at `merged` and `earlier`. */
async function applied(merged: Files, earlier: Files, work: Files, target: Files) {
  const versions = (files: Files) => versionsIn(tempFolder(files), "experiments");
  const superseded = [...versions(merged), ...versions(earlier)];
  const note = {
    format: 1,
    stage: "experiments",
    merged: versions(merged),
    superseded,
    runAttempt: 1,
    finished: true,
  } as const;
  const into = tempFolder(target);
  await applyParcel({ note, folder: tempFolder(work) }, into);
  const paths = readdirSync(into, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(into, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(into, path), "utf8")]));
}

test("later work replaces Lacuna's earlier work, and never a person's", async () => {
  const earlier = {
    "meta.md": "one",
    "reviews/a.yml": "blank",
    "runs/a/1/PILOT/progress.json": "",
  };
  const work = { "meta.md": "two", "reviews/a.yml": "blank", "runs/a/1/PILOT/run.json": "done" };
  const mine = { "reviews/a.yml": "filled", "runs/a/1/PILOT/notes.txt": "mine" };
  expect(await applied({}, earlier, work, { ...earlier, ...mine })).toEqual({ ...work, ...mine });
});

test("what a person deleted or reverted on the default branch stays so", async () => {
  const merged = { "plans/a.yml": "edited", "runs/b/1/PILOT/run.json": "unwanted" };
  const reverted = { "plans/a.yml": "first" };
  expect(await applied(merged, reverted, merged, reverted)).toEqual(reverted);
});

test("experiments can change no setting, paper or idea, and publish no paper or recording", async () => {
  const paths = ["discovery.yml", "papers/a.md", "ideas/a.yml", "corpus/papers/a.json"];
  paths.push("runs/a/1/PILOT/recording.jsonl");
  const work = Object.fromEntries(paths.map((path) => [path, "text"]));
  expect(await applied({}, {}, work, {})).toEqual({});
});
