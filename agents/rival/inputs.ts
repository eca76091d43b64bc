import { bitsIn, WIDTH } from "../../engine/board.ts";
import { sum } from "../../engine/sum.ts";
import type { State } from "./kernel.ts";
import * as at from "./layout.ts";

const COLUMNS = Array.from({ length: WIDTH }, (_, x) => x);
const WALL = 99;
const [T, I] = [0, 6];
/** From a nook's hole: so many columns toward its shaft, and so many rows up. */
const NOOK_SQUARES = [[1, -2], [1, -1], [2, 0], [2, 3], [1, 2], [1, 3], [0, -1], [0, 2], [-1, 2]];
const { min, max, clz32 } = Math;

/** Where a style's network starts in the table. */
function firstRow(style: number): number {
  return style === at.CLEAR ? at.ROWS : 0;
}

/** The first of a style's output rows, of which there is one for each next piece. */
export function firstOutput(style: number): number {
  return style === at.FOUR_WIDE ? at.FOUR_WIDE_OUTPUTS : firstRow(style) + at.OUTPUTS;
}

/** The row that weighs the hidden units. */
export function outputRow(outlook: Int32Array): number {
  return firstOutput(outlook[at.STYLE]) + outlook[at.NEXT];
}

/** The rows of the table that a state switches on. */
export function inputsOf(state: State, outlook: Int32Array): number[] {
  const heights = COLUMNS.map((x) => 32 - clz32(state[x]));
  const hold = state[at.HOLD];
  const [tWait, iWait] = [outlook[at.T_WAIT], outlook[at.I_WAIT]];
  const holes = COLUMNS.map((x) => ~state[x] & (1 << heights[x]) - 1);
  const holeRows = holes.reduce((all, rows) => all | rows);
  const well = heights.indexOf(min(...heights));
  const ready = COLUMNS.reduce((rows, x) => x === well ? rows : rows & state[x], -1);
  const runs = sum(COLUMNS.map((x) => bitsIn(state[x] >> 1 & ~state[x])));
  const transitions = sum(COLUMNS.slice(1).map((x) => bitsIn(state[x] ^ state[x - 1])));
  const slope = (x: number): number => step(heights[x + 1] - heights[x], 4);
  const style = outlook[at.STYLE];
  const tSoon = hold === T ? 0 : tWait >= at.SIGHT ? 4 : min(tWait, 2) + 1;
  const inputs = [
    ...COLUMNS.map((x) => at.HEIGHTS + x * 22 + min(heights[x], 21)),
    ...COLUMNS.slice(0, -2).map((x) => at.SURFACES + x * 81 + slope(x) * 9 + slope(x + 1)),
    ...COLUMNS.flatMap((x) => holes[x] === 0 ? [] : topHole(x, holes[x], holeRows, heights)),
    ...COLUMNS.slice(1, -1).flatMap((x) => tSlot(state, x, heights[x], tSoon)),
    // The rows that an I would clear in the lowest column.
    at.WELLS + well * 9 + min(onesFrom(ready, heights[well], 1), 8),
    at.HOLE_ROWS + min(bitsIn(holeRows), 19),
    at.HOLE_RUNS + min(runs, 15),
    at.TRANSITIONS + min(transitions >> 1, 39),
    at.PEAKS + min(max(...heights), 21) * 2 + Number(style === at.DUEL),
    at.HOLDS + hold * 2 + state[at.CHAIN],
    at.COMBOS + min(state[at.COMBO], 9),
    at.T_WAITS + tWait * 2 + Number(hold === T),
    at.I_WAITS + iWait * 2 + Number(hold === I),
    at.NEXTS + outlook[at.NEXT],
    at.GARBAGE + min(state[at.BURIED], 10) * 3 + min(Math.ceil(state[at.PENDING] / 3), 2),
  ];
  if (style === at.CLEAR) return inputs.map((row) => firstRow(style) + row);
  if (style === at.FOUR_WIDE) return [...inputs, ...shaft(state, heights[well])];
  return [
    ...inputs,
    ...details(state, heights, holes),
    ...style === at.DUEL ? threats(state, heights) : [],
  ];
}

/** The squares around each overhang, what covers the highest hole, and the lowest open rows. */
function details(state: State, heights: number[], holes: number[]): number[] {
  const tops = holes.map((rows) => 31 - clz32(rows));
  const highest = max(...tops);
  const cover = highest < 0 ? 0 : min(heights[tops.lastIndexOf(highest)] - 1 - highest, 4);
  const gapsFrom = (y: number, rows: number): number[] =>
    COLUMNS.slice(0, rows).map((up) => gapsIn(state, y + up));
  return [
    ...tops.flatMap((y, x) => y < 0 ? [] : [...nook(state, x, y, -1), ...nook(state, x, y, 1)]),
    ...cover > 0 ? [at.COVERS + (cover - 1) * 16 + min(sum(gapsFrom(highest + 1, cover)), 15)] : [],
    at.LOW_ROWS +
    gapsFrom(min(...heights), 3).reduce((index, gaps) => index * 5 + min(gaps - 1, 4), 0),
  ];
}

/**
 * A hole with a shaft beside it, as every T-spin needs: the nine squares that decide which pieces
 * can turn into it, and what its three rows still lack.
 */
function nook(state: State, x: number, y: number, side: 1 | -1): number[] {
  // The walls and the floor count as filled.
  const square = (across: number, up: number): number => {
    const column = x + across * side;
    return column < 0 || column >= WIDTH || y + up < 0 ? 1 : state[column] >> (y + up) & 1;
  };
  if (square(1, 0) === 1 || square(1, 1) === 1) return [];
  const squares = NOOK_SQUARES.reduce((bits, [across, up], i) => bits | square(across, up) << i, 0);
  const below = y === 0 ? 0 : min(gapsIn(state, y - 1), 3);
  const gaps = (below * 4 + min(gapsIn(state, y) - 2, 3)) * 3 + min(gapsIn(state, y + 1) - 1, 2);
  return [at.NOOKS + squares, at.NOOK_GAPS + gaps * 4 + square(1, 3) * 2 + square(2, 0)];
}

/** The pending garbage, with the combo that holds it back and the height that it would lead to. */
function threats(state: State, heights: number[]): number[] {
  const pending = state[at.PENDING];
  return [
    ...pending > 0 ? [at.THREATS + (min(pending, 16) - 1) * 3 + min(state[at.COMBO], 2)] : [],
    at.DANGERS + min(max(...heights) + pending, 27),
  ];
}

/**
 * The four columns at the side where more rows lack nothing else: how many such rows there are, and
 * the residue, the squares in those columns that decide which pieces keep a combo going.
 */
function shaft(state: State, lowest: number): number[] {
  const [leftDepth, rightDepth] = [COLUMNS.slice(4), COLUMNS.slice(0, -4)].map((stack) =>
    onesFrom(stack.reduce((rows, x) => rows & state[x], -1), lowest, 1)
  );
  const depth = min(max(leftDepth, rightDepth), 19);
  const inside = leftDepth >= rightDepth ? COLUMNS.slice(0, 4) : COLUMNS.slice(-4);
  const columns = inside.map((x) => state[x] >> lowest);
  const size = sum(columns.map(bitsIn));
  const sizeRow = at.RESIDUE_SIZES + min(size, 15) * 5 + (depth >> 2);
  if (depth < 2 || size > 7) return [sizeRow];
  return [
    sizeRow,
    at.SHAFTS + depth * 12 + min(state[at.COMBO], 11),
    at.RESIDUES + columns.reduce((bits, column) => bits << 2 | column & 3, 0),
  ];
}

function gapsIn(state: State, y: number): number {
  return COLUMNS.reduce((gaps, x) => gaps + (~state[x] >> y & 1), 0);
}

/** A column's highest hole: how open it is from the sides, and how much digging it would take. */
function topHole(x: number, holes: number, holeRows: number, heights: number[]): number[] {
  const y = 31 - clz32(holes);
  const lid = heights[x] - 1 - y;
  const gap = onesFrom(holes, y, -1);
  const sides = step((heights[x - 1] ?? WALL) - y, 2) * 5 + step((heights[x + 1] ?? WALL) - y, 2);
  const depth = min(bitsIn(holeRows >> (y + 1)), 7);
  return [
    at.OVERHANGS + (sides * 4 + min(lid, 4) - 1) * 3 + min(gap, 3) - 1,
    at.DEPTHS + (depth * 10 + min(lid, 10) - 1) * 4 + min(gap, 4) - 1,
    at.LIDS + x * 10 + min(depth, 4) * 2 + Number(lid > 2),
  ];
}

/** A place for a T that points down into this column: its roof, and what its two rows still lack. */
function tSlot(state: State, x: number, height: number, tSoon: number): number[] {
  const [both, either] = [state[x - 1] & state[x + 1], state[x - 1] | state[x + 1]];
  const slots = both << 1 & ~either & -2 << height & ~(both >> 1);
  if (slots === 0) return [];
  const y = 31 - clz32(slots);
  const gaps = min(gapsIn(state, y) - 3, 3) * 4 + min(gapsIn(state, y - 1) - 1, 3);
  return [at.SLOTS + ((either >> (y + 1) & 1) * 16 + gaps) * 5 + tSoon];
}

/** A difference of heights, cut off at ±`most`, as an index. */
function step(difference: number, most: number): number {
  return min(max(difference, -most), most) + most;
}

function onesFrom(mask: number, bit: number, direction: 1 | -1): number {
  return bit >= 0 && mask >> bit & 1 ? 1 + onesFrom(mask, bit + direction, direction) : 0;
}
