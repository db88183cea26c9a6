import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as tar from "tar";
import { z } from "zod";
import { digest, sha256 } from "../../catalog/digest.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { recordingName } from "../../discovery/build/recording.js";
import { readOffered } from "../../discovery/ideation/ideate.js";
import { defaultFolder, layoutOf, namesIn } from "../../discovery/project.js";
import { type Artifact, artifactName, download } from "../artifacts.js";
import type { Job } from "../job.js";

// A parcel is the artifact that holds what the pipeline has written in a discovery folder. It takes
// the work from the job that has the model's key to the one that may push, and on to the next run.

export const stages = ["ideas", "experiments"] as const;
export type Stage = (typeof stages)[number];

const noteSchema = z.object({
  format: z.literal(1),
  stage: z.enum(stages),
  merged: z.array(z.string()).describe("The versions of files that the default branch had."),
  superseded: z.array(z.string()).describe("Every version that this work started from."),
  runAttempt: z.int(),
  finished: z.boolean(),
});

export type Note = z.infer<typeof noteSchema>;

/** A parcel, unpacked. */
export interface Parcel {
  note: Note;
  folder: string;
}

/**
 * What each stage may write. The researcher's settings, papers and codeblocks never travel, so no
 * job can change them. Nor does the text of fetched papers, which is not the lab's to publish.
 */
const writable: Record<Stage, RegExp> = {
  ideas: /^(corpus|ledger|search|ideas)\//,
  experiments: /^((corpus|ledger|plans|runs|reviews)\/|meta\.(json|md)$)/,
};
const borrowed = "borrowed-";
// A run's recording holds every prompt and reply, and may be more than git takes.
const leftBehind = new RegExp(
  `^corpus/papers/|^ledger/${borrowed}|^runs(/[^/]+){3}/${recordingName}$|\\.draft$`,
);

export function subjectOf(stage: Stage): string {
  return `discovery-${stage}`;
}

/** The regular files that a stage may have written. */
function writtenIn(folder: string, stage: Stage): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => writable[stage].test(path) && !leftBehind.test(path));
}

function versionOf(folder: string, path: string): string {
  return digest([path, sha256(readFileSync(join(folder, path)))]);
}

export function versionsIn(folder: string, stage: Stage): string[] {
  return writtenIn(folder, stage).map((path) => versionOf(folder, path));
}

/** Where the job that runs the pipeline lays the default branch out. */
export function workRoot({ folder }: Pick<Job, "folder">): string {
  return join(folder, "base");
}

export function saveNote({ folder }: Pick<Job, "folder">, note: Note): Promise<void> {
  return writeStored(join(folder, "note.json"), note);
}

/** Packs a job's work, however it ended. Null if it never got as far as a note. */
export async function packParcel(job: Pick<Job, "folder">) {
  const note = await readStored(join(job.folder, "note.json"), noteSchema);
  if (!note) return null;
  const [cwd, path] = [join(workRoot(job), defaultFolder), join(job.folder, "results")];
  await writeStored(join(path, "note.json"), note);
  // An artifact drops hidden files and refuses some names, and a model names the code's files.
  const files = writtenIn(cwd, note.stage);
  if (files.length > 0) await tar.create({ cwd, file: join(path, "files.tar") }, files);
  return { name: artifactName(subjectOf(note.stage), "results"), path };
}

export async function openParcel(job: Job, artifact: Artifact): Promise<Parcel> {
  const packed = join(job.folder, `artifact-${artifact.id}`);
  await download(job.repository, artifact, packed);
  const note = await readStored(join(packed, "note.json"), noteSchema);
  if (!note) throw new Error(`The artifact ${artifact.name} has no note.json.`);
  const [file, cwd] = [join(packed, "files.tar"), join(packed, "files")];
  mkdirSync(cwd);
  const filter = (_path: string, entry: object) => "type" in entry && entry.type === "File";
  if (existsSync(file)) await tar.extract({ file, cwd, filter });
  return { note, folder: cwd };
}

function copy(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, to);
}

/** The files of a parcel's ledger that a discovery folder lacks. With none, it has been merged. */
export function unmergedBooks({ folder }: Parcel, into: string): string[] {
  const known = new Set(namesIn(layoutOf(into).ledger));
  return namesIn(layoutOf(folder).ledger).filter((name) => !known.has(name));
}

/** Makes what another stage has spent count against the budget, before it is merged. */
export function borrowLedger(parcel: Parcel, into: string): void {
  for (const name of unmergedBooks(parcel, into)) {
    copy(join(layoutOf(parcel.folder).ledger, name), join(layoutOf(into).ledger, borrowed + name));
  }
}

/**
 * Brings a discovery folder up to date with a parcel. A file is replaced or removed only if the
 * parcel's work started from that very version, so whatever a person has done since stays.
 */
export async function applyParcel({ note, folder }: Parcel, into: string): Promise<void> {
  const [merged, superseded] = [new Set(note.merged), new Set(note.superseded)];
  const isStale = (path: string) => superseded.has(versionOf(into, path));
  const present = new Set(writtenIn(into, note.stage));
  const offered = await readOffered({ paths: layoutOf(into) });
  const declined = new Set(offered.ideas.map(({ name }) => layoutOf(".").idea(name)));
  const held = new Set(writtenIn(folder, note.stage));
  const news = [...held].filter((path) => !merged.has(versionOf(folder, path)));
  // A run that was made again leaves nothing of its first try.
  const runOf = (path: string) => /^runs(\/[^/]+){3}\//.exec(path)?.[0] ?? [];
  const remade = new Set<unknown>(news.flatMap(runOf));
  for (const path of present) {
    if (!held.has(path) && remade.has(runOf(path)) && isStale(path)) rmSync(join(into, path));
  }
  for (const path of news) {
    const isWanted = present.has(path) ? isStale(path) : !declined.has(path);
    if (isWanted) copy(join(folder, path), join(into, path));
  }
}
