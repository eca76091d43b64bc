import assert from "node:assert/strict";
import { StoreError } from "../../../../app/player/store.ts";
import { playPuzzlesText } from "../../../../app/ui/text/puzzle_text.ts";
import { PACK } from "../puzzles/support.ts";
import { notebook, typeInto } from "./support.ts";

/** Plays lines, each with what its answer must match, and gives the opening words. */
async function expectTalk(store: ReturnType<typeof notebook>["store"], turns: [string, RegExp][]) {
  const [opening, ...answers] = await typeInto(
    (console) => playPuzzlesText(console, { pack: PACK, store }),
    turns.map(([line]) => line),
  );
  turns.forEach(([, expected], index) => assert.match(answers[index], expected));
  return opening;
}

Deno.test("exits open when a puzzle is solved, and progress is saved", async () => {
  const { store, solved } = notebook();
  await expectTalk(store, [
    ["go north", /exits open when this puzzle is solved/],
    ["go attic", /"attic" is not open yet/],
    ["talk", /^Goal: clear 1 line\. Rules: classic\.\nAbout hall\.\n$/],
    ["inventory", /^Pieces left: I, O\.\n$/],
    ["hint", /^Try: right, drop\n$/],
    ["right, drop", /Solved! Exits: "go north" \(ATTIC\), "go south" \(CELLAR\)\./],
    ["drop", /^Solved!/],
    ["go", /^Exits: /],
    ["go nroth", /Did you mean "north"\?/],
    ["GO N", /ATTIC\nGoal: empty the board/],
    ["hold, i", /Pieces left: I\. Held: O\./],
    ["left, drop", /Solved! 2 of 3 solved\. Still open: "go cellar"/],
    ["map", /hall: HALL \(solved\)\n.*\(solved; you are here\)\n.*cellar: CELLAR \(open\)/],
  ]);
  assert.deepEqual(solved, ["hall", "attic"]);
  assert.match(await expectTalk(store, []), /2 of 3 solved[^]*\nCELLAR\n/);
});

Deno.test("a failed attempt says why, and can be taken back", async () => {
  const { store, solved } = notebook(["hall", "attic"]);
  await expectTalk(store, [
    ["drop", /No pieces remain, with 1 hole left\./],
    ["undo, right, drop", /Solved! 3 of 3 solved\.\n$/],
    ["go hall, drop, hint", /There is no way from here/],
    ["drop", /with 0 of 1 line cleared/],
    ["retry", /Pieces left: I, O/],
  ]);
  assert.deepEqual(solved, ["hall", "attic", "cellar"]);
});

Deno.test("without a store, puzzles still open one another", async () => {
  const refuse = () => Promise.reject(new StoreError("no disk"));
  const store = { ...notebook().store, solvedPuzzles: refuse, markSolved: refuse };
  const opening = await expectTalk(store, [["r, x", /Warning: no disk\./], ["go south", /CELLAR/]]);
  assert.match(opening, /Warning: no disk\./);
});
