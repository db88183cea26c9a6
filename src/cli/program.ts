import { Command, Option } from "commander";
import { description, version } from "../../package.json";
import { stageNames } from "../discovery/stage-names.js";
import { collect, count, counts, fraction, runId } from "./option-values.js";

// Each command's module is loaded only when it runs, which keeps start-up short.

const resultsFolder = "lacuna-results";

export const program = new Command("lacuna")
  .description(description)
  .version(version)
  .exitOverride()
  .showSuggestionAfterError();

function command(usage: string, summary: string, parent = program): Command {
  return parent
    .command(usage)
    .description(summary)
    .option("--json", "print one JSON document on standard output");
}

function sandboxed(usage: string, summary: string, parent = program): Command {
  return command(usage, summary, parent).option(
    "--sandbox <name>",
    "docker or bubblewrap (default: the first that works)",
  );
}

sandboxed("demo", "run the reference agents on a small task; needs no key")
  .option("--out <dir>", "keep the results in this folder")
  .action(async (options) => (await import("./demo.js")).demo(options));

sandboxed("run", "evaluate agents on tasks; run it again to do only what is missing")
  .requiredOption("--agent <agent...>", "names or folders; gold, noop and mutant are built in")
  .option("--task <task...>", "names or folders (default: the suite's)")
  .option("--suite <name>", "a suite in lacuna.yml, or a shipped one (default: the current one)")
  .option(
    "--n <sizes>",
    "functions to mask at once, such as 1 or 1,2,3 (default: the suite's)",
    counts,
  )
  .option("--attempts <count>", "attempts at each problem (default: the suite's)", count)
  .option("--out <dir>", "the results folder", resultsFolder)
  .option("--jobs <count>", "attempts to run at once (default: by cores, memory and GPUs)", count)
  .option("--dry-run", "print the plan and the most that it can cost; needs no key or sandbox")
  .addOption(
    new Option(
      "--replay <dir>",
      "take the models' replies from this results folder, at no cost",
    ).conflicts("dryRun"),
  )
  .action(async (options) => (await import("./run.js")).run(options));

command("report", "summarise a results folder, or compare it with another")
  .argument("[dir]", "the --out folder of a run", resultsFolder)
  .argument("[baseline]", "the folder to compare it with")
  .option("--markdown", "print the pull request comment")
  .action(async (dir, baseline, options) =>
    (await import("./report.js")).report(dir, baseline, options),
  );

sandboxed("gate [task...]", "check that tasks are fit to be merged (default: all under tasks/)")
  .option("--record", "write gold.json")
  .option("--static", "make only the checks that execute nothing")
  .option("--fresh", "ignore cached results")
  .action(async (tasks, options) => (await import("./gate.js")).gate(tasks, options));

sandboxed("discover [dir]", "take papers to ideas, audited experiments and new tasks; it resumes")
  .addOption(new Option("--until <stage>", "stop after this stage").choices(stageNames))
  .addOption(
    new Option("--stage <stage...>", "run only these").choices(stageNames).conflicts("until"),
  )
  .option("--jobs <count>", "experiments to build at once (default: the cores)", count)
  .action(async (dir, options) => (await import("./discover.js")).discover(dir, options));

command("functions <path>", "list the Python functions of a file or a tree").action(
  async (path, options) => (await import("./functions.js")).functions(path, options),
);

command("mask <dir>", "copy a source tree with some functions cut out")
  .requiredOption("--function <id...>", "ids such as model.py::Ridge.gradient")
  .requiredOption("--out <dir>", "a new or empty folder")
  .option("--no-docstrings", "remove the functions' docstrings too")
  .action(async (dir, options) => (await import("./mask.js")).mask(dir, options));

command("site", "build the leaderboard of a results folder, or of the results branch")
  .argument("[dir]", "the --out folder of a run, or a checkout of that branch", resultsFolder)
  .option("--out <dir>", "the site's folder; an earlier site there is replaced", "lacuna-site")
  .option("--title <text>", "the leaderboard's name")
  .option("--repository <url>", "the repository that the page links to")
  .option("--discovery <dir>", "a discovery folder to add pages for; or give one as <dir>")
  .action(async (dir, options) => (await import("./site.js")).site(dir, options));

const board = program.command("board").description("keep a checkout of the results branch");

command("add <board> [results...]", "append the records of the merged agents and tasks", board)
  .requiredOption("--commit <sha>", "the commit that is checked out here")
  .option("--committed-at <time>", "that commit's time (default: now)")
  .option("--run <url>", "the workflow run that measured the records")
  .action(async (dir, results, options) => (await import("./board.js")).add(dir, results, options));

command(
  "status <board>",
  "say which suite is current, and which attempts are missing",
  board,
).action(async (dir, options) => (await import("./board.js")).status(dir, options));

const runners = program.command("runners").description("start and stop machines for shards");

function fleet(usage: string, summary: string): Command {
  return command(usage, summary, runners).option(
    "--repo <owner/name>",
    "the repository (default: $GITHUB_REPOSITORY)",
  );
}

fleet("up", "launch a workflow run's runners, and wait until they are online")
  .requiredOption("--run <id>", "the only workflow run that they will serve", runId)
  .option("--attempt <number>", "the run's attempt (default: 1)", count)
  .option("--cpu <count>", "CPU runners", count)
  .option("--gpu <count>", "GPU runners", count)
  .action(async (options) => (await import("./runners.js")).up(options));

fleet("down", "end a workflow run's machines and runners")
  .requiredOption("--run <id>", "the workflow run", runId)
  .option("--attempt <number>", "spare the attempts after this one", count)
  .action(async (options) => (await import("./runners.js")).down(options));

fleet("reap", "end the machines and runners whose run or lifetime is over").action(
  async (options) => (await import("./runners.js")).reapAll(options),
);

fleet("list", "list the machines and runners that Lacuna started").action(async (options) =>
  (await import("./runners.js")).list(options),
);

const importers = program.command("import").description("convert another benchmark's tasks");

command("autoexperiment <dir>", "write a task for each paper in your checkout", importers)
  .option("--out <dir>", "where the tasks' folders go", "tasks")
  .action(async (dir, options) => (await import("./import.js")).autoexperiment(dir, options));

command("super <file>", "write a set-up task for each row of SUPER's JSON Lines", importers)
  .option("--out <dir>", "where the tasks' folders go", "tasks")
  .action(async (file, options) => (await import("./import.js")).superTasks(file, options));

const init = program.command("init").description("start a repository, a task or an agent");

sandboxed("task <source>", "make a task of a folder, a git URL[#ref] or a PyPI name==version", init)
  .option("--run <command>", "an experiment; give it again for more", collect)
  .addOption(
    new Option("--auto", "have --model draft a set-up task from the README").conflicts([
      "run",
      "paper",
      "files",
      "conda",
      "tolerance",
      "maxFunctions",
    ]),
  )
  .option("--paper <file>", "the text that agents work from (default: the README)")
  .option("--files <dir>", "files to lay over the source, such as an experiment's script")
  .option("--pip <requirement>", "a package to install first; give it again for more", collect)
  .option("--conda <file>", "a conda environment file, in place of finding the requirements")
  .option("--image <name>", "a container image, in place of finding the requirements")
  .option("--gpus <count>", "GPUs for one experiment", count)
  .option("--time <limit>", "for one run of one experiment (default: 10m)")
  .option("--tolerance <fraction>", "for every number (default: 0.05)", fraction)
  .option("--model <name>", "a model to draft the functions' descriptions")
  .option("--max-functions <count>", "how many functions to try (default: 30)", count)
  .option("--name <name>", "the task's name (default: the source's)")
  .option("--out <dir>", "where the task's folder goes", "tasks")
  .action(async (source, options) => (await import("./init-task.js")).task(source, options));

command("agent <name>", "write an agent that runs as it is", init)
  .option("--kind <kind>", "command, loop or agentless", "loop")
  .option("--model <name>", "its model (default: gpt-4o-mini, or none for a command)")
  .option("--out <dir>", "where the agent's folder goes", "agents")
  .action(async (name, options) => (await import("./init-agent.js")).agent(name, options));

command("repo [dir]", "write the workflows that make a GitHub repository a benchmark", init)
  .option(
    "--action <owner/repo[@ref]>",
    "where GitHub finds Lacuna; it is pinned to a commit (default: this checkout's origin)",
  )
  .option("--branch <name>", "the default branch (default: the origin's, or main)")
  .option("--force", "replace workflows of the same names")
  .action(async (dir, options) => (await import("./init-repo.js")).repo(dir ?? ".", options));

command("prune", "remove the least recently used of the cache, but nothing that is in use")
  .option("--max-size <size>", "keep at most this, such as 10G (default: the cache's cap)")
  .addOption(new Option("--all", "keep only what is in use").conflicts("maxSize"))
  .option("--dry-run", "say what would go, and remove nothing")
  .action(async (options) => (await import("./prune.js")).prune(options));

command("doctor", "say what this machine lacks, and how to get it").action(async (options) =>
  (await import("./doctor.js")).doctor(options),
);
