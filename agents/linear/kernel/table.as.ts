// deno-fmt-ignore-file
// AssemblyScript. Writes the features of moves on the present board into the table.
import { survey } from "./ceiling.as.ts";
import { restingRowOf, rowsOf, topOf } from "./drop.as.ts";
import { LEGAL_AT, MOVE_BYTES, MOVES_AT, RECORD_BYTES, RECORD_DROP, RECORD_RATING, TABLE_AT, TABLE_ROW_BYTES, TABLE_ROWS } from "./layout.ts";
import { LOW_ROWS, rateLow } from "./low_rating.as.ts";
import { every, MAX_WIDTH, present, summary } from "./memory.as.ts";
import { rate, tabulate } from "./rating.as.ts";

/** Fills row 10 × orientation + x for each drop that does not lose, and the rest with zeros. */
export function tabulateDrops(piece: i32): void {
  memory.fill(TABLE_AT, 0, TABLE_ROWS * TABLE_ROW_BYTES + TABLE_ROWS);
  const top = present().top;
  for (let drops = survey(piece); drops != 0; drops &= drops - 1) {
    const drop = i32(ctz(drops));
    const row = MAX_WIDTH * (drop >> 4) + (drop & 15);
    store<u8>(row, 1, LEGAL_AT);
    tabulate(top, rowsOf(piece, drop), restingRowOf(drop), topOf(piece, drop), row * TABLE_ROW_BYTES);
  }
}

/** Fills the table's start with a record for each drop that does not lose, and gives how many. */
export function rateDrops(piece: i32): i32 {
  let at = 0;
  for (let drops = survey(piece); drops != 0; drops &= drops - 1, at += RECORD_BYTES) {
    const drop = i32(ctz(drops));
    const rating = rate(present().top, rowsOf(piece, drop), restingRowOf(drop), topOf(piece, drop), summary(0));
    v128.store(at, summary(0).heights, TABLE_AT);
    store<u8>(at, drop, TABLE_AT + RECORD_DROP);
    store<i32>(at, rating, TABLE_AT + RECORD_RATING);
  }
  return at / RECORD_BYTES;
}

/** Fills a row for each of `count` moves at `MOVES_AT`, from move `first` on. */
export function tabulateMoves(first: i32, count: i32): void {
  for (let row = 0, at = first * MOVE_BYTES; row < count; row++, at += MOVE_BYTES) {
    tabulate(present().top, load<u64>(at, MOVES_AT), load<i32>(at, MOVES_AT + 8), load<i32>(at, MOVES_AT + 12), row * TABLE_ROW_BYTES);
  }
}

/** Writes the doubled rating of each move at `MOVES_AT` over its first word. */
export function rateMoves(count: i32): void {
  const top: i32 = present().top;
  for (let at = 0; at < count * MOVE_BYTES; at += MOVE_BYTES) {
    const rows = load<u64>(at, MOVES_AT), lowest = load<i32>(at, MOVES_AT + 8), pieceTop = load<i32>(at, MOVES_AT + 12);
    if (max(top, pieceTop) > LOW_ROWS) store<i32>(at, rate(top, rows, lowest, pieceTop, summary(0)), MOVES_AT);
    else store<i32>(at, rateLow(inLanes(rows, lowest), lowest, pieceTop, summary(0)), MOVES_AT);
  }
}

/** A piece with a lane a row. The swizzle gives zeros for the lanes that lie under it. */
@inline function inLanes(rows: u64, lowest: i32): v128 {
  const bytes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return i8x16.swizzle(i64x2.replace_lane(i64x2.splat(0), 0, rows), i8x16.sub(bytes, every(2 * lowest)));
}
