import assert from "node:assert/strict";
import { recordOfReplay } from "../../../app/player/move_record.ts";
import { Match, scripted } from "../../../engine/match.ts";
import { parseFrames } from "../../../engine/notation.ts";
import { advance } from "../../../engine/position.ts";
import { replayOf } from "../../../engine/replay/replay.ts";
import { modern, nes } from "../../../engine/rules/builtin.ts";

function played(setup: Match["setup"], ...inputs: string[]) {
  const match = new Match(setup);
  match.seats.forEach((seat, index) => seat.controller = scripted(parseFrames(inputs[index])));
  while (match.step());
  return replayOf(match);
}

Deno.test("a replay gives each move's position, placement and frames", () => {
  const { moves } = recordOfReplay(played({ rules: modern, seed: 1 }, "L . H . C . R H .*5"));
  const gist = moves.map((move) => [move.placed, move.frame, move.lockFrame, move.played.useHold]);
  assert.deepEqual(gist, [[0, 0, 3, false], [1, 3, 8, true]]);
  assert.deepEqual(advance(moves[0].position, moves[0].played).board, moves[1].position.board);
});

Deno.test("on the cartridge, a move starts after the entry delay", () => {
  const { moves } = recordOfReplay(played({ rules: nes, level: 29 }, ".*180"));
  assert.ok(moves[1].frame >= moves[0].lockFrame + 10);
  assert.equal(moves[1].position.board.rows.length > 0, true);
});

Deno.test("each seat of a duel has a record of its own, with the other well", () => {
  const duel = played({ rules: modern, mode: { name: "versus" } }, "H . . . .", ". H . H .");
  const [left, right] = [0, 1].map((seat) => recordOfReplay(duel, seat));
  assert.deepEqual([left.moves.length, right.moves.length, right.setup.seat], [1, 2, 1]);
  const { position, played: first } = left.moves[0];
  assert.deepEqual(right.moves[1].opponent!.board, advance(position, first).board);
});
