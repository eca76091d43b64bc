// deno-fmt-ignore-file
// asc: --initialMemory 45 --maximumMemory 45
// AssemblyScript. The arithmetic of inputs.ts and plain_kernel.ts, on eight drops at a time:
// a vector holds the same row of eight boards.
import { INPUTS_AT } from "../network/layout.ts";
import { feed, move, output } from "../network/network.as.ts";
import {
  BOARD_AT, BOARDS_AT, CLEARED_AT, COLUMNS, DROP_FIELDS, DROPS_AT, HEIGHTS, HOLE_ROWS, INPUTS,
  LANES, LEAK_BITS, LEVEL_KINDS, LEVELS, LID_ROWS, LOSES, MAX_HOLES, MAX_STEP, OUTPUT, PAIRS,
  PATTERNS, RISK_OFFSET, RISKS_AT, ROWS, STEPS, SURFACES, TOTALS, UNITS,
} from "./layout.ts";

export { move };

const VECTOR = 16;
const STRIDE = 2 * LANES;
const FULL = 1023;

// Where each group stands in a board's list of inputs. Surfaces come first, as in inputs.ts.
const PAIR_SLOTS = 7;
const COLUMN_SLOTS = PAIR_SLOTS + 9;
const HOLE_SLOTS = COLUMN_SLOTS + 10;
const ROW_SLOTS = HOLE_SLOTS + 3;

// Scratch space.
const COVER_AT = 64;
const HEIGHTS_AT = 512;
const HOLE_TOPS_AT = 768;
const LIDS_AT = 1024;

@inline function all(value: i32): v128 { return i16x8.splat(i16(value)); }
@inline function plus(a: v128, b: v128): v128 { return i16x8.add(a, b); }
@inline function upTo(a: v128, most: i32): v128 { return i16x8.min_s(a, all(most)); }
@inline function count(a: v128): v128 { return i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(a)); }
/** 1 where any bit is set. */
@inline function some(a: v128): v128 { return i16x8.min_u(a, all(1)); }
/** Builds a mixed-radix index: `number * base + last`. */
@inline function digit(number: v128, base: i32, last: v128): v128 {
  return plus(i16x8.mul(number, all(base)), last);
}
@inline function put(input: i32, group: i32, index: v128): void {
  v128.store(input * VECTOR, plus(index, all(group)), INPUTS_AT);
}

/** Rates every drop of a piece on the board, and leaves the boards that they make. */
export function rateDrops(piece: i32, drops: i32, ceiling: i32): void {
  let top = 0;
  for (let y = ROWS - 1, cover = 0; y >= 0; y--) {
    cover |= load<u16>(2 * y, BOARD_AT);
    v128.store(y * VECTOR, all(cover), COVER_AT);
    top += i32(cover != 0);
  }
  for (let first = 0; first < drops; first += 8) {
    const shapes = DROPS_AT + piece * DROP_FIELDS * STRIDE + 2 * first;
    const boards = BOARDS_AT + 2 * first;
    const landing = landingRows(shapes, top);
    const reach = plus(landing, v128.load(shapes, 4 * STRIDE));
    const fitting = i16x8.bitmask(i16x8.le_s(reach, all(ceiling)));
    if (fitting != 0) {
      lock(shapes, landing, boards);
      v128.store(2 * first, clear(boards), CLEARED_AT);
      listInputs(boards);
    }
    for (let lane = 0; lane < 8; lane++) {
      store<i32>(4 * (first + lane), (fitting >> lane & 1) != 0 ? risk(lane) : LOSES, RISKS_AT);
    }
  }
}

/** The risk of the board itself. */
export function rateBoard(): i32 {
  for (let y = 0; y < ROWS; y++) {
    v128.store(y * STRIDE, v128.load16_splat(2 * y, BOARD_AT), BOARDS_AT);
  }
  listInputs(BOARDS_AT);
  return risk(0);
}

/** Each drop's landing row: the count of rows at which the piece would overlap or be covered. */
@inline function landingRows(shapes: i32, top: i32): v128 {
  let landing = all(0);
  for (let at = 0; at < top * VECTOR; at += VECTOR) {
    const low = v128.or(meeting(shapes, at, 0), meeting(shapes, at, 1));
    const high = v128.or(meeting(shapes, at, 2), meeting(shapes, at, 3));
    landing = plus(landing, some(v128.or(low, high)));
  }
  return landing;
}

@inline function meeting(shapes: i32, at: i32, row: i32): v128 {
  return v128.and(v128.load(shapes + row * STRIDE), v128.load(at + row * VECTOR, COVER_AT));
}

@inline function lock(shapes: i32, landing: v128, boards: i32): void {
  let second = all(0), third = second, fourth = second;
  for (let y = 0; y < ROWS; y++) {
    const here = i16x8.eq(landing, all(y));
    const squares = v128.or(v128.and(here, v128.load(shapes)), second);
    second = v128.or(v128.and(here, v128.load(shapes, STRIDE)), third);
    third = v128.or(v128.and(here, v128.load(shapes, 2 * STRIDE)), fourth);
    fourth = v128.and(here, v128.load(shapes, 3 * STRIDE));
    v128.store(boards + y * STRIDE, v128.or(squares, v128.load16_splat(2 * y, BOARD_AT)));
  }
}

/** Removes the full rows, and counts them. The row over the last is always empty. */
@inline function clear(boards: i32): v128 {
  const end = boards + ROWS * STRIDE;
  let cleared = all(0);
  for (let row = end - STRIDE; row >= boards; row -= STRIDE) {
    const full = i16x8.eq(v128.load(row), all(FULL));
    if (!v128.any_true(full)) continue;
    cleared = i16x8.sub(cleared, full);
    for (let at = row; at < end; at += STRIDE) {
      v128.store(at, v128.bitselect(v128.load(at, STRIDE), v128.load(at), full));
    }
  }
  return cleared;
}

function listInputs(boards: i32): void {
  let lidRows = all(0), hollow = lidRows;
  for (let y = 0; y < ROWS; y++) {
    const row = v128.load(boards + y * STRIDE);
    const lid = some(v128.and(row, hollow));
    v128.store(y * VECTOR, lid, LIDS_AT);
    lidRows = plus(lidRows, i16x8.shl(lid, y));
    hollow = v128.or(hollow, v128.not(row));
  }
  put(HOLE_SLOTS + 1, LID_ROWS, i16x8.shr_u(lidRows, 1));
  listRows(boards);
  listColumns();
}

/** Lists the row inputs, and stores each column's height and top hole for `listColumns`. */
@inline function listRows(boards: i32): void {
  let cover = all(0), holed = cover, holeRows = cover, holeCount = cover, top = cover;
  for (let y = ROWS - 1; y >= 0; y--) {
    const row = v128.load(boards + y * STRIDE);
    const holes = v128.andnot(cover, row);
    cover = v128.or(cover, row);
    holed = v128.or(holed, holes);
    v128.store(y * VECTOR, cover, HEIGHTS_AT);
    v128.store(y * VECTOR, holed, HOLE_TOPS_AT);
    const open = v128.xor(cover, all(FULL));
    const lid = v128.load(y * VECTOR, LIDS_AT);
    const gaps = upTo(count(v128.andnot(open, i16x8.shl(open, 1))), 3);
    const holesHere = count(holes);
    put(ROW_SLOTS + y, PATTERNS, digit(digit(lid, 2, some(holes)), 1024, row));
    const level = digit(digit(digit(upTo(holesHere, 3), 11, count(open)), 4, gaps), 2, lid);
    put(ROW_SLOTS + ROWS + y, LEVELS + y * LEVEL_KINDS, level);
    holeRows = digit(holeRows, 2, some(holes));
    holeCount = plus(holeCount, holesHere);
    top = plus(top, some(cover));
  }
  put(HOLE_SLOTS, HOLE_ROWS, holeRows);
  put(HOLE_SLOTS + 2, TOTALS, digit(upTo(holeCount, MAX_HOLES), HEIGHTS, top));
  countByColumn(HEIGHTS_AT);
  countByColumn(HOLE_TOPS_AT);
}

/** Turns a mask for each row into a count for each column. Every fourth column adds up at once. */
function countByColumn(masks: i32): void {
  const fourths = all(0x111);
  let a = all(0), b = a, c = a, d = a;
  for (let y = 0; y < ROWS; y++) {
    const mask = v128.load(masks + y * VECTOR);
    a = plus(a, v128.and(mask, fourths));
    b = plus(b, v128.and(i16x8.shr_u(mask, 1), fourths));
    c = plus(c, v128.and(i16x8.shr_u(mask, 2), fourths));
    d = plus(d, v128.and(i16x8.shr_u(mask, 3), fourths));
  }
  for (let x = 0; x < 10; x += 4) {
    const at = masks + x * VECTOR;
    v128.store(at, v128.and(i16x8.shr_u(a, x), all(15)));
    v128.store(at, v128.and(i16x8.shr_u(b, x), all(15)), VECTOR);
    v128.store(at, v128.and(i16x8.shr_u(c, x), all(15)), 2 * VECTOR);
    v128.store(at, v128.and(i16x8.shr_u(d, x), all(15)), 3 * VECTOR);
  }
}

@inline function listColumns(): void {
  let left = all(0), oneStep = left, twoSteps = left;
  for (let x = 0; x < 10; x++) {
    const height = v128.load(x * VECTOR, HEIGHTS_AT);
    const holeTop = v128.load(x * VECTOR, HOLE_TOPS_AT);
    put(COLUMN_SLOTS + x, COLUMNS + x * HEIGHTS * HEIGHTS, digit(height, HEIGHTS, holeTop));
    const pair = digit(left, HEIGHTS, height);
    if (x >= 1) put(PAIR_SLOTS + x - 1, PAIRS + (x - 1) * HEIGHTS * HEIGHTS, pair);
    const step = upTo(i16x8.sub_sat_u(plus(height, all(MAX_STEP)), left), STEPS - 1);
    const threeSteps = digit(twoSteps, STEPS, step);
    if (x >= 3) put(x - 3, SURFACES + (x - 3) * STEPS * STEPS * STEPS, threeSteps);
    twoSteps = digit(oneStep, STEPS, step);
    oneStep = step;
    left = height;
  }
}

/** The risk of one of the eight boards. */
@inline function risk(lane: i32): i32 {
  feed(UNITS, INPUTS_AT + INPUTS * VECTOR, lane);
  return RISK_OFFSET + output(UNITS, LEAK_BITS, OUTPUT);
}
