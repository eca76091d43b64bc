import assert from "node:assert/strict";
import { Button } from "../../../engine/buttons.ts";
import type { Controller } from "../../../engine/game.ts";
import { Match, scripted } from "../../../engine/match.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { person } from "../../support/people.ts";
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

Deno.test("a race cannot have garbage, and needs a ranking", () => {
  assert.throws(() => new Match({ rules: modern, race: true, mode: VERSUS }), /no garbage/);
  assert.throws(
    () => new Match({ rules: modern, race: true, mode: { name: "zen" } }),
    /ranks nothing/,
  );
});

Deno.test("a sprinter who has topped out loses as soon as the other has more lines", async () => {
  const match = new Match({ rules: modern, mode: { name: "sprint" }, race: true }, dropsEvery(2));
  match.seats[1].controller = await person(1);
  while (match.winner === undefined) match.step();
  const [first, second] = match.seats;
  assert.deepEqual([match.winner, first.isOver, second.isOver], [1, true, false]);
  assert.ok(second.game.lines > first.game.lines && second.game.lines <= first.game.lines + 4);
});

Deno.test("a raced recording keeps its own pieces and end, and the racer's replay is a solo one", () => {
  const recorded = new Match({ rules: modern, seed: 9 }, dropsEvery(2));
  while (recorded.frame < 6) recorded.step();
  const racedGame = { setup: recorded.setup, frames: 6 };
  const match = new Match({ rules: modern, seed: 3, race: true, racedGame }, dropsEvery(5));
  match.seats[1].controller = scripted(recorded.inputs);
  match.players = ["You", "Replay"];
  while (match.frame < 30) match.step();
  assert.ok(match.game.score > recorded.game.score && match.clone().seats[1].isOver);
  assert.equal(match.winner, undefined);
  while (match.step());
  assert.deepEqual([match.winner, match.seats[1].game.board], [0, recorded.game.board]);
  const alone = new Match({ rules: modern, seed: 3 }, dropsEvery(5));
  while (alone.step());
  assert.deepEqual(replayOf(match), replayOf(alone));
});
