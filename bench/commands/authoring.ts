import { tempFolder } from "../../tests/support/folders.js";
import { timeLacuna } from "../whole-process.js";
import type { Group, Size } from "./group.js";
import { modules, research, task, times, together, under } from "./inputs.js";

export const sources: Group = async (scale, note) => {
  const files: Size = [100 * scale, "files"];
  const cwd = tempFolder(task("wide", 4, modules(files[0])));
  const lacuna = (...args: string[]) => timeLacuna(args, { cwd });
  await note("`functions`", files, lacuna("functions", "tasks/wide/repo"));
  const masking = ["tasks/wide/repo", "--function", "model.py::moment0", "--out", "masked"];
  await note("`mask`", files, lacuna("mask", ...masking));
  await note("`gate --static`", files, lacuna("gate", "wide", "--static"));
};

export const gate: Group = async (scale, note) => {
  const functions: Size = [4 * scale, "functions"];
  const cwd = tempFolder({ ...task("own", functions[0]), ...under("new", research(functions[0])) });
  const lacuna = (...args: string[]) => timeLacuna(args, { cwd });
  await note("`gate --record`", functions, lacuna("gate", "own", "--record"));
  await note("`gate`, again", functions, lacuna("gate", "own"));
  const options = ["--run", "python3 train.py", "--max-functions", `${functions[0]}`];
  // With the gate's cache it would find its trials done.
  const fresh = { cwd, env: { LACUNA_CACHE: tempFolder() } };
  await note("`init task`", functions, timeLacuna(["init", "task", "new", ...options], fresh));
  if (scale > 1) return;
  await note("`init agent`", null, lacuna("init", "agent", "mine"));
  const action = `lab/lacuna@${"a".repeat(40)}`;
  await note("`init repo`", null, lacuna("init", "repo", "--action", action, "--branch", "main"));
};

const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

function superRow(index: number): object {
  return {
    task_id: `task-${index}`,
    github_repo: "https://git.example/lab/code",
    git_commit: "a".repeat(40),
    query: "Train it.",
    entrypoint: "train.py",
    answer: '{"f1": 0.5}',
    landmarks: ["done"],
    solution: times(10, (cell) => JSON.stringify({ type: "execute", content: `!echo ${cell}` })),
  };
}

/** A paper of AutoExperiment's with 20 modules and four functions. */
function paper(paper_id: string) {
  const functions = times(4, (index) => ({
    paper_id,
    func_id: `${index}`,
    file: "model.py",
    name: `moment${index}`,
    header_line: 5 * index + 1,
    line_end: 5 * index + 3,
    description: "A moment.",
  }));
  const experiment = {
    paper_id,
    exp_id: "0",
    description: "Report.",
    result: '{"moment0": 1}',
    func_dependencies: "0,1,2,3",
    solution: "python train.py",
  };
  const code = under("code", { ...research(4), ...modules(20) });
  return { functions, experiment, files: under(paper_id, { ...code, "paper.txt": "Moments." }) };
}

export const imports: Group = async (scale, note) => {
  const [rows, ids] = [80 * scale, times(4 * scale, (index) => `2401.${10_000 + index}`)];
  const papers = ids.map(paper);
  const cwd = tempFolder({
    "rows.jsonl": jsonLines(times(rows, superRow)),
    ...under("checkout/dataset/MLRC", {
      ...together(papers.map((it) => it.files)),
      "functions.jsonl": jsonLines(papers.flatMap((it) => it.functions)),
      "experiments.jsonl": jsonLines(papers.map((it) => it.experiment)),
      "mlrc_main.csv": ["Title,paper_id", ...ids.map((id) => `Paper ${id},${id}`)].join("\n"),
    }),
  });
  const lacuna = (...args: string[]) => timeLacuna(["import", ...args], { cwd });
  await note("`import super`", [rows, "tasks"], lacuna("super", "rows.jsonl"));
  await note(
    "`import autoexperiment`",
    [ids.length, "papers"],
    lacuna("autoexperiment", "checkout"),
  );
};
