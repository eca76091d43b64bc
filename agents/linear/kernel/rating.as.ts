// deno-fmt-ignore-file
// AssemblyScript. Every feature of features.ts in one pass down the rows, with a lane a column.
// Ratings in the kernel are doubled, so that the halves of `landingHeight` are whole.
import { ROWS_AT, TABLE_AT } from "./layout.ts";
import {
  boardHeight, columns, every, laneWeights, OVERLAY_AT, present, shifted, SQUARES_AT,
  Summary, VECTOR, weights,
} from "./memory.as.ts";

/** Spare lanes of a row's marks, which carry facts about the whole row along at no cost. */
const TRANSITIONS_LANE: u8 = 14;
const COUNT_LANE: u8 = 15;

/** Precomputes two vectors for each row mask: -1 in filled squares, and 1 in well squares. */
export function prepareRating(): void {
  const width = columns().width;
  memory.fill(SQUARES_AT, 0, 2 * VECTOR << width);
  for (let row = 0; row <= columns().fullRow; row++) {
    const filled = SQUARES_AT + 2 * VECTOR * row;
    const marks = filled + VECTOR;
    const wells = ~row & (row << 1 | 1) & (row >> 1 | 1 << width - 1);
    for (let x = 0; x < width; x++) {
      store<i8>(filled + x, -(row >> x & 1));
      store<i8>(marks + x, wells >> x & 1);
    }
    store<u8>(marks + TRANSITIONS_LANE, popcnt((row | 1 << width) ^ (row << 1 | 1)));
    store<u8>(marks + COUNT_LANE, popcnt(row));
  }
}

/** Spreads the current weights over the column lanes. */
export function weighLanes(): void {
  laneWeights().columnTransitions = inColumns(weights().columnTransitions);
  laneWeights().holes = inColumns(weights().holes);
  laneWeights().cumulativeWells = inColumns(weights().cumulativeWells);
  laneWeights().cumulativeWellsFast = inColumns(weights().cumulativeWellsFast);
  laneWeights().holeDepth = inColumns(weights().holeDepth);
  laneWeights().aggregateHeight = inColumns(weights().aggregateHeight);
  laneWeights().bumpiness = inColumns(weights().bumpiness);
}

function inColumns(weight: i32): v128 {
  return v128.and(i16x8.splat(i16(weight)), i16x8(-1, -1, -1, -1, -1, 0, 0, 0));
}

/**
 * Rates a move on the board at `ROWS_AT`, and sums up in `after` the board that it would leave.
 * @param piece Its rows, 16 bits each, from row `lowest` up to just under `pieceTop`.
 */
export function rate(stackTop: i32, piece: u64, lowest: i32, pieceTop: i32, after: Summary): i32 {
  return scan(stackTop, piece, lowest, pieceTop, after, false, 0);
}

/** As `rate`, but writes the move's features at an offset into the table, and gives no rating. */
@inline export function tabulate(stackTop: i32, piece: u64, lowest: i32, pieceTop: i32, offset: i32): void {
  scan(stackTop, piece, lowest, pieceTop, present(), true, offset);
}

/** `tabulates` is always a constant, so each caller compiles to its own half. */
@inline function scan(stackTop: i32, piece: u64, lowest: i32, pieceTop: i32, after: Summary, tabulates: bool, offset: i32): i32 {
  const top = max(stackTop, pieceTop), fullRow = columns().fullRow;
  let cleared = 0, squaresCleared = 0, holeRows = 0;
  const none = i8x16.splat(0);
  let covered = none, heights = none, counts = none, above = none, turns = none;
  let filledAbove = none, holeDepth = none;
  let wellsAbove = none, wells = none, shaftAbove = none, wellsFast = none;

  store<u64>(2 * lowest, piece, OVERLAY_AT);
  for (let at = 2 * top - 2; at >= 0; at -= 2) {
    const added: i32 = load<u16>(at, OVERLAY_AT);
    const row = load<u16>(at, ROWS_AT) | added;
    if (row == fullRow) {
      cleared++;
      squaresCleared += popcnt(added);
      continue;
    }

    // A filled lane is -1, so subtracting it counts up.
    const filled = v128.load(2 * VECTOR * row, SQUARES_AT);
    const marks = v128.load(2 * VECTOR * row, SQUARES_AT + VECTOR);
    holeRows = 2 * holeRows + i32(v128.any_true(v128.andnot(covered, filled)));
    covered = v128.or(covered, filled);
    heights = i8x16.sub(heights, covered);
    counts = i8x16.shuffle(marks, counts, COUNT_LANE, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    turns = i8x16.sub(turns, v128.xor(above, filled));
    above = filled;
    filledAbove = i8x16.sub(filledAbove, filled);
    holeDepth = i8x16.max_u(holeDepth, v128.andnot(filledAbove, filled));
    // Every empty square counts once for each well square over it in its gap.
    wellsAbove = v128.andnot(i8x16.add(wellsAbove, marks), filled);
    wells = i8x16.add(wells, wellsAbove);
    shaftAbove = v128.andnot(i8x16.add(shaftAbove, i8x16.min_u(wellsAbove, every(1))), filled);
    wellsFast = i8x16.add(wellsFast, shaftAbove);
  }
  store<u64>(2 * lowest, 0, OVERLAY_AT);

  const w = weights();
  const walled = v128.or(heights, columns().wall);
  const steps = i8x16.sub(shifted(walled, 1), heights);
  const slopes = v128.and(i8x16.abs(steps), columns().inner);
  const columnTransitions = i8x16.add(i8x16.add(turns, above), columns().ones);
  const holes = i8x16.sub(heights, filledAbove);
  const emptyRows = boardHeight() - top + cleared;
  const rowTransitions = i32(i8x16.extract_lane_u(wellsAbove, TRANSITIONS_LANE)) + 2 * (tabulates ? max(emptyRows, 0) : emptyRows);
  if (tabulates) {
    // In the order of `KERNEL_FEATURES`. Of the sums in `last`, two are moved and their lanes reused.
    const last = sums(holeDepth, slopes, none, heights);
    const third = i32x4.replace_lane(i32x4.replace_lane(last, 1, popcnt(holeRows)), 2, diversity(steps));
    v128.store(offset, f32x4.convert_i32x4_s(i32x4(0, cleared * squaresCleared, cleared, rowTransitions)), TABLE_AT);
    store<f32>(offset, f32(lowest + pieceTop - 1) * 0.5, TABLE_AT);
    v128.store(offset, f32x4.convert_i32x4_s(sums(columnTransitions, holes, wells, wellsFast)), TABLE_AT + VECTOR);
    v128.store(offset, f32x4.convert_i32x4_s(third), TABLE_AT + 2 * VECTOR);
    store<f32>(offset, f32(i32x4.extract_lane(last, 1)), TABLE_AT + 3 * VECTOR);
    return 0;
  }

  let lanes = weigh(columnTransitions, laneWeights().columnTransitions);
  lanes = i32x4.add(lanes, weigh(holes, laneWeights().holes));
  lanes = i32x4.add(lanes, weigh(wells, laneWeights().cumulativeWells));
  lanes = i32x4.add(lanes, weigh(wellsFast, laneWeights().cumulativeWellsFast));
  lanes = i32x4.add(lanes, weigh(holeDepth, laneWeights().holeDepth));
  if ((w.aggregateHeight | w.bumpiness) != 0) {
    lanes = i32x4.add(lanes, weigh(heights, laneWeights().aggregateHeight));
    lanes = i32x4.add(lanes, weigh(slopes, laneWeights().bumpiness));
  }
  const board = 2 * (sum(lanes) + w.rowTransitions * rowTransitions + w.rowsWithHoles * popcnt(holeRows));
  const move = rateMove(lowest, pieceTop, cleared, squaresCleared);

  after.rating = board;
  after.moveRating = move;
  after.cleared = u8(cleared);
  after.isLow = false;
  after.lowest = u8(lowest);
  after.top = u8(top - cleared);
  after.holeTop = u8(32 - clz(holeRows));
  after.heights = walled;
  after.counts = counts;
  return board + move + (w.patternDiversity == 0 ? 0 : 2 * w.patternDiversity * diversity(steps));
}

/** The part of a rating that is about the move alone. */
@inline export function rateMove(lowest: i32, pieceTop: i32, cleared: i32, squaresCleared: i32): i32 {
  const w = weights();
  return w.landingHeight * (lowest + pieceTop - 1) + 2 * cleared * (w.cleared + w.erodedCells * squaresCleared);
}

@inline function weigh(counts: v128, weight: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.extadd_pairwise_i8x16_u(counts), weight);
}

@inline function sum(lanes: v128): i32 {
  const pairs = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** The sum over the columns of each of four counts. */
@inline function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ones = i16x8(1, 1, 1, 1, 1, 0, 0, 0);
  return pairSums(pairSums(weigh(a, ones), weigh(b, ones)), pairSums(weigh(c, ones), weigh(d, ones)));
}

/** The sums of neighbouring lanes, first of one vector and then of the other. */
@inline export function pairSums(a: v128, b: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.splat(1));
}

/** At most nine lanes are steps between columns. A step up the wall is too high to count. */
@inline export function diversity(steps: v128): i32 {
  const bits = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), i8x16.add(steps, every(2)));
  let seen = i64x2.extract_lane(bits, 0) | i8x16.extract_lane_u(bits, 8);
  seen |= seen >>> 32;
  seen |= seen >>> 16;
  return popcnt(i32(seen | seen >>> 8) & 31);
}
