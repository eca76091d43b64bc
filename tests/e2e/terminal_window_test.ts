// What the game shows in windows and terminals of every kind.
import assert from "node:assert/strict";
import { inTerminal, needsPty } from "../support/pty.ts";

const count = (text: string, part: string) => text.split(part).length - 1;

Deno.test(
  "a window that gets too small pauses, says its need, and stays paused",
  needsPty,
  () =>
    inTerminal(["play"], {}, async (pty) => {
      await pty.waitFor("Statistics");
      pty.resize(40, 24);
      await pty.until((screen) => screen.includes("Next") && !screen.includes("Statistics"));
      pty.resize(40, 10);
      await pty.waitFor("Need 22x22, have 40x10");
      pty.resize(100, 30);
      await pty.waitFor(/Paused[^]*Statistics|Statistics[^]*Paused/);
      pty.resize(1, 1);
      await pty.until((screen) => screen.length === 1 && screen !== " ");
      pty.tap("q");
      assert.equal(await pty.exited(), 0);
    }),
);

Deno.test(
  "a game that starts too small waits for the window",
  needsPty,
  () =>
    inTerminal(["play"], { columns: 20, rows: 5 }, async (pty) => {
      await pty.waitFor("Window too small");
      pty.resize(80, 24);
      await pty.waitFor("Paused");
    }),
);

Deno.test(
  "play never clears again, rings no bell, and takes no keys from a paste",
  needsPty,
  () =>
    inTerminal(["play", "--seed", "1"], {}, async (pty) => {
      await pty.waitFor("Next");
      pty.write("\x1b[200~q r \x1b[201~\x1bOP\x1bOS");
      pty.tap("down");
      assert.doesNotMatch(await pty.waitFor(/Score +1\b/), /Paused/);
      pty.tap(...Array(30).fill("space"));
      await pty.waitFor("Game over");
      const counts = ["\x1b[2J", "\x1b[?1049h", "\x07"].map((part) => count(pty.output(), part));
      assert.deepEqual(counts, [1, 1, 0]);
    }),
);

Deno.test(
  "NO_COLOR and a plain locale give plain ASCII; --bell rings",
  needsPty,
  () =>
    inTerminal(["play", "--bell"], { env: { NO_COLOR: "1", LANG: "C" } }, async (pty) => {
      await pty.waitFor(/\[\]\[\][^]*::::/);
      pty.tap(...Array(30).fill("space"));
      await pty.waitFor("Game over");
      assert.doesNotMatch(pty.output(), /\[(3|4|9|10)\d[\d;]*m|\P{ASCII}/u);
      assert.equal(count(pty.output(), "\x07"), 1);
    }),
);

Deno.test(
  "under nes the pieces have the level's colours, unless one is colour-blind",
  needsPty,
  async () => {
    const hasLevelGreen = (...flags: string[]) =>
      inTerminal(["play", "--rules", "nes", "--level", "1", ...flags], {}, async (pty) => {
        await pty.waitFor("Statistics");
        return pty.output().includes("38;2;184;248;24m");
      });
    assert.deepEqual([await hasLevelGreen(), await hasLevelGreen("--palette", "colorblind")], [
      true,
      false,
    ]);
  },
);
