import { readFileSync } from "node:fs";
import { seededRandom } from "../../src/catalog/random.js";
import type { MadeUp } from "../../tests/support/made-up-results.js";

type Files = Record<string, string>;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function together(parts: Files[]): Files {
  return Object.assign({}, ...parts);
}

export function under(folder: string, files: Files): Files {
  return together(Object.entries(files).map(([path, text]) => ({ [`${folder}/${path}`]: text })));
}

/** Modules of real code, about 250 lines each. */
export function modules(count: number): Files {
  const names = ["analysis", "bandits", "text_world"];
  const code = names.map((name) => readFileSync(`codeblocks/${name}.py`, "utf8")).join("\n\n");
  return together(
    times(count, (index) => ({ [`part${index % 20}/module${index}.py`]: `# ${index}\n${code}` })),
  );
}

/** A seeded experiment that reports one number for each of its functions. */
export function research(functions: number): Files {
  const define = (index: number) => `def moment${index}(values):
    scaled = [value * ${index + 2} + ${index + 1} for value in values]
    return sum(value ** 2 for value in scaled) / len(scaled)
`;
  const train = `import json, os, random
import model
random.seed(int(os.environ["SEED"]))
values = [random.expovariate(1) for _ in range(4)]
names = [f"moment{index}" for index in range(${functions})]
json.dump({name: getattr(model, name)(values) for name in names}, open("results.json", "w"))
`;
  const readme = "# Moments\n\nThe second moments of some affine maps.\n";
  return {
    "README.md": readme,
    "model.py": times(functions, define).join("\n\n"),
    "train.py": train,
  };
}

export function task(name: string, functions: number, moreSource: Files = {}): Files {
  const spec = {
    kind: "masked",
    title: name,
    source: { path: "repo" },
    paper: "paper.md",
    functions: times(functions, (index) => `model.py::moment${index}`),
    experiments: [
      { id: "main", description: "Report.", run: "python3 train.py", results: "results.json" },
    ],
  };
  return under(`tasks/${name}`, {
    "task.yml": JSON.stringify(spec),
    "paper.md": "The second moments of some affine maps.",
    ...under("repo", { ...research(functions), ...moreSource }),
  });
}

export function idleAgent(name: string): Files {
  return { [`agents/${name}/agent.yml`]: `kind: command\nrun: echo ${name}\n` };
}

/** A repository whose suite has 200 attempts for each agent, and for the baseline. */
export function benchmark(entrants: number): Files {
  return together([
    ...times(10, (index) => task(`task-${index}`, 4)),
    ...times(entrants - 1, (index) => idleAgent(`agent-${index}`)),
  ]);
}

const random = seededRandom("attempts");
// Real code, so that it compresses as an agent's text does.
const corpus = ["summary", "classify-failure", "report-content", "gate-report", "compare-agents"]
  .map((name) => readFileSync(`src/report/${name}.ts`, "utf8"))
  .join("");

function excerpt(length: number): string {
  const start = Math.floor(random() * (corpus.length - length));
  return corpus.slice(start, start + length);
}

/** Five steps with 4,000 characters between them, a diff of 600, and six metrics. */
export function madeUpAttempt(skill = 0.5): MadeUp {
  const call = () => ({
    tool_call_id: "1",
    function_name: "bash",
    arguments: { command: excerpt(100) },
  });
  return {
    outcome: random() < skill ? "pass" : "fail",
    costUsd: random() * skill,
    diff: excerpt(600),
    steps: times(5, () => ({
      source: "agent",
      message: excerpt(200),
      tool_calls: [call()],
      observation: { results: [{ content: excerpt(500) }] },
    })),
    comparisons: times(6, (index) => ({
      experiment: "main",
      seed: "public",
      metric: `metric-${index}`,
      expected: 1,
      actual: random(),
      within: true,
    })),
  };
}
