import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { type Answer, askUntil } from "../agents/ask-until.js";
import { codeBlocks } from "../agents/code-blocks.js";
import { listFolder } from "../catalog/folder.js";
import { InputError } from "../catalog/input-error.js";
import type { SourceSpec } from "../catalog/source.js";
import { didYouMean } from "../catalog/suggest.js";
import { loadTask } from "../catalog/task.js";
import { fillTemplate } from "../catalog/template.js";
import { readTextFile } from "../catalog/text-file.js";
import { parseObject } from "../gateway/loose-json.js";
import { kindOf } from "../kinds/kinds.js";
import { fetchSource } from "../sandbox/fetch-source.js";
import type { Host } from "../sandbox/host.js";
import type { NewTask } from "./init-task.js";
import { yamlText } from "./new-folder.js";
import { readmeOf } from "./pin-source.js";
import prompt from "./templates/auto.md?raw";
import { withModel } from "./with-model.js";

const text = z.string().trim().min(1).max(10_000);
const replySchema = z.union([
  z.object({ title: text, query: text, entrypoint: text }),
  z.object({ unfit: text }),
]);

const maxReadmeLength = 60_000;
const maxScripts = 300;
const tries = 3;

interface Place {
  folder: string;
  /** The first line of `task.yml`. */
  header: string;
  source: SourceSpec;
}

/** Has a model write an Auto task from a README. It has no solution, so nothing is run. */
export async function draftAutoTask(
  place: Place,
  request: NewTask & { model: string },
  host: Host,
) {
  const { folder, header, source } = place;
  const fetched = "path" in source ? join(folder, source.path) : await fetchSource(source, host);
  const entries = listFolder(fetched, "skip");
  const readme = readmeOf(entries);
  if (!readme) throw new InputError("The source has no README to draft a task from.");
  const scripts = entries
    .map(({ path }) => path)
    .filter((path) => /\.(py|sh|bash)$/.test(path) && !/(^|\/)(__init__|setup)\.py$/.test(path))
    .sort((a, b) => a.split("/").length - b.split("/").length);
  const question = fillTemplate(prompt, {
    scripts: scripts.slice(0, maxScripts).join("\n"),
    readme: (await readTextFile(readme.location, 2 ** 22)).slice(0, maxReadmeLength),
  });
  host.progress(`Drafting a task with ${request.model}`);
  const { value: answer, usd } = await withModel(request.model, host, (ask) =>
    askUntil(ask, { question, tries }, (reply) => readReply(reply.text, scripts)),
  );
  const reply = answer.ok ? answer.value : { unfit: answer.why };
  const notes = [
    `${request.model} was asked, for $${usd.toFixed(4)}. Read its task before you merge.`,
  ];
  const result = { functions: [], leftOut: [], notRun: 0, notes };
  if ("unfit" in reply) return { ...result, keep: false, accepted: false, reasons: [reply.unfit] };

  const { pip, image, gpus, time = "30m" } = request;
  const needs = { packageIndex: true };
  const spec = { kind: "setup", ...reply, source, environment: { pip, image }, needs };
  await writeFile(
    join(folder, "task.yml"),
    header + yamlText({ ...spec, resources: { gpus, time } }),
  );
  const task = await loadTask(folder, host.settings);
  const { accepted, reasons, notes: more } = await kindOf(task).gate(task, host, { static: true });
  return { ...result, keep: true, accepted, reasons, notes: [...notes, ...more] };
}

function readReply(text: string, scripts: string[]): Answer<z.infer<typeof replySchema>> {
  const value = replySchema.safeParse(parseObject(codeBlocks(text)[0]?.code ?? text)).data;
  if (!value)
    return { ok: false, why: "The reply is not a JSON object with title, query and entrypoint." };
  if ("unfit" in value || scripts.includes(value.entrypoint)) return { ok: true, value };
  const { entrypoint } = value;
  return { ok: false, why: `${entrypoint} is not in the list.${didYouMean(entrypoint, scripts)}` };
}
