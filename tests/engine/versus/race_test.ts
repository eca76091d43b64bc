import assert from "node:assert/strict";
import { Button } from "../../../engine/buttons.ts";
import type { Controller } from "../../../engine/game.ts";
import { Match } from "../../../engine/match.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { playback, replayOf, verifyReplay } from "../../../engine/replay/replay.ts";
import { modern } from "../../../engine/rules/builtin.ts";

const dropsEvery = (frames: number): Controller => ({
  buttons: ({ frame }) => frame % frames === 1 ? Button.hardDrop : Button.none,
});

Deno.test("in a race the survivor plays on, with the same pieces, and it is replayed", () => {
  const match = new Match({ rules: modern, race: true, seed: 3 }, dropsEvery(2));
  match.seats[1].controller = dropsEvery(5);
  while (match.step());
  const [first, second] = match.seats.map(({ game }) => game);
  assert.ok(first.frame < second.frame && match.frame === second.frame);
  assert.deepEqual([first.board, match.winner], [second.board, "draw"]);
  verifyReplay(replayOf(match));
  const again = playback(replayOf(match));
  while (again.step());
  assert.deepEqual(replayOf(again), replayOf(match));
});

Deno.test("a race cannot have garbage", () => {
  assert.throws(() => new Match({ rules: modern, race: true, mode: VERSUS }), /no garbage/);
});
