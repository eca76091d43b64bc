// The page in a real browser. The steps share one, and one server, since each is slow to start.
import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import {
  needsBrowser,
  openTab,
  type Server,
  startServer,
  type Tab,
  withBrowser,
  withServer,
} from "../support/browser.ts";
import { needs } from "../support/needs.ts";
import { figureOn } from "../support/playing.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { stackwell } from "../support/stackwell.ts";

const SEED = ["--seed", "3"];
const NAME = "<b>Ада";
/** The first note of the sound of a cleared line. */
const CLEAR_HERTZ = 523;

/** Runs in the page: writes down the pitch of every note that starts. */
function listenForNotes() {
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    if (this.context.state === "running") document.body.dataset.notes += ` ${this.frequency.value}`;
    start.call(this, when);
  };
}

async function newGame(tab: Tab, { address }: Server) {
  await tab.page.goto(address);
  await tab.choose("Classic");
  await tab.waitFor("Next");
}

async function lose({ tap, screen }: Tab) {
  while (!(await screen()).includes("Game over")) await tap("Space");
  return figureOn(await screen(), "Score");
}

async function nameOnTheList(tab: Tab, server: Server) {
  await newGame(tab, server);
  await tab.tap("ArrowRight");
  const score = await lose(tab);
  await tab.waitFor("add your name");
  await tab.tap("n");
  await tab.find("textbox", "Name").pressSequentially(`${NAME}x`);
  await tab.tap("Backspace", "Enter");
  await tab.waitFor("top ten");
  await tab.tap("t");
  await tab.waitFor(new RegExp(`${NAME} ${score}`));
  const { stdout } = await stackwell(["scores"], { env: server.env });
  assert.match(stdout, new RegExp(`${NAME} +${score} `));
}

async function sameReplay(tab: Tab, { home }: Server) {
  await tab.tap("Enter");
  await tab.find("slider", "Time").waitFor();
  await tab.tap("9", "ArrowRight");
  const page = await tab.waitFor("Game over");
  const terminal = await inTerminal(["replay", "--ascii"], { home }, async (pty) => {
    await pty.waitFor("seek");
    pty.tap("9", "right");
    return pty.waitFor("Game over");
  });
  const stack = Array.from(
    terminal.matchAll(/\|(.{20})\|/g),
    ([, row]) => row.replaceAll("[]", "#").replaceAll(" .", "."),
  ).filter((row) => row.includes("#"));
  assert.ok(stack.length > 15);
  const well = (await tab.find("img", "Well").textContent())!;
  assert.deepEqual(well.split("\n").slice(-stack.length), stack);
  assert.equal(figureOn(page, "Score"), figureOn(terminal, "Score"));
  assert.equal(/frame \d+/.exec(page)![0], /frame \d+/.exec(terminal)![0]);
}

async function agentsAndSound(tab: Tab, server: Server) {
  const notes = () => tab.page.locator("body").getAttribute("data-notes");
  await newGame(tab, server);
  await tab.tap("?");
  await tab.tap("Enter");
  await tab.waitFor("(aided)");
  await tab.tap("Tab");
  await tab.waitFor("take over");
  await tab.page.locator(`body[data-notes~="${CLEAR_HERTZ}"]`).waitFor();
  assert.ok(tab.page.workers().length > 0);
  await tab.tap("Tab", "m");
  await tab.waitFor("sound on");
  const heard = await notes();
  const score = figureOn(await tab.screen(), "Score");
  while (figureOn(await tab.screen(), "Score") === score) await tab.tap("Space");
  assert.equal(await notes(), heard);
}

async function windowChanges(tab: Tab, server: Server) {
  await newGame(tab, server);
  await tab.page.keyboard.down("ArrowDown");
  await tab.waitFor(/Score 1\d/);
  await tab.page.keyboard.up("ArrowDown");
  await tab.page.setViewportSize({ width: 401, height: 700 });
  await tab.page.waitForFunction(() => {
    const well = document.querySelector<HTMLCanvasElement>(".well canvas")!;
    const { right, width } = well.getBoundingClientRect();
    return right < 401 &&
      Math.abs(well.width - width * devicePixelRatio) < 0.1;
  });
  // A headless browser never hides a tab.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.waitFor("Paused");
  await tab.page.setViewportSize({ width: 960, height: 600 });
}

async function sameText(
  { page, choose }: Tab,
  server: Server,
  button: string,
  flags: string[],
  script: string[],
) {
  const stdin = script.join("\n");
  const { stdout } = await stackwell(["play", "--text", ...flags], { stdin, env: server.env });
  await choose(button);
  await page.keyboard.type(`${stdin}\n`);
  await page.locator("aside:visible", { hasText: "Enter begins again" }).waitFor();
  const answers = await page.locator("aside:visible samp").allTextContents();
  assert.ok(stdout.split("\n").length > 2 * script.length);
  assert.equal(answers.slice(0, -1).join(""), stdout);
}

async function serverGoesAway(tab: Tab, server: Server) {
  // The lessons' code is fetched now. If a source is edited meanwhile, the next server lacks that file.
  await tab.page.goto(server.address);
  await tab.choose("Practice", "Lessons");
  await tab.waitFor(/of \d+ solved/);
  await tab.choose("back", "menu", "Classic");
  await tab.waitFor("Next");
  await tab.tap("ArrowLeft", "ArrowLeft", "Space");
  await server.stop();
  const score = await lose(tab);
  await tab.page.getByText("This browser keeps this game").waitFor();
  assert.doesNotMatch(await tab.waitFor("top ten"), /server/i);
  await tab.tap("Escape");
  await tab.choose("Practice");
  await tab.choose("Lessons");
  const listed = async () =>
    (await stackwell(["scores"], { env: server.env })).stdout.split(` ${score} `).length;
  const before = await listed();
  const again = await startServer(server.home, [], server.port);
  const [lessons] = await Promise.all([
    tab.waitFor(/of \d+ solved/),
    tab.page.getByText("The server is gone").waitFor({ state: "hidden" }),
  ]).finally(again.stop);
  assert.doesNotMatch(lessons, /server/i);
  assert.equal(await listed(), before + 1);
}

async function typedGameIsSaved({ page, button }: Tab, { address, env }: Server) {
  // The second is left while its hint is still being worked out.
  for (const [name, last] of [["Idle", "look"], ["Busy", "hint"]]) {
    await page.goto(address);
    await page.getByRole("button", { name: "Typed game" }).click();
    await page.route("**/worker.js", () => {});
    await page.keyboard.type(`name ${name}\ndrop\ndrop\n${last}\n`);
    await page.locator("kbd", { hasText: last }).waitFor();
    await page.reload();
    await page.unroute("**/worker.js");
    await button("Classic").waitFor();
    const { stdout } = await stackwell(["scores"], { env });
    assert.equal(stdout.split(name).length, 2, stdout);
  }
}

async function clickBeside(tab: Tab, server: Server) {
  await newGame(tab, server);
  await tab.button("pause").click();
  await tab.button("resume").click();
  await tab.page.mouse.click(900, 300);
  await tab.tap("Space");
  await tab.waitFor(/Score [1-9]/);
}

async function oneProgress({ page, tap, choose, waitFor }: Tab, { home, port }: Server) {
  const puzzle = { board: ["###....###"], queue: "I", goal: "1 line" };
  const puzzles = [
    { ...puzzle, id: "a", title: "First", exits: { on: "b" } },
    { ...puzzle, id: "b", title: "Second" },
  ];
  await Deno.writeTextFile(`${home}/two.yaml`, JSON.stringify({ puzzles }));
  const server = await startServer(home, ["--puzzles", "two.yaml"], port);
  try {
    await page.goto(server.address);
    await waitFor("Second locked");
    await choose("Typed puzzles");
    await page.keyboard.type("drop\n");
    await waitFor("Second open");
    await tap("Escape");
    await choose("Second");
    await tap("Space");
    await waitFor("2 of 2 solved");
    await choose("Typed puzzles");
    await page.keyboard.type("map\n");
    await page.getByText("b: Second (solved)").waitFor();
  } finally {
    await server.stop();
  }
}

async function ownPack(tab: Tab, { home, port }: Server) {
  const puzzle = { id: "a", title: "<i>Gap", board: ["###....###"], queue: "I", goal: "1 line" };
  const pack = { puzzles: [{ ...puzzle, coach: `${"<b>so ".repeat(160)}ends` }] };
  await Deno.writeTextFile(`${home}/pack.yaml`, JSON.stringify(pack));
  const server = await startServer(home, ["--puzzles", "pack.yaml"], port);
  try {
    await tab.page.goto(server.address);
    await tab.choose("<i>Gap");
    await tab.waitFor("<b>so ends");
    await tab.tap("t");
    await tab.page.getByRole("dialog").getByText("<b>so ends").waitFor();
    await tab.tap("Escape", "Space");
    await tab.waitFor("1 of 1 solved");
  } finally {
    await server.stop();
  }
}

async function steps(test: Deno.TestContext, browser: Browser, server: Server) {
  const tab = await openTab(browser, { deviceScaleFactor: 1.5, reducedMotion: "no-preference" });
  const hosts = new Set<string>();
  tab.page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await tab.page.addInitScript(listenForNotes);

  await test.step("a game ends with a name that `scores` shows", () => nameOnTheList(tab, server));
  await test.step("its replay ends as it does in the terminal", () => sameReplay(tab, server));
  await test.step("coach and agent play, a cleared line sounds, m mutes", () =>
    agentsAndSound(tab, server));
  await test.step("a key can be held, the canvas fits, hiding pauses", () =>
    windowChanges(tab, server));
  await test.step("the panel says what the console says", async () => {
    const game = [
      "LEFT 3, drop",
      "t",
      "lok",
      "<img src=x>",
      "undo",
      "hint",
      "look",
      "help",
      "quit",
    ];
    await sameText(tab, server, "Typed game", SEED, game);
    await sameText(tab, server, "Typed puzzles", ["--puzzles"], ["talk", "i", "map", "go", "quit"]);
  });
  await test.step("a reload saves a typed game", () => typedGameIsSaved(tab, server));
  await test.step("keys play on after clicks", () => clickBeside(tab, server));
  await test.step("a game outlasts the server", () => serverGoesAway(tab, server));
  await test.step("a user's pack is played, and its markup is text", () => ownPack(tab, server));
  await test.step("panel and screens have one progress", () => oneProgress(tab, server));
  assert.deepEqual(tab.problems, []);
  assert.deepEqual([...hosts], [new URL(server.address).origin]);
}

Deno.test(
  "the game in a browser",
  { ...needsPty, ...needsBrowser },
  (test) => withServer(SEED, (server) => withBrowser((browser) => steps(test, browser, server))),
);

Deno.test(
  "a taken port gets one clear line",
  needs("read", "write", "env", "run", "net"),
  () =>
    withServer([], async ({ port, env }) => {
      const { code, stderr } = await stackwell(["web", "--no-open", "--port", `${port}`], { env });
      assert.equal(code, 1);
      assert.equal(
        stderr,
        `stackwell: cannot listen on port ${port}: it is taken; choose another with --port\n`,
      );
    }),
);
