import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "../../src/catalog/digest.js";
import { lacuna, startLacuna } from "../support/cli.js";
import { ridgeFile, ridgeProject, tempFolder } from "../support/folders.js";

it("lists a tree's functions, and says which files it skipped", async () => {
  const root = tempFolder({
    "pkg/a.py": "class A:\n  @x\n  def f(self):\n    pass\n",
    "old.py": "def (",
  });
  const { json, stderr } = await lacuna(root, ["functions", "."]);
  expect(json).toEqual([{ id: "pkg/a.py::A.f", line: 3, endLine: 4 }]);
  expect(stderr).toMatch(/Skipped: old.py does not parse/);
});

it("masks into a new folder, without history, and overwrites nothing", async () => {
  const root = ridgeProject({ "tasks/ridge/repo/.git/HEAD": "" });
  const args = ["mask", "tasks/ridge/repo", "--function", "model.py::dot", "--out", "masked"];
  expect((await lacuna(root, args)).exitCode).toBe(0);
  expect(readdirSync(join(root, "masked"))).toEqual(["model.py", "train.py"]);
  expect(readFileSync(join(root, "masked/model.py"), "utf8")).toBe(
    ridgeFile("repo/model.py").replace(/return sum\(x .*/, "raise NotImplementedError"),
  );
  expect((await lacuna(root, args)).exitCode).toBe(2);
});

it("runs the demo anywhere, with no key, and labels its agents", async () => {
  const { exitCode, stdout } = await startLacuna(tempFolder(), ["demo"]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/gold \(reference\) +100%/);
  expect(stdout).toMatch(/noop \(reference\) +0%/);
  expect(stdout).toMatch(/mutant \(reference\) +Numerical divergence/);
  expect(stdout.split("\n").length).toBeLessThan(35);
});

it("runs a shipped suite from an empty folder", async () => {
  const args = ["run", "--agent", "noop", "--dry-run"];
  expect((await lacuna(tempFolder(), args)).stderr).toContain("--suite masked-1");
  const { json } = await lacuna(tempFolder(), [...args, "--suite", "masked-1"]);
  expect(json.plan.tasks.map(({ name }: { name: string }) => name)).toContain("bm25");
});

it("finds the last run's results for a report and a site", async () => {
  const root = ridgeProject();
  await lacuna(root, ["run", "--agent", "noop", "--attempts", "1"]);
  expect((await lacuna(root, ["report"])).json.attempts).toHaveLength(2);
  await lacuna(root, ["site"]);
  expect(readdirSync(join(root, "lacuna-site"))).toContain("index.html");
});

it("says how to get a sandbox where there is none", async () => {
  const { exitCode, json } = await lacuna(tempFolder(), ["doctor"], { PATH: tempFolder() });
  expect(exitCode).toBe(1);
  expect(JSON.stringify(json.checks)).toMatch(/No Docker engine answers.*install bubblewrap/);
});

it("downloads a task's data, with a client that the bundle loads late", async () => {
  const server = createServer((_, reply) => reply.end("served"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const data = [{ path: "d.txt", url: `http://${address}/d.txt`, sha256: sha256("served") }];
  const task = ridgeFile("task.yml").replace("run: ", "run: grep -q served d.txt && ");
  const root = ridgeProject({
    "lacuna.yml": JSON.stringify({ egress: [address] }),
    "tasks/ridge/task.yml": `${task}data: ${JSON.stringify(data)}`,
  });
  const args = ["run", "--agent", "gold", "--attempts", "1"];
  const { json, stderr } = await lacuna(root, args, { LACUNA_CACHE: tempFolder() });
  expect(json?.attempts, stderr).toMatchObject([{ outcome: "pass" }, { outcome: "pass" }]);
});
