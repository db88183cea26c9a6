import { join } from "node:path";
import { z } from "zod";
import { runnerClassNames } from "../catalog/runner-settings.js";
import { readStored, writeStored } from "../catalog/stored-file.js";
import { commitId } from "./clone.js";

/** What is to be evaluated, pinned before anyone is asked to approve it. */
const targetSchema = z.object({
  purpose: z.enum(["pull-request", "agents", "backfill", "gate"]),
  pull: z.int().nullable(),
  base: commitId.describe("Where settings and the suite's tasks come from."),
  head: commitId.describe("Where the agents, and the tasks to gate, come from."),
  agents: z.array(z.string()).describe("Folder names."),
  tasks: z.array(z.string()).describe("The folder names of those to gate."),
  suite: z.string().nullable(),
});

const shardSchema = z.object({
  id: z.string().regex(/^[a-z]+-\d+$/),
  runnerClass: z.enum(runnerClassNames),
  labels: z.array(z.string()),
  launched: z.boolean().describe("Whether its machine exists for one attempt of the run only."),
  attempts: z.array(z.string()),
  gates: z.array(z.string()),
  ceilingUsd: z.number().nonnegative(),
});

/** What the planning job hands to every later job: `ticket.json`, beside `plan.json`. */
const ticketSchema = z.object({
  format: z.literal(1),
  ...targetSchema.shape,
  subject: z.string().describe("Names the artifacts. Runs with one subject share their results."),
  runId: z.int(),
  runAttempt: z.int(),
  submission: z.string().describe("Covers the content of all the agents in the plan."),
  freshSeed: z.int(),
  graders: z.record(z.string(), z.string()).describe("By task. Any other grade is out of date."),
  gateKeys: z.record(z.string(), z.string()).describe("By task: its content, gold included."),
  loggedUsd: z.number().describe("What the ledger held when this was planned."),
  unloggedUsd: z.number().describe("Spent by earlier runs whose artifacts are gone."),
  shards: z.array(shardSchema),
  clearedFlags: z.record(z.string(), z.string()),
  notes: z.array(z.string()).describe("In Markdown."),
});

export type Target = z.infer<typeof targetSchema>;
export type Shard = z.infer<typeof shardSchema>;
export type Ticket = z.infer<typeof ticketSchema>;

export function readTicket(folder: string): Promise<Ticket | null> {
  return readStored(join(folder, "ticket.json"), ticketSchema);
}

/** A folder is uploaded only once it has a ticket, so write it when the rest is in place. */
export function writeTicket(folder: string, ticket: Ticket): Promise<void> {
  return writeStored(join(folder, "ticket.json"), ticket);
}
