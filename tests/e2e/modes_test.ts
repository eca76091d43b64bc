import assert from "node:assert/strict";
import type { Browser } from "playwright-core";
import { needsBrowser, openTab, type Server, withBrowser, withServer } from "../support/browser.ts";
import { keysToGoal, SHORT_MODES } from "../support/modes.ts";
import { needsProcesses } from "../support/needs.ts";
import { figureOn, lastGame } from "../support/playing.ts";
import { homeEnv, inTerminal, needsPty } from "../support/pty.ts";
import { sideBySide } from "../support/side_by_side.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";
import { place } from "../app/store/support.ts";

const COUNTDOWN = /as fast|Score all you can/;
const isTimed = (mode: string) => /sprint|ultra|dig/.test(mode);

function finishInTerminal(mode: string, title: string) {
  const rules = mode.startsWith("b-type") ? ["--rules", "modern"] : [];
  const args = ["play", "--mode", mode, "--seed", "1", "--name", "Ada", ...rules];
  const keys = keysToGoal(mode);
  return inTerminal(args, {}, async (pty) => {
    if (isTimed(mode)) await pty.waitFor(COUNTDOWN);
    await pty.until((screen) => screen.includes("Next") && !COUNTDOWN.test(screen));
    pty.tap(...keys);
    const result = await pty.waitFor("play again");
    assert.ok(
      result.includes(title) &&
        /Number 1.*Finesse faults|Finesse faults.*Number 1/s.test(result),
      result,
    );
    pty.tap("t");
    await pty.waitFor(new RegExp(`Top ten: .*> 1 +Ada`, "s"));

    const game = await lastGame(pty.home);
    assert.deepEqual([game.mode, game.goal], [mode, true]);
    assert.equal(game.figures.seconds, game.frames / 60);
    const { stdout } = await stackwell(["scores", "--json"], { env: homeEnv(pty.home) });
    const [list, ...others] = JSON.parse(stdout).lists;
    const [{ frames, startLevel }] = list.scores;
    assert.deepEqual([list.mode, frames, startLevel, others], [mode, game.frames, 1, []]);
  });
}

function zenInTerminal() {
  return inTerminal(["play", "--mode", "zen"], {}, async (pty) => {
    await pty.waitFor("undo");
    // A long run of one key would be taken for that key being held.
    pty.tap(...Array(30).fill(["c", "space"]).flat(), "u", "u", "q");
    assert.equal(await pty.exited(), 0);
    const { placed, over, mode } = await lastGame(pty.home);
    assert.deepEqual([placed, over, mode], [28, false, "zen"]);
    assert.match((await stackwell(["scores"], { env: homeEnv(pty.home) })).stdout, /No scores/);
  });
}

function killedAndContinued() {
  return inScratch(async (home) => {
    const scores = async () => {
      const { stdout } = await stackwell(["scores", "--json"], { env: homeEnv(home) });
      return JSON.parse(stdout).lists[0].scores.map(({ score }: { score: number }) => score);
    };
    const score = await inTerminal(["play"], { home }, async (pty) => {
      await pty.waitFor(/Time +0:06/);
      pty.tap("left", "space");
      return figureOn(await pty.waitFor(/Score +[1-9]/), "Score");
    });
    assert.deepEqual(await scores(), [score]);
    await inTerminal(["play", "--continue"], { home }, async (pty) => {
      await pty.waitFor(new RegExp(`Score +${score}`));
      pty.tap("space", "q");
      await pty.exited();
    });
    assert.deepEqual((await scores()).map((later: number) => later > score), [true]);
  });
}

Deno.test(
  "in a terminal, each mode is finished and found on its list",
  needsPty,
  (test) =>
    sideBySide(test, {
      ...Object.fromEntries(
        Object.entries(SHORT_MODES).map((
          [mode, title],
        ) => [mode, () => finishInTerminal(mode, title)]),
      ),
      "zen outlives a full well, takes pieces back, and ranks nothing": zenInTerminal,
      "a game that is killed outright can be continued, and has one entry": killedAndContinued,
    }),
);

Deno.test(
  "a wrong mode is refused in one line that says what is allowed",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const refusals: [string, RegExp][] = [
        ["play --mode dash", /unknown mode "dash"; allowed: endless, marathon, sprint/],
        ["web --no-open --mode b-type:6", /height must be a whole number from 0 to 5/],
        ["watch --mode sprint --rules research", /needs rules with frames.*allows only endless/],
        ["scores --mode zen", /zen has no scores/],
        ["play --text --mode zen", /--mode is for the full screen, not for --text/],
      ];
      for (const [command, message] of refusals) {
        const { code, stderr } = await stackwell(command.split(" "), { env: homeEnv(home) });
        assert.deepEqual([code, stderr.trim().split("\n").length], [2, 1], command);
        assert.match(stderr, message);
      }
    }),
);

const PAGE_KEYS = { s: "s", left: "ArrowLeft", right: "ArrowRight", space: " " };

/** Runs in the page. On a busy machine, a key that is sent by itself stays down until it repeats. */
function strikeAtOnce(keys: string[]) {
  for (const key of keys) {
    for (const type of ["keydown", "keyup"]) {
      document.activeElement!.dispatchEvent(
        new KeyboardEvent(type, { key, code: key, bubbles: true }),
      );
    }
  }
}

async function modesOnThePage(test: Deno.TestContext, browser: Browser, { address, home }: Server) {
  const { page, tap, waitFor, problems } = await openTab(browser);
  const begin = async (mode: string) => {
    place(`${home}/config/stackwell/config.yaml`, `{rules: modern, mode: "${mode}", name: Ada}`);
    await page.goto(address);
    await waitFor("More games");
    await tap("Enter");
    await waitFor(new RegExp(`^(?![^]*(${COUNTDOWN.source}))[^]*Next`));
  };
  for (const [mode, title] of Object.entries(SHORT_MODES)) {
    await test.step(mode, async () => {
      const keys = keysToGoal(mode).map((key) => PAGE_KEYS[key]);
      await begin(mode);
      await page.evaluate(strikeAtOnce, keys);
      const result = await waitFor("play again");
      assert.ok(result.includes(title), result);
      await tap("t");
      await waitFor(new RegExp(`Top ten: [^]*1 Ada`));
    });
  }
  await test.step("zen", async () => {
    await begin("zen");
    await tap("Space");
    await waitFor(/Score [1-9]/);
    await tap("u");
    await waitFor("Score 0");
  });
  assert.deepEqual(problems, []);
}

Deno.test(
  "on the page, each mode is finished and found on its list",
  needsBrowser,
  (test) =>
    withServer(
      ["--seed", "1"],
      (server) => withBrowser((browser) => modesOnThePage(test, browser, server)),
    ),
);
