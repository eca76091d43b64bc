import assert from "node:assert/strict";
import * as fc from "fast-check";
import { makeMove, movesTo, type TypedMove } from "../../../../app/player/untimed/moves.ts";
import { Match } from "../../../../engine/match.ts";
import { PIECE_KINDS } from "../../../../engine/piece.ts";
import { classic, modern, nes } from "../../../../engine/rules/builtin.ts";
import { untimed } from "../../../../engine/rules/untimed.ts";
import { raggedBoards } from "../../../support/games.ts";

const MOVES: TypedMove[] = ["left", "right", "down", "down", "clockwise", "counterClockwise"];

for (const rules of [classic, nes, modern]) {
  Deno.test(`under ${rules.name}, the moves to each placement lead there, from anywhere`, async () => {
    const kinds = fc.constantFrom(...PIECE_KINDS);
    const opening = fc.array(fc.constantFrom(...MOVES), { maxLength: 60, size: "max" });
    await fc.assert(
      fc.property(raggedBoards(rules, 2, 8), kinds, opening, (board, kind, made) => {
        const start = made.reduce(
          (match, move) => makeMove(match, move)?.match ?? match,
          new Match({ rules: untimed(rules), board, pieces: [kind, "T"] }),
        );
        const placements = start.game.placements(3);
        assert.ok(placements.length > 0);
        for (const placement of placements) {
          let last = { match: start, events: start.events };
          for (const move of movesTo(placement)) last = makeMove(last.match, move)!;
          const lock = last.events.find((event) => event.type === "lock")!;
          assert.deepEqual([lock.cells, lock.spin], [placement.cells, placement.spin ?? "none"]);
        }
      }),
      { seed: 6, numRuns: 25 },
    );
  });
}
