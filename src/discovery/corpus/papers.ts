import { lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { z } from "zod";
import { digest, sha256 } from "../../catalog/digest.js";
import { listFolder } from "../../catalog/folder.js";
import { allInputs, InputError, inFile } from "../../catalog/input-error.js";
import { readStored, writeStored } from "../../catalog/stored-file.js";
import { readTextFile, shownPath } from "../../catalog/text-file.js";
import type { Host } from "../../sandbox/host.js";
import { namesIn, type Project } from "../project.js";
import { arxivText, maxPaperBytes } from "./arxiv.js";
import { flattenLatex, maxPaperLength } from "./latex.js";
import { pdfText } from "./pdf.js";

/** A paper goes by its name under `papers/`, or by its arXiv id. */
export interface Paper {
  name: string;
  text: string;
}

const storedPaper = z.object({ format: z.literal(1), name: z.string(), text: z.string() });

/** Every paper as text. What took a download or a sandbox is kept under `corpus/papers/`. */
export async function loadPapers(project: Project, host: Host): Promise<Paper[]> {
  const { paths, settings } = project;
  const kept = async (name: string, key: unknown, read: () => Promise<string>) => {
    const file = join(paths.corpus, "papers", `${digest(key)}.json`);
    const stored = await readStored(file, storedPaper);
    if (stored) return stored.text;
    host.progress(`Reading ${name}`);
    const text = await read();
    if (text.trim()) await writeStored(file, { format: 1, name, text });
    return text;
  };
  const local = namesIn(paths.papers).map((name) => {
    const path = join(paths.papers, name);
    const fromPdf = (pdf: Buffer) => kept(name, sha256(pdf), () => pdfText(pdf, host));
    return { name, place: shownPath(path), read: () => localText(path, fromPdf) };
  });
  const fetched = [...new Set(settings.arxiv)].map((name) => {
    const place = `${shownPath(paths.settings)}: arxiv: ${name}`;
    const read = () => kept(name, name, () => arxivText(name, settings.arxivUrl, host));
    return { name, place, read: () => inFile(place, read()) };
  });

  // One at a time, which bounds memory and spares arXiv, but every problem is reported at once.
  const pending: Promise<Paper>[] = [];
  for (const { name, place, read } of [...local, ...fetched]) {
    const paper = read().then((text) => ({ name, text: cleaned(text, place) }));
    pending.push(paper);
    await paper.catch(() => {});
  }
  if (pending.length > 0) return allInputs(pending);
  const remedy = "Add .md, .txt, .tex or .pdf files, or list ids under arxiv in discovery.yml.";
  throw new InputError(`${shownPath(paths.papers)}: holds no papers. ${remedy}`);
}

function cleaned(text: string, place: string): string {
  const plain = text.replace(/\r\n?/g, "\n").trim();
  if (plain) return plain;
  throw new InputError(`${place}: has no text. Give the paper as text; a scan has none.`);
}

async function localText(path: string, fromPdf: (pdf: Buffer) => Promise<string>) {
  const place = shownPath(path);
  const info = lstatSync(path);
  const type = extname(path).toLowerCase();
  if (info.isDirectory()) return latexFolder(path);
  // A link could send any file of this machine to the model.
  if (!info.isFile()) throw new InputError(`${place}: is not a plain file. Copy the paper there.`);
  if ([".md", ".markdown", ".txt"].includes(type)) return readTextFile(path, maxPaperLength);
  if (type === ".tex") {
    const source = await readTextFile(path, maxPaperLength);
    const { text, missing } = await flattened(new Map([["main.tex", source]]), place);
    if (missing.length === 0) return text;
    const remedy = "Put the paper's files together in a folder under papers/.";
    throw new InputError(`${place}: needs ${JSON.stringify(missing[0])}. ${remedy}`);
  }
  if (type !== ".pdf") {
    throw new InputError(`${place}: is not .md, .txt, .tex or .pdf. Convert it, or move it away.`);
  }
  if (info.size > maxPaperBytes) throw new InputError(`${place}: is over the limit of 64 MiB.`);
  return inFile(place, readFile(path).then(fromPdf));
}

async function latexFolder(folder: string): Promise<string> {
  const files = new Map<string, string>();
  let length = 0;
  for (const { path, location, link } of listFolder(folder, "skip")) {
    if (link !== undefined || !/^[^.].*\.tex$/i.test(basename(path))) continue;
    const text = await readTextFile(location, maxPaperLength);
    length += text.length;
    if (length > maxPaperBytes) {
      throw new InputError(`${shownPath(folder)}: is over the limit of 64 MiB of LaTeX.`);
    }
    files.set(path, text);
  }
  return (await flattened(files, shownPath(folder))).text;
}

function flattened(files: ReadonlyMap<string, string>, place: string) {
  return inFile(place, Promise.resolve(files).then(flattenLatex));
}
