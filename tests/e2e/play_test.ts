import assert from "node:assert/strict";
import {
  dropOne,
  figureOn,
  gameStarted,
  KEYBOARDS,
  lastGame,
  loseGame,
  pick,
} from "../support/playing.ts";
import { needsProcesses } from "../support/needs.ts";
import { homeEnv, inTerminal, needsPty } from "../support/pty.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

/** The column of the ghost's leftmost square, counted from the well's wall. */
function ghostColumn(screen: string): number {
  const columns = screen.split("\n").filter((line) => line.includes("░░"))
    .map((line) => (line.indexOf("░░") - line.indexOf("▐") - 1) / 2);
  return Math.min(...columns);
}

for (const [keys, keyboard] of KEYBOARDS) {
  Deno.test(
    `${keys}: a game is played out, named, listed and reviewed`,
    needsPty,
    () =>
      inTerminal(["play", "--seed", "1"], keyboard, async (pty) => {
        const start = ghostColumn(await gameStarted(pty, keyboard));
        pty.tap("left", "left", "left", "right");
        await pty.until((screen) => ghostColumn(screen) === start - 2);
        const result = await loseGame(pty);
        assert.match(result, /No room for the next.*Number 1 in Classic.*add your name/s);
        const score = figureOn(result, "Score");

        pty.tap("enter", "Z", "o", "q", "backspace", "ë", "名", "enter", "t");
        await pty.waitFor(new RegExp(`> 1 +Zoë名 +${score} .*\\*`));
        pty.tap("escape");
        await pty.waitFor("play again");
        pty.tap("v");
        await pty.waitFor(/Accuracy \d+%/);
        pty.tap("enter", "enter");
        assert.match(await pty.waitFor("Advised"), /Move \d+ of \d+: (mistake|blunder).*Played/s);
        pty.tap("backspace", "backspace");
        await pty.waitFor("Review");
        pty.tap("backspace", "enter");
        await pty.waitFor(new RegExp(`Score +0\\b.*Best +${score}`, "s"));
        pty.tap("q");
        assert.equal(await pty.exited(), 0);
        const last = await lastGame(pty.home);
        assert.deepEqual([last.score, last.over, last.aided], [score, true, false]);
      }),
  );

  Deno.test(
    `${keys}: a hang-up keeps the game, which goes on with help`,
    needsPty,
    () =>
      inScratch(async (home) => {
        const options = { ...keyboard, home };
        const score = await inTerminal(["play", "--rules", "modern"], options, async (pty) => {
          await gameStarted(pty, keyboard);
          const score = await dropOne(pty);
          pty.write("\x1b[O");
          assert.doesNotMatch(await pty.waitFor("Paused"), /▐.*██.*▌/);
          pty.child.kill("SIGHUP");
          assert.equal(await pty.exited(), 129);
          return score;
        });

        await inTerminal(["play", "--continue"], options, async (pty) => {
          assert.equal(figureOn(await gameStarted(pty, keyboard), "Score"), score);
          pty.tap("?", "enter");
          assert.match(await pty.waitFor(/Coach: (put|hold|spin)/), /\[\].*restart/s);
          pty.tap("tab");
          await pty.until((screen) => figureOn(screen, "Lines") > 0);
          pty.tap("tab");
          await pty.waitFor("Modern (aided)");
          pty.tap("ctrl-c");
          assert.equal(await pty.exited(), 130);
        });
        const last = await lastGame(home);
        assert.deepEqual([last.lines > 0, last.aided, last.rules], [true, true, "modern"]);
      }),
  );

  Deno.test(
    `${keys}: the menu sets a level and keys, and stores them`,
    needsPty,
    () =>
      inTerminal([], keyboard, async (pty) => {
        await pick(pty, "Classic", "right", "right", "right");
        await pick(pty, "Options", "enter");
        await pick(pty, "Keys", "enter");
        await pick(pty, "Hard drop", "enter", "x");
        await pty.waitFor(/Hard drop +x/);
        pty.tap("backspace", "backspace");
        await pick(pty, "Classic", "enter");
        await pty.waitFor(/Classic.*Level 3.*hard drop +x/s);
        pty.tap("x");
        await pty.until((screen) => figureOn(screen, "Score") > 0);
        pty.tap("backspace", "backspace");
        await pty.waitFor("Continue");
        pty.tap("q");
        assert.equal(await pty.exited(), 0);
        const stored = await Deno.readTextFile(`${pty.home}/config/stackwell/config.yaml`);
        assert.match(stored, /levels:\s+classic: 3.*hardDrop: \[x\]/s);
      }),
  );
}

Deno.test(
  "a held key slides the piece to the wall, through a turn",
  needsPty,
  () =>
    inTerminal(["play", "--seed", "1"], { kitty: true }, async (pty) => {
      await gameStarted(pty, { kitty: true });
      pty.press("left");
      pty.tap("s");
      await pty.until((screen) => ghostColumn(screen) === 0);
    }),
);

Deno.test(
  "what a release stored opens, and its level stays with its own game",
  needsPty,
  () =>
    inScratch(async (home) => {
      Deno.mkdirSync(`${home}/config/stackwell`, { recursive: true });
      const settings = "format: 1\nrules: nes\nmode: marathon:150\nlevel: 18\n";
      Deno.writeTextFileSync(`${home}/config/stackwell/config.yaml`, settings);
      const games = {
        "play": /NES marathon.*Level 18/s,
        "play --mode sprint": /Sprint, 40 lines.*Level 1\b/s,
        "play --rules nes": /Stackwell NES +Level 0/,
      };
      for (const [line, shown] of Object.entries(games)) {
        await inTerminal(line.split(" "), { home }, async (pty) => {
          assert.match(await pty.waitFor("Next"), shown);
        });
      }
    }),
);

Deno.test(
  "where nothing can be saved, the result says so and play goes on",
  needsPty,
  () =>
    inScratch(async (home) => {
      // A file in the folder's place stops even a user whom permissions do not.
      await Deno.writeTextFile(`${home}/data`, "");
      await inTerminal(["play"], { home }, async (pty) => {
        await gameStarted(pty, { kitty: false });
        assert.match(await loseGame(pty), /Could not save.*score/s);
        pty.tap("enter");
        await pty.waitFor(/Score +0\b/);
        pty.tap("q");
        assert.equal(await pty.exited(), 0);
        assert.match(pty.screen(), /stackwell: could not save the score in .*scores.db: /s);
      });
    }),
);

Deno.test(
  "options are checked before the terminal is",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const refusals = {
        "play --keys a,a": /--keys "a,a" must be two different keys/,
        "play --keys space,x": /--keys leaves "hard drop" with no key/,
        "play --rules research": /only agents play/,
        "play --continue --level 3": /--level is for a new game, not for --continue/,
        "watch --speed fast": /--speed "fast" must be a number/,
        "watch --agent bcst": /did you mean "bcts"/,
        "replay game.json --id 1": /--id is for stored games, not for a file/,
      };
      for (const [line, message] of Object.entries(refusals)) {
        const { code, stdout, stderr } = await stackwell(line.split(" "), { env: homeEnv(home) });
        assert.deepEqual([code, stdout, stderr.split("\n").length], [2, "", 2], line);
        assert.match(stderr, message);
      }
    }),
);
