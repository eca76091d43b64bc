import { type Board, isBlocked, WIDTH } from "../../../engine/board.ts";
import type { Cell } from "../../../engine/piece.ts";

const COLUMNS = Array.from({ length: WIDTH }, (_, x) => x);

/** The empty squares that have a filled one somewhere above them, top first. */
export function holesOf(board: Board): Cell[] {
  const heights = heightsOf(board);
  return stackRows(board).flatMap((y) =>
    COLUMNS.filter((x) => board.height - y < heights[x] && !isBlocked(board, x, y))
      .map((x): Cell => [x, y])
  );
}

/** How high each column is, from the left. */
export function heightsOf(board: Board): number[] {
  return COLUMNS.map((x) => board.rows.findLastIndex((row) => (row >> x & 1) === 1) + 1);
}

/** The `y` of each row of the stack, top first. */
export function stackRows({ rows, height }: Board): number[] {
  return rows.map((_, index) => height - rows.length + index);
}
