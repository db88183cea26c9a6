import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { buildSite } from "../../src/site/build.js";
import { project } from "../site/project.js";
import { readSite } from "../site/read-site.js";
import { lacuna } from "../support/cli.js";
import { ridgeProject, tempFolder } from "../support/folders.js";
import { chooseAttempt, madeUpPlan, writeResults } from "../support/made-up-results.js";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
const args = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const markup = `<img src=x onerror="document.title='run'"></script>&#=${"long".repeat(30)}`;
const onDisk = (out: string) => pathToFileURL(join(out, "index.html")).href;

let browser: Browser;
let out: string;

/** Opens a page. The test fails on any error in it, and on any request outside its folder. */
async function open(address: string, options: BrowserContextOptions = {}, mayFail = false) {
  const page = await browser.newPage(options);
  const problems: string[] = [];
  const folder = new URL(".", address).href;
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => mayFail || problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(folder) || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(address);
  await page.locator("h1").waitFor();
  return page;
}

const textsOf = (page: Page, selector: string) =>
  expect.poll(() => page.locator(selector).allTextContents());

describe.skipIf(!executablePath && !process.env.LACUNA_REQUIRE_ALL)("the site in Chromium", () => {
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args });
    const plan = madeUpPlan({
      agents: ["ada", "bob", markup, "noop"],
      tasks: [markup, "hush", ...Array.from({ length: 12 }, (_, index) => `task-${index}`)],
      privateTasks: ["hush"],
      problems: [[markup], [markup, "a.py::g"]],
      model: markup,
    });
    const results = writeResults(tempFolder(), plan, ({ agent, masked }) => {
      if (agent === "ada" || (agent === "bob" && masked.length === 1)) return { costUsd: 0.5 };
      const call = { tool_call_id: "1", function_name: markup, arguments: { markup } };
      return {
        outcome: "fail",
        signature: { kind: "crash", fingerprint: markup, evidence: markup },
        comparisons: [
          {
            experiment: markup,
            seed: "fresh",
            metric: markup,
            expected: 2,
            actual: 3,
            within: false,
          },
        ],
        dropped: [markup],
        diff: `+${markup}`,
        steps: [{ source: "agent", message: markup, tool_calls: [call] }],
      };
    });
    out = tempFolder();
    await buildSite(results, out, { title: markup });
  });
  afterAll(() => browser?.close());

  test("a real run opens from disk, and a cell leads to the diff, the metrics and the steps", async () => {
    const root = ridgeProject();
    await lacuna(root, ["run", "--agent", "gold", "noop", "--attempts", "1", "--out", "results"]);
    const { json } = await lacuna(root, ["site", "results", "--out", "site"]);
    const page = await open(pathToFileURL(json.index).href);
    await textsOf(page, ".ranking .tag").toEqual(["reference", "reference"]);
    await textsOf(page, ".ranking td.rank").toEqual(["–", "–"]);
    await expect.poll(() => page.locator("figure svg").count()).toBe(3);
    await page.getByRole("link", { name: "gold on ridge: 100%" }).click();
    await textsOf(page, ".diff .removed").toEqual([expect.stringContaining("NotImplementedError")]);
    await textsOf(page, ".diff .added").toContainEqual(expect.stringContaining("residuals = "));
    await textsOf(page, ".metrics small").toContain("main, fresh seed");
    await page.getByRole("button", { name: "Open all steps" }).click();
    expect(await page.locator("details pre").last().innerText()).toContain("gold wrote model.py");
    await page.goBack();
    await page.getByRole("link", { name: "noop on ridge: 0%" }).click();
    await textsOf(page, ".verdict h2").toEqual(["Left unimplemented"]);
  });

  test("an attempt on a GPU names the hardware and the driver", async () => {
    const gpu = { model: "H100", count: 1, driver: "570.1" };
    const machine = { sandbox: "docker", python: "3.12", hardware: "x64, 1 x H100", gpu };
    const plan = madeUpPlan({ agents: ["ada"], tasks: ["t"] });
    const site = tempFolder();
    await buildSite(
      writeResults(tempFolder(), plan, () => ({ machine })),
      site,
    );
    const page = await open(`${onDisk(site)}#agent=ada&task=t`);
    await textsOf(page, "dd").toContain("Python 3.12 · docker · x64, 1 x H100 · driver 570.1");
  });

  test("filters live in the address, through a reload and the Back button", async () => {
    const page = await open(onDisk(out));
    await page.getByLabel("Agents").pressSequentially("bob, ada");
    await page.getByLabel("Tasks in the grid").fill("task-1");
    await page.getByLabel("Functions masked").selectOption("1");
    await page.reload();
    await textsOf(page, ".ranking td.rank").toEqual(["=1", "=1"]);
    await textsOf(page, ".grid .task").toEqual(["task-1", "task-10", "task-11"]);
    expect(await page.getByLabel("Agents").inputValue()).toBe("bob, ada");
    await page.goBack();
    await textsOf(page, ".ranking td.rank").toEqual(["1", "2"]);
  });

  test("the keyboard reaches an attempt, and Back returns to the same cell", async () => {
    const page = await open(onDisk(out));
    await page.locator(".ranking a").last().focus();
    for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    await textsOf(page, "h1:focus").toEqual(["bob on hush"]);
    await textsOf(page, "article .note").toEqual([expect.stringContaining("private")]);
    await page.locator("a.chip").last().press("Enter");
    await textsOf(page, ".verdict h2").toEqual(["Other crash"]);
    await textsOf(page, ".chip:focus").toEqual(["✕"]);
    await page.goBack();
    await page.goBack();
    await textsOf(page, '[aria-label^="bob on hush"]:focus').toEqual(["50%"]);
  });

  test.each([
    [320, "dark"],
    [700, "light"],
    [1280, "light"],
  ] as const)(
    "at %i px, %s, strangers' text stays text and nothing scrolls sideways",
    async (width, colorScheme) => {
      const page = await open(onDisk(out), { viewport: { width, height: 800 }, colorScheme });
      const check = async (ready: string) => {
        await page.locator(ready).first().waitFor();
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
        expect(await page.locator("img[src=x]").count()).toBe(0);
      };
      await check("figure svg");
      await page.locator(".ranking").getByRole("link", { name: markup }).click();
      await check(".failures");
      await page.locator(".ranking").getByRole("link", { name: markup }).click();
      await page.getByRole("button", { name: "Open all steps" }).click();
      await check("details[open]");
      await textsOf(page, ".diff .added").toEqual([`+${markup}\n`]);
      await textsOf(page, ".metrics td").toEqual(["2", "3", "+50%", "✕ No"]);
    },
  );

  test("a board served under a path offers its pending suite, provenance and a badge", async () => {
    const repo = project();
    await repo.append(await repo.evaluate(() => ({})));
    await repo.merge();
    repo.addTask("lasso");
    await repo.merge();
    const served = tempFolder();
    await buildSite(repo.board, join(served, "lab"), { repository: "https://example.org/lab/" });
    const server = createServer(({ url = "" }, response) => {
      const path = url.endsWith("/") ? `${url}index.html` : url;
      if (path.endsWith(".svg")) response.setHeader("content-type", "image/svg+xml");
      response.end(readFileSync(join(served, path)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/lab/`;
    const page = await open(address);
    await textsOf(page, ".snippet").toEqual([`[![Leaderboard](${address}badge.svg)](${address})`]);
    await page.evaluate("document.querySelector('#badge img').decode()");
    await page.getByRole("combobox", { name: "Suite" }).selectOption({ index: 1 });
    await textsOf(page, ".ranking .tag").toEqual(["incomplete", "incomplete", "reference"]);
    await page.getByRole("link", { name: "ada on ridge" }).click();
    const commit = page.getByRole("link", { name: "c0ffee0" });
    expect(await commit.getAttribute("href")).toBe("https://example.org/lab/commit/c0ffee0");
  });

  test("a board names what no longer loads, and an agent's page scores its verifier", async () => {
    const repo = project({
      "agents/ada/agent.yml": "kind: loop\nmodel: gpt-4o\nverifiers: { judge: {} }",
      "agents/bob/agent.yml": "kind: comand",
    });
    const results = await repo.evaluate(({ attempt }) => ({
      outcome: attempt > 1 ? "pass" : "fail",
    }));
    await repo.append(await chooseAttempt(results, 2));
    await repo.merge();
    const built = tempFolder();
    await buildSite(repo.board, built);
    const page = await open(onDisk(built), { viewport: { width: 360, height: 800 } });
    await textsOf(page, ".callout").toEqual([expect.stringContaining("loading: agents/bob.")]);
    await page.locator(".ranking").getByRole("link", { name: "ada" }).click();
    await textsOf(page, "section:has-text('Verifiers') td").toEqual([
      "50%",
      "100%",
      "100%",
      "100%",
    ]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });

  test("a large board loads its figures on request, and a stale page says what to do", async () => {
    const agents = Array.from({ length: 201 }, (_, index) => `agent-${index}`);
    const plan = madeUpPlan({ agents, tasks: ["t"], problems: [["f"]], attempts: 1 });
    const large = tempFolder();
    await buildSite(
      writeResults(tempFolder(), plan, () => ({})),
      large,
    );
    const page = await open(`${onDisk(large)}#agent=gone`, {}, true);
    await textsOf(page, "h1").toEqual(["No such agent"]);
    await page.getByRole("link", { name: "Go to the leaderboard" }).click();
    await page.getByRole("button", { name: "Show the charts" }).click();
    await textsOf(page, ".grid a").toHaveLength(201);
    rmSync(join(large, readSite(large).site.packs), { recursive: true });
    await page.locator(".grid a").first().click();
    await textsOf(page, ".lead").toEqual([expect.stringContaining("reload the page")]);
  });
});
