import { FULL_ROW, WIDTH } from "../../engine/board.ts";
import { measureColumns } from "../../engine/research/drops.ts";
import { countBits } from "../features/afterstate.ts";
import * as at from "./layout.ts";
import { HEIGHTS, MAX_HOLES, MAX_STEP, ROWS, STEPS } from "./layout.ts";
import type { Rows } from "./kernel.ts";

/** A board's inputs, by what they describe. Each is the index of a line of weights in the table. */
export interface Inputs {
  /** Each run of three steps between neighbouring columns, and where it is. */
  readonly surface: readonly number[];
  /** The heights of each two neighbouring columns. */
  readonly height: readonly number[];
  /** Each column's height with that of its top hole; which rows hold or cover holes; the totals. */
  readonly holes: readonly number[];
  /** Each row's squares; and its place, with counts of its holes, open squares and gaps. */
  readonly rows: readonly number[];
}

/** What the network sees of a board. */
export function inputsOf(board: Rows): Inputs {
  const rows = Array.from(board);
  const above = coverOf(rows);
  const holes = rows.map((row, y) => above[y] & ~row);
  const lids = lidsOf(rows);
  const heights = measureColumns(rows, ROWS, []);
  const holeTops = measureColumns(holes, ROWS, []);
  const holeCount = holes.reduce((sum, row) => sum + countBits(row), 0);
  return {
    surface: surfacesOf(heights),
    height: heights.slice(1).map((h, x) => at.PAIRS + (x * HEIGHTS + heights[x]) * HEIGHTS + h),
    holes: [
      ...heights.map((h, x) => at.COLUMNS + (x * HEIGHTS + h) * HEIGHTS + holeTops[x]),
      at.HOLE_ROWS + maskOf(holes),
      // The lowest row covers nothing.
      at.LID_ROWS + (maskOf(lids) >> 1),
      at.TOTALS + Math.min(holeCount, MAX_HOLES) * HEIGHTS + Math.max(...heights),
    ],
    rows: rows.map((row, y) => patternOf(row, holes[y], lids[y]))
      .concat(rows.map((row, y) => levelOf(y, FULL_ROW & ~(row | above[y]), holes[y], lids[y]))),
  };
}

/** For each row, the columns that have a square above it. */
function coverOf(rows: readonly number[]): number[] {
  const above = rows.map(() => 0);
  for (let y = ROWS - 2; y >= 0; y--) above[y] = above[y + 1] | rows[y + 1];
  return above;
}

/** For each row, 1 if it has a square with a hole anywhere below. */
function lidsOf(rows: readonly number[]): number[] {
  let hollow = 0;
  return rows.map((row) => {
    const lid = Math.sign(row & hollow);
    hollow |= ~row;
    return lid;
  });
}

/** A bit for each value that is not zero. */
function maskOf(values: readonly number[]): number {
  return values.reduce((mask, value, y) => mask | Math.sign(value) << y, 0);
}

function surfacesOf(heights: readonly number[]): number[] {
  const step = (x: number): number =>
    Math.min(Math.max(heights[x + 1] - heights[x], -MAX_STEP), MAX_STEP) + MAX_STEP;
  return heights.slice(3).map((_, x) =>
    at.SURFACES + ((x * STEPS + step(x)) * STEPS + step(x + 1)) * STEPS + step(x + 2)
  );
}

function patternOf(row: number, holes: number, lid: number): number {
  return at.PATTERNS + (lid * 2 + Math.sign(holes) << WIDTH) + row;
}

/** @param open The row's squares that a piece can fall into. */
function levelOf(y: number, open: number, holes: number, lid: number): number {
  const gaps = Math.min(countBits(open & ~(open << 1)), 3);
  const counts = (Math.min(countBits(holes), 3) * (WIDTH + 1) + countBits(open)) * 4 + gaps;
  return at.LEVELS + y * at.LEVEL_KINDS + counts * 2 + lid;
}
