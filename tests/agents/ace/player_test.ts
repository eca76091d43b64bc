import assert from "node:assert/strict";
import { viewOf, windowFloor } from "../../../agents/ace/player.ts";
import { rowsOf } from "../../../agents/ace/kernel.ts";
import { Afterstate } from "../../../agents/features/afterstate.ts";
import { emptyBoard, withRows } from "../../../engine/board.ts";

/** Row y holds the number y + 1. */
const stack = (top: number, height: number) =>
  new Afterstate().load(withRows(emptyBoard(height), Array.from({ length: top }, (_, y) => y + 1)));

Deno.test("the window rises with the stack, between the floor and the ceiling", () => {
  const cases = [[6, 6, 0], [10, 10, 0], [8, 20, 0], [9, 20, 1], [18, 20, 10], [21, 20, 10]];
  for (const [top, height, floor] of cases) assert.equal(windowFloor(stack(top, height)), floor);
});

Deno.test("a view has the window's rows, unless the piece reaches above them", () => {
  const after = (piece: number[]) => new Afterstate().land(stack(12, 20), piece, 12);
  assert.deepEqual(viewOf(after([3, 3]), 4), rowsOf([5, 6, 7, 8, 9, 10, 11, 12, 3, 3]));
  assert.equal(viewOf(after([1, 1, 3]), 4), undefined);
});
