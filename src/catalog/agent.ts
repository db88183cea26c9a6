import { basename, join } from "node:path";
import { z } from "zod";
import { sharedFields } from "./agent-fields.js";
import { type AgentSpec, agentSchema, type ReferenceSpec, referenceNames } from "./agent-spec.js";
import { variantsOf } from "./agent-sweep.js";
import { digest } from "./digest.js";
import { type Entry, listFolder } from "./folder.js";
import { allInputs, InputError } from "./input-error.js";
import { hashFolder } from "./known-hashes.js";
import { locate } from "./locate.js";
import { termsOf } from "./model-settings.js";
import { checkAgainst } from "./schema-problems.js";
import type { Settings } from "./settings.js";
import { checkScripts } from "./shell-scripts.js";
import { didYouMean } from "./suggest.js";
import { shownPath } from "./text-file.js";
import { readYaml } from "./yaml-file.js";

/** An agent, read and checked. */
export interface Agent<Spec extends AgentSpec = AgentSpec> {
  /** Its folder's name. A variant of a sweep is `folder@key=value`. */
  name: string;
  /** `agent.yml` as messages name it. */
  file: string;
  spec: Spec;
  /** Covers all that can change what it does: its files, and its models' terms in `lacuna.yml`. */
  hash: string;
  entries: Entry[];
}

const sweepOnly = z.looseObject({ sweep: sharedFields.sweep });

/** The agents that a name or a path stands for: a reference agent, a folder's, or one variant. */
export async function findAgents(
  nameOrPath: string,
  root: string,
  settings: Settings,
): Promise<Agent[]> {
  const script = referenceNames.find((name) => name === nameOrPath);
  if (script) {
    const spec: ReferenceSpec = { kind: "reference", script, limits: { usd: 0, time: 600 } };
    return [{ name: script, file: script, spec, hash: digest(spec), entries: [] }];
  }
  const [, place = nameOrPath, variant] = /^(.+)(@[\w.]+=[^/@]*)$/.exec(nameOrPath) ?? [];
  const agents = await loadAgents(locate("agent", place, root), settings);
  const chosen = agents.filter(({ name }) => name.endsWith(variant ?? ""));
  if (chosen.length > 0) return chosen;
  const names = agents.map(({ name }) => name);
  const remedy = didYouMean(basename(nameOrPath), names) || ` It has ${names.join(" ")}.`;
  throw new InputError(`${place}: has no variant ${variant}.${remedy}`);
}

/** The agents that the `agent.yml` in `folder` describes: one, or one for each variant. */
export async function loadAgents(folder: string, settings: Settings): Promise<Agent[]> {
  const file = shownPath(join(folder, "agent.yml"));
  const own = basename(folder);
  if (referenceNames.some((reserved) => reserved === own)) {
    throw new InputError(`${file}: ${own} is a built-in agent's name. Rename the folder.`);
  }
  const entries = listFolder(folder);
  const written = await readYaml(join(folder, "agent.yml"));
  const { sweep = {}, ...base } = checkAgainst(sweepOnly, written, file);
  const variants = await allInputs(
    variantsOf(base, sweep, file).map(async (variant) => {
      const spec = checkAgainst(agentSchema, variant.settings, file);
      checkCeilings(spec, settings, file);
      if (spec.kind === "command") checkScripts(entries, [spec.run], `${file}: run`);
      return { name: variant.label ? `${own}@${variant.label}` : own, spec };
    }),
  );
  // Only a command agent can read its own agent.yml. For the others, a comment, a verifier or
  // another value in the sweep changes nothing, and must not have their attempts paid for again.
  const readable = entries.filter(({ path }) => base.kind === "command" || path !== "agent.yml");
  const files = await hashFolder(folder, readable);
  return variants.map(({ name, spec }) => {
    const conduct = { ...spec, description: undefined, verifiers: undefined };
    const terms = modelsOf({ spec }).map((model) => termsOf(model, settings));
    return { name, file, spec, hash: digest(files, conduct, terms), entries };
  });
}

function checkCeilings(
  { limits, verifiers, model }: AgentSpec,
  { ceilings }: Settings,
  file: string,
) {
  const problems: string[] = [];
  const dollars = { "limits.usd": limits.usd, "verifiers.judge.usd": verifiers?.judge?.usd ?? 0 };
  for (const [key, usd] of Object.entries(dollars)) {
    const ceiling = `$${ceilings.attemptUsd}, ceilings.attemptUsd in lacuna.yml`;
    if (usd > ceilings.attemptUsd) problems.push(`${key}: is above ${ceiling}. Ask for less.`);
  }
  if (limits.time > ceilings.time) {
    problems.push("limits.time: is above ceilings.time in lacuna.yml. Ask for less.");
  }
  if (verifiers?.judge && !verifiers.judge.model && !model) {
    problems.push("verifiers.judge.model: is missing. Name the model that judges.");
  }
  if (problems.length > 0) throw new InputError(problems.map((it) => `${file}: ${it}`));
}

/** The models that an agent may call during an attempt. */
export function modelsOf({ spec }: Pick<Agent, "spec">): string[] {
  const named = [spec.model];
  if (spec.kind === "command") named.push(...spec.models);
  if (spec.kind === "loop") named.push(spec.helperModel);
  if (spec.kind === "agentless") {
    const { paper, code, model } = spec.retrieval;
    if (code === "embeddings" || (paper === "embeddings" && spec.paper)) named.push(model);
  }
  return [...new Set(named.filter((model) => model !== undefined))];
}

/** The model of an agent's judge, if it has one. */
export function judgeModelOf({ spec }: Pick<Agent, "spec">): string | undefined {
  return spec.verifiers?.judge && (spec.verifiers.judge.model ?? spec.model);
}
