import assert from "node:assert/strict";
import * as fc from "fast-check";
import { inputsOf } from "../../../agents/ace/inputs.ts";
import { INPUTS, LOSES, OUTPUT, TABLE_LENGTH } from "../../../agents/ace/layout.ts";
import { rowsOf } from "../../../agents/ace/kernel.ts";
import { PlainKernel } from "../../../agents/ace/plain_kernel.ts";
import { SimdKernel } from "../../../agents/ace/simd_kernel.ts";
import { emptyBoard, FULL_ROW, withRows } from "../../../engine/board.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { boardAfter } from "../../../engine/placement.ts";
import { Random } from "../../../engine/random.ts";
import { dropPlacements } from "../../../engine/research/drops.ts";

function randomTable(seed: number, size: number) {
  const random = new Random(seed);
  return new Int16Array(TABLE_LENGTH).map(() => random.below(2 * size) - size);
}

/** Any rows, and often ones that a piece can fill. */
const anyRow = fc.oneof(
  fc.noBias(fc.nat(FULL_ROW - 1)),
  fc.constantFrom(0, 0b1111111110, 0b1111111100, 0b0111111111, 0b1110000111),
);
const anyRows = fc.array(anyRow, { maxLength: 10, size: "max" });

Deno.test("the kernel rates and drops as the plain network does, even where sums overflow", async () => {
  const pairs = [randomTable(1, 300), randomTable(2, 32767)]
    .map((table) => [new SimdKernel(table), new PlainKernel(table)]);
  const property = fc.property(anyRows, fc.nat(6), fc.constantFrom(6, 10), (list, piece, top) => {
    const rows = rowsOf(list);
    for (const [simd, plain] of pairs) {
      assert.equal(simd.rateBoard(rows), plain.rateBoard(rows));
      const risks = plain.rateDrops(rows, piece, top);
      assert.deepEqual(simd.rateDrops(rows, piece, top), risks);
      for (const drop of [...risks.keys()].filter((drop) => risks[drop] !== LOSES)) {
        const [fast, slow] = [rowsOf(), rowsOf()];
        assert.deepEqual([simd.follow(drop, fast), fast], [plain.follow(drop, slow), slow]);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("the network's drops are the engine's placements", async () => {
  const kernel = new SimdKernel(new Int16Array(TABLE_LENGTH));
  const property = fc.property(anyRows, fc.nat(6), (list, piece) => {
    const board = withRows(emptyBoard(10), list);
    const risks = kernel.rateDrops(rowsOf(list), piece, 10);
    const found = [...risks.keys()].filter((drop) => risks[drop] !== LOSES).map((drop) => {
      const rows = rowsOf();
      return [kernel.follow(drop, rows), rows];
    });
    const placements = dropPlacements(board, PIECE_KINDS[piece]);
    assert.deepEqual(found, placements.map((p) => [p.cleared, rowsOf(boardAfter(board, p).rows)]));
  });
  await fc.assert(property, { seed: 2, numRuns: 200 });
});

Deno.test("a board selects a fixed number of lines, all inside the table", async () => {
  const property = fc.property(anyRows, (list) => {
    const lines = Object.values(inputsOf(rowsOf(list))).flat();
    assert.equal(lines.length, INPUTS);
    assert.ok(lines.every((line) => Number.isInteger(line) && line >= 0 && line < OUTPUT));
  });
  await fc.assert(property, { seed: 3 });
});
