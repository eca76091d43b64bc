// deno-fmt-ignore-file
// AssemblyScript. Rates and plays one drop on the present board. Drops are numbered
// 16 × orientation + x.
import { ROWS_AT } from "./layout.ts";
import { lockLow, LOW_ROWS, rateLow } from "./low_rating.as.ts";
import { columns, present, RESTING_AT, SHAPES_AT, Summary, VECTOR } from "./memory.as.ts";
import { rate } from "./rating.as.ts";
import { heightOf, rowOf, shapeOf } from "./shapes.as.ts";

/** A shape's record is its height, zeros to fill a vector, and a vector of its rows. */
export function prepareShapes(): void {
  for (let index = 0; index < 7 * 4; index++) {
    const at = SHAPES_AT + 2 * VECTOR * index;
    const shape = shapeOf(index >> 2, index & 3);
    store<u8>(at, heightOf(shape));
    for (let row = 0; row < 4; row++) store<u16>(at + VECTOR + 2 * row, rowOf(shape, row));
  }
}

@inline function recordOf(piece: i32, drop: i32): i32 {
  return 2 * (4 * VECTOR * piece + (drop & 48));
}

/** The piece's rows in that drop, 16 bits each, lowest first. */
@inline export function rowsOf(piece: i32, drop: i32): u64 {
  return load<u64>(recordOf(piece, drop), SHAPES_AT + VECTOR) << (drop & 15);
}

/** Valid only for the piece that was surveyed last, as are the next two. */
@inline export function restingRowOf(drop: i32): i32 {
  return load<u8>(drop, RESTING_AT);
}

/** The row just over the piece. */
@inline export function topOf(piece: i32, drop: i32): i32 {
  return restingRowOf(drop) + load<u8>(recordOf(piece, drop), SHAPES_AT);
}

/** Gives the drop's rating, and sums up in `after` the board that it would leave. */
@inline export function rateDrop(piece: i32, drop: i32, after: Summary): i32 {
  const lowest = restingRowOf(drop);
  const pieceTop = topOf(piece, drop);
  if (i32(present().top) > LOW_ROWS || pieceTop > LOW_ROWS) {
    return rate(present().top, rowsOf(piece, drop), lowest, pieceTop, after);
  }
  // Reading from before the shape's rows brings in the empty ones under it.
  const rows = v128.load(recordOf(piece, drop) + VECTOR - 2 * lowest, SHAPES_AT);
  return rateLow(i16x8.shl(rows, drop & 15), lowest, pieceTop, after);
}

/** Locks the piece and clears rows. `after` is the drop's summary. */
@inline export function lock(piece: i32, drop: i32, after: Summary): void {
  if (after.isLow) return lockLow(after);
  present().heights = after.heights;
  present().counts = after.counts;
  present().top = after.top;
  present().holeTop = after.holeTop;
  present().rating = after.rating;
  let kept = 2 * i32(after.lowest);
  store<u64>(kept, load<u64>(kept, ROWS_AT) | rowsOf(piece, drop), ROWS_AT);
  if (after.cleared == 0) return;
  for (let at = kept, end = 2 * (i32(after.top) + after.cleared); at < end; at += 2) {
    const row = load<u16>(at, ROWS_AT);
    store<u16>(kept, row, ROWS_AT);
    kept += 2 * i32(row != columns().fullRow);
  }
  store<u64>(kept, 0, ROWS_AT);
}
