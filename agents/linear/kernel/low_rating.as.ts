// deno-fmt-ignore-file
// AssemblyScript. Rates a move that leaves the stack no more than eight rows high, as a good agent's
// nearly always do. The board is then one vector with a lane a row, and needs no pass down the rows.
import { ROWS_AT } from "./layout.ts";
import {
  boardHeight, CLEARINGS_AT, columns, masks, present, shifted, Summary, VECTOR, weights,
} from "./memory.as.ts";
import { diversity, pairSums, rateMove } from "./rating.as.ts";

export const LOW_ROWS = 8;

/** Precomputes, for each set of full rows, the swizzle that removes them. */
export function prepareLowRating(): void {
  for (let full = 0; full < 1 << LOW_ROWS; full++) {
    let to = CLEARINGS_AT + VECTOR * full;
    v128.store(to, i8x16.splat(-1));
    for (let byte = 0; byte < VECTOR; byte++) if ((full >> (byte >> 1) & 1) == 0) store<u8>(to++, byte);
  }
  masks().leftColumn = i16x8.splat(1);
  masks().everyFourthColumn = i16x8.splat(0x111);
  masks().lowNibbles = i8x16.splat(15);
  masks().columnOrder = i8x16(0, 4, 8, 12, 2, 6, 10, 14, 1, 5, -1, -1, -1, -1, -1, -1);
}

/** As `rate`, for a piece with a lane a row. It leaves the rest of the summary to `lockLow`. */
@inline export function rateLow(piece: v128, lowest: i32, pieceTop: i32, after: Summary): i32 {
  const w = weights();
  const filled = v128.or(v128.load(ROWS_AT), piece);
  const full = i16x8.eq(filled, columns().fullRows);
  const fullRows = i16x8.bitmask(full);
  const rows = i8x16.swizzle(filled, v128.load(VECTOR * fullRows, CLEARINGS_AT));
  const covered = atOrUnder(rows);
  const holes = v128.xor(covered, rows);
  const leftFilled = v128.or(i16x8.add(rows, rows), masks().leftColumn);
  const rightFilled = v128.or(i16x8.shr_u(rows, 1), columns().rightColumn);
  const wells = v128.andnot(v128.and(leftFilled, rightFilled), rows);

  // A row has one run of empty squares for each two transitions, and a column for each two past its first.
  let board = 2 * w.rowTransitions * (count(v128.andnot(v128.and(leftFilled, columns().fullRows), rows)) + boardHeight() - LOW_ROWS) +
    w.columnTransitions * (2 * count(v128.andnot(lowered(rows, 1), rows)) + columns().width);
  board += w.holes * count(holes);
  if (w.cumulativeWells != 0) board += w.cumulativeWells * sumWells(wells, rows);
  if (w.cumulativeWellsFast != 0) board += w.cumulativeWellsFast * sumWells(shaftsOf(wells, rows), rows);
  if ((w.holeDepth | w.rowsWithHoles) != 0) {
    board += w.holeDepth * count(v128.and(rows, atOrOver(holes))) + w.rowsWithHoles * popcnt(rowsWithAny(holes));
  }
  if ((w.aggregateHeight | w.bumpiness) != 0) {
    const steps = v128.andnot(v128.xor(covered, i16x8.shr_u(covered, 1)), columns().rightColumn);
    board += w.aggregateHeight * count(covered) + w.bumpiness * count(steps);
  }
  const move = rateMove(lowest, pieceTop, popcnt(fullRows), count(v128.and(piece, full)));

  after.rating = 2 * board;
  after.moveRating = move;
  after.cleared = u8(popcnt(fullRows));
  after.isLow = true;
  after.lowRows = rows;
  const rating = 2 * board + move;
  if (w.patternDiversity == 0) return rating;
  const heights = heightsOf(covered);
  return rating + 2 * w.patternDiversity * diversity(i8x16.sub(shifted(v128.or(heights, columns().wall), 1), heights));
}

/** Makes the board that `rateLow` left in `after` the present one. */
@inline export function lockLow(after: Summary): void {
  const rows = after.lowRows;
  const covered = atOrUnder(rows);
  v128.store(ROWS_AT, rows);
  present().rating = after.rating;
  present().heights = v128.or(heightsOf(covered), columns().wall);
  present().top = u8(32 - clz(rowsWithAny(rows)));
  present().holeTop = u8(32 - clz(rowsWithAny(v128.xor(covered, rows))));
  present().counts = i8x16.narrow_i16x8_u(i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(rows)), i16x8.splat(0));
}

@inline function count(squares: v128): i32 {
  return i32(popcnt(i64x2.extract_lane(squares, 0)) + popcnt(i64x2.extract_lane(squares, 1)));
}

@inline function rowsWithAny(squares: v128): i32 {
  return i16x8.bitmask(i16x8.gt_s(squares, i16x8.splat(0)));
}

@inline function lowered(squares: v128, by: i32): v128 {
  const none = i16x8.splat(0);
  if (by == 1) return i16x8.shuffle(squares, none, 1, 2, 3, 4, 5, 6, 7, 8);
  if (by == 2) return i16x8.shuffle(squares, none, 2, 3, 4, 5, 6, 7, 8, 9);
  return i16x8.shuffle(squares, none, 4, 5, 6, 7, 8, 9, 10, 11);
}

@inline function atOrUnder(squares: v128): v128 {
  squares = v128.or(squares, lowered(squares, 1));
  squares = v128.or(squares, lowered(squares, 2));
  return v128.or(squares, lowered(squares, 4));
}

@inline function atOrOver(squares: v128): v128 {
  const none = i16x8.splat(0);
  squares = v128.or(squares, i16x8.shuffle(none, squares, 7, 8, 9, 10, 11, 12, 13, 14));
  squares = v128.or(squares, i16x8.shuffle(none, squares, 6, 7, 8, 9, 10, 11, 12, 13));
  return v128.or(squares, i16x8.shuffle(none, squares, 4, 5, 6, 7, 8, 9, 10, 11));
}

/** Counts the wells again for each row that they can sink. Few are over three deep. */
@inline function sumWells(wells: v128, rows: v128): i32 {
  let sum = count(wells);
  wells = v128.andnot(lowered(wells, 1), rows);
  sum += count(wells);
  wells = v128.andnot(lowered(wells, 1), rows);
  do {
    sum += count(wells);
    wells = v128.andnot(lowered(wells, 1), rows);
  } while (v128.any_true(wells));
  return sum;
}

/** The well squares, and the empty squares straight under them. */
@inline function shaftsOf(wells: v128, rows: v128): v128 {
  wells = v128.or(wells, v128.andnot(lowered(wells, 1), rows));
  rows = v128.or(rows, lowered(rows, 1));
  wells = v128.or(wells, v128.andnot(lowered(wells, 2), rows));
  rows = v128.or(rows, lowered(rows, 2));
  return v128.or(wells, v128.andnot(lowered(wells, 4), rows));
}

/** A lane a column. The rows are summed with four bits for each column, and so in four parts. */
@inline function heightsOf(covered: v128): v128 {
  const sums = pairSums(pairSums(part(covered), part(i16x8.shr_u(covered, 1))), pairSums(part(i16x8.shr_u(covered, 2)), part(i16x8.shr_u(covered, 3))));
  return i8x16.swizzle(v128.and(v128.or(sums, i32x4.shl(sums, 12)), masks().lowNibbles), masks().columnOrder);
}

@inline function part(covered: v128): v128 {
  return i32x4.dot_i16x8_s(v128.and(covered, masks().everyFourthColumn), masks().leftColumn);
}
