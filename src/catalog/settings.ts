import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { duration, hostPattern, size } from "./fields.js";
import { InputError } from "./input-error.js";
import { modelSettings } from "./model-settings.js";
import { runnerSettings } from "./runner-settings.js";
import { readYamlFile } from "./yaml-file.js";

const suite = z.strictObject({
  kind: z
    .enum(["masked", "setup", "auto", "discovery"])
    .default("masked")
    .describe(
      "Without `tasks`, it holds every task of this kind. `auto` is set-up without answers.",
    ),
  tasks: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe("Task names, each with the hash that pins it, or empty. Default: by `kind`."),
  n: z.array(z.int().positive()).min(1).default([1]).describe("How many functions to mask."),
  attempts: z.int().min(1).max(1000).default(5).describe("Attempts at each problem."),
});

/** The maintainers' `lacuna.yml`. A submission can change none of it. */
export const settingsSchema = z.strictObject({
  ...modelSettings,
  ...runnerSettings,
  ceilings: z
    .strictObject({
      attemptUsd: z.number().nonnegative().default(10).describe("The most that an agent may ask."),
      evaluationUsd: z.number().nonnegative().default(100).describe("For one results folder."),
      time: duration.prefault("6h").describe("For one agent's work, or one experiment."),
      memory: size.prefault("64G").describe("For one sandbox."),
      disk: size.prefault("64G").describe("For one sandbox, build or data file."),
    })
    .prefault({}),
  egress: z
    .array(hostPattern)
    .default(["github.com", "gitlab.com", "codeberg.org"])
    .describe("Hosts that sources are fetched from, besides the package index."),
  agentEgress: z
    .strictObject({
      packageIndex: z.boolean().default(false).describe("Whether they may install packages."),
      hosts: z.array(hostPattern).default([]).describe("The hosts that they may reach."),
    })
    .prefault({})
    .describe("The network of agents on set-up tasks. Other agents have none."),
  images: z
    .array(z.string().trim().min(1))
    .default(["python", "ubuntu", "debian", "nvidia/cuda", "pytorch/pytorch"])
    .describe("Images that tasks may name or build on: globs, without tags."),
  suites: z.record(z.string(), suite).prefault({ default: {} }),
  suite: z.string().optional().describe("The current suite. Default: the first."),
  clearedFlags: z
    .record(z.string(), z.string())
    .default({})
    .describe("Agent names, each with the hash of a version that is ranked despite a copy flag."),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Suite = z.infer<typeof suite>;

/** `lacuna.yml`, and the misspelling that would leave every ceiling at its default unnoticed. */
export const settingsNames = ["lacuna.yml", "lacuna.yaml"] as const;

/** Reads `lacuna.yml` in `root`. Without one, everything has its default. */
export async function loadSettings(root: string): Promise<Settings> {
  const [name, misspelt] = settingsNames;
  if (existsSync(join(root, misspelt))) {
    throw new InputError(`${misspelt}: is never read. Its settings belong in ${name}.`);
  }
  const file = join(root, name);
  return existsSync(file) ? readYamlFile(file, settingsSchema) : settingsSchema.parse({});
}
