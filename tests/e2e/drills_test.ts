import assert from "node:assert/strict";
import { needsProcesses } from "../support/needs.ts";
import { figureOn } from "../support/playing.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { inScratch, stackwell } from "../support/stackwell.ts";

Deno.test(
  "a tactic is graded, and the rating is there the next time",
  needsPty,
  () =>
    inScratch(async (home) => {
      const args = ["play", "--drill", "tactics", "--rules", "nes"];
      const rating = await inTerminal(args, { home }, async (pty) => {
        assert.equal(figureOn(await pty.waitFor("Difficulty"), "Rating"), 800);
        pty.tap("v", "down");
        const [, rating] = (await pty.waitFor("Advised")).match(/Rating (\d+) \([-+]\d+\)/)!;
        pty.tap("enter");
        await pty.waitFor("Difficulty");
        pty.tap("q");
        assert.equal(await pty.exited(), 0);
        return Number(rating);
      });
      assert.notEqual(rating, 800);
      await inTerminal(args, { home }, async (pty) => {
        assert.equal(figureOn(await pty.waitFor("Difficulty"), "Rating"), rating);
      });
    }),
);

Deno.test("options that a drill has no use for are refused", needsProcesses, async () => {
  const refusals = {
    "tactics --rules classic": /no tactics under "classic"; allowed: modern, nes\n$/,
    "finesse --rules nes": /--rules is for a new game or tactics/,
  };
  for (const [words, message] of Object.entries(refusals)) {
    const { code, stderr } = await stackwell(["play", "--drill", ...words.split(" ")]);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});
