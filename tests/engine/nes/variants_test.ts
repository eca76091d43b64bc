import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createGame } from "../../../engine/create.ts";
import type { Game } from "../../../engine/game.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { levelAfter } from "../../../engine/nes/scoring.ts";
import { playback, type Replay, replayOf, verifyReplay } from "../../../engine/replay/replay.ts";
import unbounded from "../../fixtures/replays/nes_level_236.json" with { type: "json" };
import { nes, pal } from "../../../engine/rules/builtin.ts";
import { framesOf, gameOf, play, raggedBoards } from "../../support/games.ts";
import { bruteForce, keyOf } from "../reach/brute_force.ts";

const DOUBLE = { ...nes, doubleSpeedLevel: 39 };

function rowsWhile(game: Game, inputs: string): number[] {
  return inputs.split(" ").map((input) => {
    play(game, input);
    return game.phase.kind === "falling" ? game.phase.piece.y : NaN;
  });
}

Deno.test("pal shifts after 12 frames and then every 4, and falls a row a frame at level 19", () => {
  assert.deepEqual(framesOf("shift", gameOf(pal, "TO"), "L*21"), [1, 13, 17, 21]);
  assert.deepEqual(rowsWhile(gameOf(pal, "TO", [], { level: 19 }), ". . ."), [1, 2, 3]);
});

Deno.test("at double speed a piece falls two rows a frame, or three and two under Down", () => {
  assert.deepEqual(rowsWhile(gameOf(DOUBLE, "TO", [], { level: 38 }), ". ."), [1, 2]);
  assert.deepEqual(rowsWhile(gameOf(DOUBLE, "TO", [], { level: 39 }), ". ."), [2, 4]);
  assert.deepEqual(rowsWhile(gameOf(DOUBLE, "TO", [], { level: 39 }), "D D D D"), [3, 5, 8, 10]);
  assert.deepEqual(framesOf("lock", gameOf(DOUBLE, "TO", [], { level: 39 }), ".*12"), [10]);
});

Deno.test("the placements listed at double speed are those that taps reach", async () => {
  const kinds = fc.constantFrom(...PIECE_KINDS);
  await fc.assert(
    fc.property(raggedBoards(DOUBLE, 0, 10), kinds, fc.nat(7), (board, kind, startDelay) => {
      const setup = { rules: DOUBLE, level: 39, board, pieces: [kind], cartridge: { startDelay } };
      const game = createGame(setup);
      assert.deepEqual(game.placements(2).map(keyOf).sort(), bruteForce(game, 2));
    }),
    { seed: 8, numRuns: 40 },
  );
});

Deno.test("the level sticks at 235 for 810 lines, and after 255 comes 0", () => {
  const levels = [2280, 2290, 2300, 3000, 3099, 3100, 3290, 3300];
  assert.deepEqual(
    levels.map((lines) => levelAfter(18, 0, lines)),
    [234, 235, 235, 235, 235, 236, 255, 0],
  );
  const game = gameOf(nes, "IO", ["###....###"], { level: 235, lines: 2299 });
  play(game, ".*80");
  assert.deepEqual([game.lines, game.level], [2300, 235]);
});

Deno.test("a level that never sticks, once it differs from the console's, differs for good", () => {
  for (let start = 0; start <= 255; start++) {
    let [sticking, unbounded, hasParted] = [start, start, false];
    for (let lines = 0; unbounded <= 255; lines += 10) {
      sticking = levelAfter(sticking, lines, 10);
      unbounded = levelAfter(unbounded, lines, 10, true);
      assert.ok(!hasParted || sticking !== unbounded);
      hasParted = sticking !== unbounded;
    }
  }
});

Deno.test("a stored replay that counted its level without bound still verifies", () => {
  const match = playback(unbounded as Replay);
  while (match.step());
  assert.deepEqual([verifyReplay(unbounded as Replay).level, replayOf(match).result], [
    236,
    unbounded.result,
  ]);
});
