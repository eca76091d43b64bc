// deno-fmt-ignore-file
// AssemblyScript. A ceiling on the rating of every drop, worked out from the column heights with
// a lane for each x. A drop whose ceiling is under the best rating so far need not be rated.
//
//   ceiling = the board's rating + an allowance - the drop's cost × a unit
//
// A cost of 0 means that there is no ceiling, as for a drop that clears a row.
// `shape`, `column` and `row` are always constants, so each shape compiles to straight code.
import {
  boardHeight, COSTS_AT, every, lacking, LANDING_COSTS_AT, present, prices, RESTING_AT, shifted, VECTOR,
} from "./memory.as.ts";
import { hasColumn, heightOf, rowOf, shapeOf, underside } from "./shapes.as.ts";

/** Writes the cost and the resting row of each drop, and gives a bit for each that does not lose. */
export function survey(piece: i32): u64 {
  const board = present();
  const heights = board.heights;
  const counts = board.counts;
  const overHoles = i8x16.max_u(heights, every(board.holeTop));
  const refunds = refundsOf(heights, board.top);
  const limit = every(boardHeight());
  switch (piece) {
    case 0: return surveyPiece(0, heights, counts, overHoles, refunds, limit);
    case 1: return surveyPiece(1, heights, counts, overHoles, refunds, limit);
    case 2: return surveyPiece(2, heights, counts, overHoles, refunds, limit);
    case 3: return surveyPiece(3, heights, counts, overHoles, refunds, limit);
    case 4: return surveyPiece(4, heights, counts, overHoles, refunds, limit);
    case 5: return surveyPiece(5, heights, counts, overHoles, refunds, limit);
    default: return surveyPiece(6, heights, counts, overHoles, refunds, limit);
  }
}

/** By column: the most that a piece could gain there, by filling a well or by making a gap. */
@inline function refundsOf(heights: v128, top: i32): v128 {
  const well = i8x16.sub_sat_u(i8x16.min_u(shifted(heights, -1), shifted(heights, 1)), heights);
  const room = i8x16.sub(every(top + 2), heights);
  return i8x16.add_sat_u(i8x16.swizzle(prices().refundByWell, well), i8x16.swizzle(prices().refundByRoom, room));
}

@inline function surveyPiece(piece: i32, heights: v128, counts: v128, overHoles: v128, refunds: v128, limit: v128): u64 {
  return surveyShape(shapeOf(piece, 0), 0, heights, counts, overHoles, refunds, limit) |
    surveyShape(shapeOf(piece, 1), 1, heights, counts, overHoles, refunds, limit) |
    surveyShape(shapeOf(piece, 2), 2, heights, counts, overHoles, refunds, limit) |
    surveyShape(shapeOf(piece, 3), 3, heights, counts, overHoles, refunds, limit);
}

@inline function surveyShape(shape: i32, turn: i32, heights: v128, counts: v128, overHoles: v128, refunds: v128, limit: v128): u64 {
  if (shape == 0) {
    v128.store(COSTS_AT + VECTOR * turn, i8x16.splat(-1));
    return 0;
  }
  let resting = restOn(shape, 0, heights);
  if (hasColumn(shape, 1)) resting = i8x16.max_s(resting, restOn(shape, 1, heights));
  if (hasColumn(shape, 2)) resting = i8x16.max_s(resting, restOn(shape, 2, heights));
  if (hasColumn(shape, 3)) resting = i8x16.max_s(resting, restOn(shape, 3, heights));

  let cost = i8x16.swizzle(v128.load(LANDING_COSTS_AT + VECTOR * heightOf(shape)), resting);
  cost = i8x16.add_sat_u(cost, i8x16.swizzle(prices().byGap, deepestGap(shape, resting, heights)));
  // The rows of a gap that lie over every hole get their first. A swizzle gives 0 for a negative depth.
  cost = i8x16.add_sat_u(cost, i8x16.swizzle(prices().byNewHoleRows, deepestGap(shape, resting, overHoles)));
  cost = i8x16.add_sat_u(cost, i8x16.swizzle(prices().byExposure, exposure(shape, resting, heights)));
  cost = i8x16.sub_sat_u(cost, refunds);
  if (hasColumn(shape, 1)) cost = i8x16.sub_sat_u(cost, shifted(refunds, 1));
  if (hasColumn(shape, 2)) cost = i8x16.sub_sat_u(cost, shifted(refunds, 2));
  if (hasColumn(shape, 3)) cost = i8x16.sub_sat_u(cost, shifted(refunds, 3));

  const loses = i8x16.gt_s(above(resting, heightOf(shape)), limit);
  v128.store(COSTS_AT + VECTOR * turn, v128.or(v128.andnot(cost, i8x16.swizzle(clearsFrom(shape, counts), resting)), loses));
  v128.store(RESTING_AT + VECTOR * turn, resting);
  return u64(i8x16.bitmask(loses) ^ 0xffff) << VECTOR * turn;
}

@inline function above(rows: v128, by: i32): v128 {
  return by == 0 ? rows : i8x16.add(rows, every(by));
}

/** Where the shape would rest if only this one of its columns could stop it, even under the floor. */
@inline function restOn(shape: i32, column: i32, levels: v128): v128 {
  const under = underside(shape, column);
  return under == 0 ? shifted(levels, column) : i8x16.sub(shifted(levels, column), every(under));
}

/** The deepest gap between the resting shape and these levels. */
@inline function deepestGap(shape: i32, resting: v128, levels: v128): v128 {
  let least = restOn(shape, 0, levels);
  if (hasColumn(shape, 1)) least = i8x16.min_s(least, restOn(shape, 1, levels));
  if (hasColumn(shape, 2)) least = i8x16.min_s(least, restOn(shape, 2, levels));
  if (hasColumn(shape, 3)) least = i8x16.min_s(least, restOn(shape, 3, levels));
  return i8x16.sub(resting, least);
}

/** The ends of the shape's rows that surely touch nothing, being above the column beside them. */
@inline function exposure(shape: i32, resting: v128, heights: v128): v128 {
  let ends = i8x16.add(every(2 * heightOf(shape)), touches(shape, 0, resting, heights));
  if (heightOf(shape) > 1) ends = i8x16.add(ends, touches(shape, 1, resting, heights));
  if (heightOf(shape) > 2) ends = i8x16.add(ends, touches(shape, 2, resting, heights));
  if (heightOf(shape) > 3) ends = i8x16.add(ends, touches(shape, 3, resting, heights));
  return ends;
}

/** -1 for each end of a row that may touch a square or a wall. */
@inline function touches(shape: i32, row: i32, resting: v128, heights: v128): v128 {
  const left = i8x16.gt_s(shifted(heights, ctz(rowOf(shape, row)) - 1), above(resting, row));
  const right = i8x16.gt_s(shifted(heights, 32 - clz(rowOf(shape, row))), above(resting, row));
  return i8x16.add(left, right);
}

/** A lane a row: whether the shape clears a row if it rests there. */
@inline function clearsFrom(shape: i32, counts: v128): v128 {
  let clears = fills(shape, 0, counts);
  if (heightOf(shape) > 1) clears = v128.or(clears, fills(shape, 1, counts));
  if (heightOf(shape) > 2) clears = v128.or(clears, fills(shape, 2, counts));
  if (heightOf(shape) > 3) clears = v128.or(clears, fills(shape, 3, counts));
  return clears;
}

@inline function fills(shape: i32, row: i32, counts: v128): v128 {
  return i8x16.eq(shifted(counts, row), lacking(popcnt(rowOf(shape, row))));
}
