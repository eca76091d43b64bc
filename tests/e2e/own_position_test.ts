// Games from a position of one's own, and their review, in a real terminal and a real browser.
import assert from "node:assert/strict";
import { needsBrowser, openTab, withBrowser, withServer } from "../support/browser.ts";
import { needsProcesses } from "../support/needs.ts";
import { lastGame } from "../support/playing.ts";
import { homeEnv, inTerminal, needsPty } from "../support/pty.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

const LINK = "https://fumen.zui.jp/?D115@bhD8BeD8JeAgH";

Deno.test(
  "play --board is recorded, and ranks on no ordinary list",
  needsPty,
  () =>
    inTerminal(["play", "--board", LINK, "--pieces", "ot", "--name", "Ada"], {}, async (pty) => {
      await pty.waitFor("own position");
      pty.tap("space");
      await pty.waitFor(/Lines +1/);
      pty.tap("q");
      assert.equal(await pty.exited(), 0);
      const { lines, board } = await lastGame(pty.home);
      assert.deepEqual([lines, board], [1, ["....##...."]]);
      const { stdout } = await stackwell(["scores", "--json"], { env: homeEnv(pty.home) });
      const used = JSON.parse(stdout).lists.filter(({ scores }: { scores: [] }) => scores.length);
      assert.deepEqual(used.map(({ changes }: { changes: string }) => changes), ["own position"]);
    }),
);

Deno.test("a watched game is reviewed, and a moment of it copied", needsPty, () => {
  const words = ["--board", "XXXX__XXXX", "--misdrop", "0.5", "--seed", "1", "--speed", "max"];
  return inTerminal(["watch", "--max-lines", "4", ...words], {}, async (pty) => {
    await pty.waitFor("next game");
    pty.tap("v");
    await pty.waitFor(/Accuracy \d+%.*20 a second/s);
    pty.tap("enter", "enter", "c");
    await pty.waitFor("Copied as a fumen link");
    pty.tap("enter", "q");
    assert.equal(await pty.exited(), 0);
    const [link] = /https:\/\/fumen\S+/.exec(pty.screen().replaceAll("\n", ""))!;
    assert.ok(pty.output().includes(`\x1b]52;c;${btoa(link)}`));
  });
});

Deno.test(
  "a bad position is refused before the terminal is looked at",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const cases: [string[], RegExp][] = [
        [["play", "--board", "v115@bh"], /--board: "v115@bh" is cut short/],
        [["play", "--pieces", "TQ"], /piece 2 is "Q"; allowed: T J/],
        [["play", "--puzzles", "--pieces", "T"], /--pieces is for a new game, not for --puzzles/],
        [["watch", "--board", "....#...../".repeat(20)], /leaves the first piece no room/],
      ];
      await Promise.all(cases.map(async ([words, cause]) => {
        const { code, stderr } = await stackwell(words, { env: homeEnv(home) });
        assert.deepEqual([code, stderr.trim().split("\n").length], [2, 1], stderr);
        assert.match(stderr, cause);
      }));
    }),
);

Deno.test(
  "the page takes a pasted link, and reviews and copies the game",
  needsBrowser,
  () =>
    withServer(["--seed", "1"], ({ address }) =>
      withBrowser(async (browser) => {
        const permissions = ["clipboard-read", "clipboard-write"];
        const { page, tap, waitFor, screen, choose, problems } = await openTab(browser, {
          permissions,
        });
        await page.goto(address);
        await choose("More games");
        await choose("Your own position");
        await waitFor("Paste a fumen link");
        await page.evaluate((link) => navigator.clipboard.writeText(link), LINK);
        await tap("Control+v");
        await waitFor("####..####");
        await tap("Enter");
        await waitFor("own position)");
        while (!(await screen()).includes("Game over")) await tap("Space");
        await waitFor("review");
        await tap("v");
        await waitFor(/Accuracy \d+%/);
        await choose("Every move");
        await waitFor("Advised");
        await tap("c");
        await choose("fumen link");
        await waitFor("Copied as a fumen link");
        const copied = await page.evaluate(() => navigator.clipboard.readText());
        assert.match(copied, /^https:\/\/fumen\.zui\.jp\/\?v115@bhD8BeD8Je/);
        assert.deepEqual(problems, []);
      })),
);
