import { type Board, isBlocked } from "../../engine/board.ts";
import type { Cell } from "../../engine/piece.ts";
import { sum } from "../../engine/sum.ts";

/** Only an I fills a gap this deep. */
const WELL_DEPTH = 3;
/** A stack up to this high is no danger: a tetris needs it. */
export const SAFE_ROWS = 4;

/** A stack as a player sees it. Each list has an entry for each column. */
export interface Stack {
  readonly heights: readonly number[];
  /** Empty squares with a filled one above them. */
  readonly holes: readonly number[];
  /** Filled squares with a hole under them. */
  readonly covers: readonly number[];
  /** The columns that lie so deep between their neighbours that only an I fills them. */
  readonly wells: readonly number[];
  /** The steps from column to column, added up, leaving out the lowest column. */
  readonly roughness: number;
}

/** Measures a board. */
export function stackOf(board: Board): Stack {
  const xs = [...Array(board.width).keys()];
  const columns = xs.map((x) => board.rows.map((row) => row >> x & 1).join(""));
  const heights = heightsOf(board);
  const count = (squares: string, mark: string): number => squares.split(mark).length - 1;
  const beside = (x: number): number =>
    Math.min(heights[x - 1] ?? Infinity, heights[x + 1] ?? Infinity);
  const surface = heights.toSpliced(heights.lastIndexOf(Math.min(...heights)), 1);
  return {
    heights,
    holes: columns.map((column, x) => count(column.slice(0, heights[x]), "0")),
    covers: columns.map((column) => count(column.replace(/^1*/, ""), "1")),
    wells: xs.filter((x) => beside(x) - heights[x] >= WELL_DEPTH),
    roughness: sum(surface.slice(1).map((height, x) => Math.abs(height - surface[x]))),
  };
}

/**
 * How well a game stands, from 1 for a low, clean stack to 0 for one that is as good as lost: the
 * room that is left, less a row for each row that a hole keeps from clearing.
 */
export function healthOf(board: Board): number {
  const { height, rows } = board;
  let [roof, spoilt] = [0, 0];
  for (const row of rows.toReversed()) {
    if ((roof & ~row) !== 0) spoilt++;
    roof |= row;
  }
  const used = Math.max(rows.length - SAFE_ROWS, 0) + spoilt;
  return Math.max(1 - used / (height + SAFE_ROWS), 0);
}

/** The empty squares that have a filled one somewhere above them, top first. */
export function holesOf(board: Board): Cell[] {
  const heights = heightsOf(board);
  return stackRows(board).flatMap((y) =>
    [...heights.keys()].filter((x) => board.height - y < heights[x] && !isBlocked(board, x, y))
      .map((x): Cell => [x, y])
  );
}

/** How high each column is, from the left. */
export function heightsOf({ width, rows }: Board): number[] {
  return Array.from({ length: width }, (_, x) => rows.findLastIndex((row) => row >> x & 1) + 1);
}

/** The `y` of each row of the stack, top first. */
export function stackRows({ rows, height }: Board): number[] {
  return rows.map((_, index) => height - rows.length + index);
}
