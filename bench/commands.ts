// Whole-process time and peak memory of every command, on a usual input and on one ten times that.
// Arguments name the groups to run (default: all). It needs GNU time, git and a sandbox.
import { markdownTable } from "markdown-table";
import { whole } from "../src/report/wording.js";
import { tempFolder } from "../tests/support/folders.js";
import { action } from "./commands/action.js";
import { gate, imports, sources } from "./commands/authoring.js";
import { dryRun, evaluation, results } from "./commands/evaluating.js";
import type { Group } from "./commands/group.js";
import { discover, library, machine, runners } from "./commands/others.js";
import { finish } from "./outside-vitest.js";
import { describeCost } from "./whole-process.js";

const groups: Record<string, Group> = {
  machine,
  sources,
  gate,
  imports,
  dryRun,
  evaluation,
  results,
  discover,
  runners,
  library,
  action,
};

const rows = new Map<string, string[]>();
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups);
for (const name of asked) {
  const group = groups[name];
  if (!group) throw new Error(`There is no group ${name}. Give any of ${Object.keys(groups)}.`);
  for (const scale of [1, 10]) {
    process.env.LACUNA_CACHE = tempFolder();
    await group(scale, async (command, size, pending) => {
      const cost = await pending;
      const input = size ? `${whole(size[0])} ${size[1]}` : "";
      console.error(`${command} ${input}: ${describeCost(cost)}`);
      const cells = [input, `${cost.seconds.toFixed(2)} s`, `${cost.megabytes.toFixed(0)} MB`];
      rows.set(command, [...(rows.get(command) ?? []), ...cells]);
      return cost;
    }).finally(finish);
  }
}

const head = ["Command", "Small input", "Time", "Memory", "Large input", "Time", "Memory"];
const body = [...rows].map(([command, cells]) => [command, ...cells]);
console.log(markdownTable([head, ...body], { align: [..."llrrlrr"], alignDelimiters: false }));
