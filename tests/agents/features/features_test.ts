import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Afterstate } from "../../../agents/features/afterstate.ts";
import {
  type ByFeature,
  FEATURE_NAMES,
  featuresOf,
  weighBoard,
  weighMove,
} from "../../../agents/features/features.ts";
import { type Board, emptyBoard, FULL_ROW, withRows } from "../../../engine/board.ts";
import { parseBoard } from "../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { boardAfter } from "../../../engine/placement.ts";
import { dropPlacements } from "../../../engine/research/drops.ts";
import { boards } from "../../support/linear.ts";
import { vectors } from "../../support/vectors.ts";

const reference = vectors("research/features.jsonl");

Deno.test(
  "every placement and feature is as MDPTetris gives it",
  { ignore: reference.ignore },
  () => {
    for (const { id, height, board: rows, piece, expect } of reference.read()) {
      const board = parseBoard(rows, emptyBoard(height));
      const placements = dropPlacements(board, piece).map((placement) => {
        const { cleared, ...features } = featuresOf(board, placement);
        assert.equal(cleared, placement.cleared);
        return { ...placement, features };
      });
      assert.deepEqual(placements, expect.placements, id);
    }
  },
);

// The example in docs/own-agent.md.
const EXAMPLE = parseBoard([".#........", "##.##....#", "#.###..###"], emptyBoard(10));
const SQUARE = dropPlacements(EXAMPLE, "O")[5];
const EXPECTED = {
  landingHeight: 0.5,
  erodedCells: 0,
  cleared: 0,
  rowTransitions: 24,
  columnTransitions: 12,
  holes: 1,
  cumulativeWells: 3,
  cumulativeWellsFast: 3,
  holeDepth: 2,
  rowsWithHoles: 1,
  patternDiversity: 4,
  aggregateHeight: 18,
  bumpiness: 6,
};

Deno.test("the features of a small example", () => {
  assert.deepEqual(featuresOf(EXAMPLE, SQUARE), EXPECTED);
});

Deno.test("a well as deep as the board counts in full, and one that widens counts more if fast", () => {
  const deep = withRows(emptyBoard(22), Array(20).fill(FULL_ROW - 1));
  assert.equal(featuresOf(deep, dropPlacements(deep, "O")[4]).cumulativeWells, 210);
  const flask = parseBoard([".#########", "..########"], emptyBoard(10));
  const { cumulativeWells, cumulativeWellsFast } = featuresOf(flask, dropPlacements(flask, "O")[4]);
  assert.deepEqual([cumulativeWells, cumulativeWellsFast], [2, 3]);
});

Deno.test("every feature of the library is in exactly one of the weighted sums", () => {
  const board = parseBoard([".#........", "##.#######", "#.########"], emptyBoard(10));
  const placement = dropPlacements(board, "I")[2];
  const after = new Afterstate().place(new Afterstate().load(board), placement);
  for (const [name, value] of Object.entries(featuresOf(board, placement))) {
    const weights = Object.fromEntries(
      FEATURE_NAMES.map((other) => [other, other === name ? 3 : 0]),
    ) as ByFeature;
    assert.notEqual(value, 0, name);
    assert.equal(weighMove(weights, after) + weighBoard(weights, after), 3 * value, name);
  }
});

Deno.test("an afterstate, however often reused, holds the board that the engine would leave", async () => {
  const [before, after] = [new Afterstate(), new Afterstate()];
  const property = fc.property(
    boards,
    fc.constantFrom(...PIECE_KINDS),
    fc.boolean(),
    (drawn, kind, full) => {
      const board = full ? withRows(drawn, [FULL_ROW, ...drawn.rows.slice(1)]) : drawn;
      for (const placement of dropPlacements(board, kind)) {
        assert.deepEqual(before.load(board).heights, heightsOf(board));
        const { rows, top, cleared, heights } = after.place(before, placement);
        assert.deepEqual(heights, heightsOf(boardAfter(board, placement)));
        assert.deepEqual([...rows.subarray(0, top)], boardAfter(board, placement).rows);
        assert.ok(rows.subarray(top).every((row) => row === 0));
        assert.equal(cleared, placement.cleared);
      }
    },
  );
  await fc.assert(property, { seed: 1 });
});

function heightsOf({ rows }: Board): number[] {
  return Array.from({ length: 10 }, (_, x) => rows.findLastIndex((row) => row >> x & 1) + 1);
}
