import assert from "node:assert/strict";
import * as fc from "fast-check";
import { FEATURE_NAMES, type FeatureName, featuresOf } from "../../../agents/features/features.ts";
import { DROP_SLOTS, dropTable, featureTable } from "../../../agents/features/table.ts";
import { simdDropTable, simdTable } from "../../../agents/linear/kernel/simd_table.ts";
import { type Board, emptyBoard, FULL_ROW, withRows } from "../../../engine/board.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import { dropPlacements } from "../../../engine/research/drops.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { Random } from "../../../engine/random.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { boardsOfAnyWidth as boards } from "../../support/linear.ts";

function oneByOne(board: Board, placements: Placement[], names = FEATURE_NAMES) {
  const rows = placements.map((placement) => featuresOf(board, placement));
  return Float32Array.from(rows.flatMap((row) => names.map((name) => row[name])));
}

const blank = () =>
  [new Float32Array(DROP_SLOTS * 13).fill(9), new Uint8Array(40).fill(9)] as const;

Deno.test("the kernel and the plain code tabulate the chosen features alike", async () => {
  const chosen = fc.shuffledSubarray([...FEATURE_NAMES]);
  const property = fc.property(boards, fc.nat(6), chosen, (board, piece, names) => {
    const placements = dropPlacements(board, PIECE_KINDS[piece]);
    const expected = oneByOne(board, placements, names);
    const fast = new Float32Array(expected.length);
    assert.ok(simdTable(board, placements, names, fast));
    assert.deepEqual(fast, expected);
    assert.deepEqual(featureTable(board, placements, { names, simd: false }), expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

Deno.test("a table of drops has each drop in its slot, and zeros in the rest", async () => {
  const property = fc.property(boards, fc.nat(6), (board, piece) => {
    const [fast, plain] = [blank(), blank()];
    assert.ok(simdDropTable(board, piece, ...fast));
    dropTable(board, piece, ...plain, 0, false);
    assert.deepEqual(fast, plain);
    const [table, legal] = fast;
    const placements = dropPlacements(board, PIECE_KINDS[piece]);
    assert.deepEqual(
      table.filter((_, at) => legal[Math.floor(at / 13)]),
      oneByOne(board, placements),
    );
    assert.deepEqual(
      [...legal.keys()].filter((slot) => legal[slot]).map((slot) => slot % 10),
      placements.map(({ cells }) => Math.min(...cells.map(([x]) => x))),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 1000 });
});

Deno.test("tucks, holds and placements above the well are tabulated too", () => {
  const random = new Random(1);
  let above = 0;
  for (const game = new TurnGame({ rules: modern, seed: 1 }); !game.end;) {
    const placements = game.placements();
    assert.deepEqual(featureTable(game.board, placements), oneByOne(game.board, placements));
    if (placements.some(({ cells }) => cells[0][1] < 0)) above++;
    game.place(placements[random.below(placements.length)]);
  }
  assert.ok(above > 0);
});

Deno.test("stacks over the well are tabulated, up to and past the kernel's deepest well", () => {
  for (let rows = 16; rows <= 25; rows++) {
    for (const row of [0b0101010101, 0b1010101010, 0b1111111110]) {
      const board = withRows(emptyBoard(20, 20), Array(rows).fill(row));
      const upright = (x: number, lowest: number): Placement => ({
        cells: [3, 2, 1, 0].map((up) => [x, 19 - lowest - up]),
        cleared: 0,
      });
      const placements = [0, 1, 8, 9].map((x) => upright(x, row >> x & 1 ? rows : 0));
      assert.deepEqual(featureTable(board, placements), oneByOne(board, placements));
    }
  }
});

Deno.test("a board with a full row is tabulated all the same", () => {
  const board = withRows(emptyBoard(10), [FULL_ROW, 1]);
  const placements = dropPlacements(board, "T");
  assert.deepEqual(featureTable(board, placements), oneByOne(board, placements));
});

Deno.test("a table is written into a given array, which must have room", () => {
  const [board, into] = [emptyBoard(10), new Float32Array(10).fill(9)];
  const placements = dropPlacements(board, "O");
  assert.equal(featureTable(board, placements, { names: ["landingHeight"], into }), into);
  assert.deepEqual([...into], [...Array(9).fill(0.5), 9]);
  assert.throws(() => featureTable(board, placements, { into }), /room for 117 values/);
  const names = ["depth" as FeatureName];
  assert.throws(() => featureTable(board, placements, { names }), /"depth" is not a feature/);
});
