import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Board } from "../../engine/board.ts";
import { createGame } from "../../engine/create.ts";
import { formatBoard } from "../../engine/notation.ts";
import { classic, modern, nes } from "../../engine/rules/builtin.ts";
import { gameOf, play, raggedBoards } from "../support/games.ts";

const filled = (board: Board) => formatBoard(board).join("").replaceAll(".", "").length;
const anyInputs = fc.array(fc.tuple(fc.noBias(fc.nat(255)), fc.nat(12)), {
  maxLength: 300,
  size: "max",
})
  .map((runs) => runs.flatMap(([buttons, frames]) => Array(frames + 1).fill(buttons)));

for (const rules of [classic, nes, modern]) {
  const levels = fc.integer({ min: 1, max: 30 });

  Deno.test(`${rules.name}: no input throws, and squares are conserved`, async () => {
    const nearlyFull = ["####..####", "###....###", "###....###", "####..####"];
    const { board } = gameOf(rules, "T", nearlyFull);
    let lines = 0;
    const property = fc.property(fc.nat(), levels, anyInputs, (seed, level, inputs) => {
      const game = createGame({ rules, seed, level, board });
      for (const buttons of inputs) {
        game.step(buttons);
        if (game.phase.kind !== "falling") continue;
        assert.equal(filled(game.board), filled(board) + 4 * game.placed - 10 * game.lines);
      }
      lines += game.lines;
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
    assert.ok(lines > 0);
  });

  Deno.test(`${rules.name}: in its still frames, a piece that is left alone stays`, async () => {
    let longest = 0;
    const property = fc.property(fc.nat(), levels, anyInputs, (seed, level, inputs) => {
      const game = createGame({ rules, seed, level });
      for (const buttons of inputs.slice(0, 150)) {
        game.step(buttons);
        const copy = game.clone();
        copy.step(0);
        const { stillFrames, phase } = copy;
        for (let i = 0; i < stillFrames; i++) assert.deepEqual(copy.step(0), []);
        assert.deepEqual(copy.phase, phase);
        longest = Math.max(longest, stillFrames);
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 30 });
    assert.ok(longest > 20);
  });

  Deno.test(`${rules.name}: a clone plays on like the original, and apart from it`, async () => {
    const boards = raggedBoards(rules, 0, 22);
    const property = fc.property(
      boards,
      levels,
      anyInputs,
      anyInputs,
      (board, level, first, rest) => {
        const game = createGame({ rules, level, board });
        for (const buttons of first.slice(0, 200)) game.step(buttons);
        const copy = game.clone();
        const events = rest.map((buttons) => copy.step(buttons));
        assert.deepEqual(rest.map((buttons) => game.step(buttons)), events);
        assert.deepEqual([game.board, game.score], [copy.board, copy.score]);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 20 });
  });
}

Deno.test("a game ends when its given pieces run out", () => {
  const game = gameOf(classic, "TO");
  play(game, "H . H");
  assert.deepEqual([game.phase, game.placed], [{ kind: "over", ending: "outOfPieces" }, 2]);
});
