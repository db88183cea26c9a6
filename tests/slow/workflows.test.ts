import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { namePrefix } from "../../src/fleet/runner-name.js";
import { tempFolder, writeFiles } from "../support/folders.js";
import { act, actionRef, initRepo, lacksTool } from "../support/github-act.js";
import { agent, bench, newAppKey, oneAttempt, payingAgent, task } from "../support/github-bench.js";
import { openLab, type Run } from "../support/github-lab.js";
import { startScriptedModel } from "../support/scripted-model.js";

describe.skipIf(lacksTool("act"))("under act", { timeout: 1_200_000 }, () => {
  test("a fork's agent and a fork's task go from validation to the leaderboard", async (t) => {
    const model = await startScriptedModel(() => "Hello");
    t.onTestFinished(model.close);
    const [machines, launches] = [tempFolder(), join(tempFolder(), "launches")];
    const settings = `${oneAttempt}
providers: { own: { url: "${model.url}", keyEnv: OPENAI_API_KEY } }
prices: { metered: { input: 1, output: 1 } }
runners:
  cpu:
    provider: command
    launch: cat > "${machines}/$LACUNA_RUNNER_NAME"; echo >> "${launches}"
    stop: rm "${machines}/$LACUNA_RUNNER_NAME"
    list: ls "${machines}"`;
    const lab = await openLab(t, (folder) => {
      initRepo(writeFiles(folder, { ...bench, "lacuna.yml": settings }));
    });
    const secrets = ["OPENAI_API_KEY=lab-key", `LACUNA_APP_KEY=${newAppKey()}`];
    const drive = async (run: Run, expected = 0) => {
      const { exitCode, log } = await act(lab, run, {
        labels: [`${namePrefix("lab/bench")}-${run.id}-1-cpu`],
        args: [...secrets.flatMap((it) => ["-s", it]), "--var", "LACUNA_APP_ID=5"],
      });
      expect(exitCode, log).toBe(expected);
      expect([readdirSync(machines), lab.state.runners]).toEqual([[], []]);
    };
    const launched = () => readFileSync(launches, "utf8").length;

    const agentPull = lab.openPull(payingAgent());
    await drive(lab.onPull(agentPull));
    await drive(lab.afterValidation(agentPull));
    expect(launched()).toBe(2);
    expect(model.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer lab-key",
      "Bearer lab-key",
    ]);
    expect(lab.commentsOn(agentPull)).toEqual([expect.stringContaining("`payer` scored 50%")]);

    const taskPull = lab.openPull(task("second"));
    await drive(lab.onPull(taskPull));
    // The report fails until the gold that it hands back is committed. Teardown runs all the same.
    await drive(lab.afterValidation(taskPull), 1);
    expect(launched()).toBe(3);
    expect(lab.commentsOn(taskPull)).toEqual([expect.stringContaining("`second` accepted")]);
    const gold = lab.artifact("pr-2.results")["gold/second.json"] ?? "";

    await drive(lab.merge(agentPull));
    await drive(lab.merge(taskPull, { "tasks/second/gold.json": gold }));
    expect(readFileSync(join(lab.github.pages, "index.html"), "utf8")).toContain("payer");
    expect(siteRows(lab.github.pages)).toContainEqual(expect.stringMatching(/payer.*,0\.5,/));
  });

  test("the manual's one-step workflow serves a repository of only tasks and agents", async (t) => {
    const [, manual = ""] =
      /```yaml\n(name: .*?)```/s.exec(readFileSync("docs/hosting.md", "utf8")) ?? [];
    const workflow = `${manual.replace("OWNER/lacuna@SHA", actionRef)}        id: lacuna
      - run: echo "Scored \${{ steps.lacuna.outputs.pass-at-1 }}"\n`;
    const lab = await openLab(t, { ...task(), ".github/workflows/lacuna.yml": workflow });
    const pull = lab.openPull(agent(), "branch");
    const { exitCode, log } = await act(lab, lab.onPull(pull, "lacuna"));
    expect(exitCode, log).toBe(0);
    expect(log).toContain("| Scored 0.5");
    expect(lab.commentsOn(pull)).toEqual([expect.stringContaining("`half` scored 50%")]);
    expect(lab.state.artifacts.map(({ name }) => name)).toEqual(["lacuna-pr-1.results"]);
  });
});

function siteRows(site: string): string[] {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" });
  const tables = files.filter((path) => path.endsWith(".csv"));
  return tables.flatMap((path) => readFileSync(join(site, path), "utf8").split("\n"));
}
