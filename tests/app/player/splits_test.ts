import assert from "node:assert/strict";
import { Splits, splitsSoFar, timeLead } from "../../../app/player/splits.ts";
import { splitFigures } from "../../../app/ui/scene/splits.ts";
import { createGame } from "../../../engine/create.ts";
import type { GameView } from "../../../engine/game.ts";
import { parseMode } from "../../../engine/modes/registry.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { person, playedBy } from "../../support/people.ts";

/** The splits of a game that had each count of lines at that second, and 100 points a second. */
function splitsOf(mode: string, clears: Record<number, number> = {}): Splits {
  const game = createGame({ rules: modern, mode: parseMode(mode) });
  const splits = new Splits(game);
  for (const [count, seconds] of Object.entries(clears)) {
    const [lines, clock, score] = [Number(count), 60 * seconds, 100 * seconds];
    const remaining = game.remaining! - lines;
    splits.follow({ rules: modern, lines, remaining, clock, score } as GameView);
  }
  return splits;
}

Deno.test("a split is taken at the clear that reaches or passes it, and the last at the goal", () => {
  const splits = splitsOf("sprint:25", { 8: 5, 12: 9, 20: 14, 24: 17, 28: 21 });
  assert.deepEqual(splits.marks(9).map((count) => [count, splits.at(count)]), [
    [10, 9],
    [20, 14],
    [25, 21],
  ]);
  assert.equal(splitsOf("ultra", { 12: 9 }).at(10), 900);
});

Deno.test("a long game shows its latest splits", () => {
  const marksAt = (mode: string, lines: number) => splitsOf(mode, { [lines]: 1 }).marks(4);
  assert.deepEqual(marksAt("sprint:95", 49), [10, 20, 30, 40]);
  assert.deepEqual(marksAt("sprint:95", 50), [20, 30, 40, 50]);
  assert.deepEqual(marksAt("sprint:95", 95), [70, 80, 90, 95]);
  assert.deepEqual(marksAt("endless", 123), [90, 100, 110, 120]);
  assert.deepEqual(marksAt("b-type:3", 0), [10, 20, 25]);
});

Deno.test("each split shows its gap to the best, in the colour of its news", () => {
  const best = splitsOf("sprint", { 10: 10, 20: 20, 30: 30, 40: 40 });
  assert.deepEqual(splitFigures(splitsOf("sprint", { 10: 9.5, 20: 20, 30: 31.25 }), best), [
    { label: "10 lines", value: "0:09.50 -0.50", mood: "good" },
    { label: "20 lines", value: "0:20.00 +0.00", mood: undefined },
    { label: "30 lines", value: "0:31.25 +1.25", mood: "bad" },
    { label: "40 lines", value: "-", mood: undefined },
  ]);
});

Deno.test("the lead is the gap at the last shared line, and grows while the other stalls", () => {
  const [first, second] = [splitsOf("sprint", { 4: 5, 8: 9 }), splitsOf("sprint", { 4: 7 })];
  assert.deepEqual([10, 15].map((now) => timeLead(first, second, now)), [2, 6]);
  assert.equal(timeLead(second, first, 15), -6);
  assert.equal(timeLead(second, splitsOf("sprint", { 4: 5 }), 15), -2);
  assert.equal(timeLead(splitsOf("sprint"), splitsOf("sprint"), 3), 0);
});

Deno.test("a dig counts its garbage rows, and its last split is its time", async () => {
  const match = playedBy({ rules: modern, mode: parseMode("dig"), seed: 2 }, [await person(1, 99)]);
  const [splits] = splitsSoFar(match);
  assert.ok(match.game.goal && match.game.lines > 18);
  assert.deepEqual([splits.unit, splits.marks(4), splits.count], ["row", [10, 18], 18]);
  assert.equal(splits.at(18), match.game.clock / 60);
});
