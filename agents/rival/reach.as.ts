// deno-fmt-ignore-file
// AssemblyScript. Where a piece can rest when gravity does not hurry it. For each orientation and
// column, all rows are one bit mask, and a position is the corner of the piece's bounding box.
import { SHAPE_FIELDS, SHAPE_WIDTH, SHAPES_AT, STATE_AT, WELL_ROWS } from "./layout.ts";

// Masks, by orientation and column.
const FITS_AT = 0;
const REACHED_AT = 256;
const EXPLORED_AT = 512;
/** Reached by a turn, and by a turn's fifth kick. Kept for the T only. */
const TURNED_AT = 768;
const FIFTH_AT = 1024;

const T = 0;
const Z = 2;
const O = 3;
const S = 4;
const I = 6;
const ALL_ROWS: u32 = (1 << 28) - 1;
/** Over a stack no higher than this, every orientation gets to every column. */
const LOW_STACK = 16;

@inline function at(base: usize, turn: i32, x: i32): usize {
  return base + (turn << 6) + (x << 2);
}

@inline function include(address: usize, rows: u32): void {
  store<u32>(address, load<u32>(address) | rows);
}

@inline export function shapeAt(piece: i32, turn: i32): usize {
  return SHAPES_AT + ((piece << 2) + turn) * 4 * SHAPE_FIELDS;
}

/** The orientations that cover different squares. */
@inline export function distinctTurns(piece: i32): i32 {
  return piece == O ? 1 : piece == S || piece == Z || piece == I ? 2 : 4;
}

/** Finds all that the piece can reach on the state's board. */
export function flood(piece: i32, highest: i32): void {
  const turns = piece == O ? 1 : 4;
  memory.fill(0, 0, FIFTH_AT + 256);
  let hidden: u32 = 0;
  for (let turn = 0; turn < turns; turn++) {
    const shape = shapeAt(piece, turn);
    const lastColumn = 10 - load<i32>(shape, 4 * SHAPE_WIDTH);
    for (let x = 0; x <= lastColumn; x++) {
      let blocked: u32 = 0;
      for (let cell = shape; cell < shape + 32; cell += 8) {
        blocked |= load<u32>((x + load<i32>(cell)) << 2, STATE_AT) >> load<i32>(cell, 4);
      }
      const fits = ~blocked & ALL_ROWS;
      const open = highest > LOW_STACK ? 0 : ALL_ROWS & (<u32>-1 << (32 - clz(blocked)));
      store<u32>(at(FITS_AT, turn, x), fits);
      store<u32>(at(REACHED_AT, turn, x), open);
      hidden |= fits ^ open;
    }
  }
  if (highest > LOW_STACK) spawn(piece);
  if (hidden != 0 || piece == T) while (spread(piece, turns)) continue;
}

/** A new piece falls one row at once, if it can. */
function spawn(piece: i32): void {
  const x = piece == O ? 4 : 3;
  const fits = load<u32>(at(FITS_AT, 0, x));
  const entry = fits & (1 << WELL_ROWS);
  store<u32>(at(REACHED_AT, 0, x), (entry >> 1 & fits) != 0 ? entry >> 1 : entry);
}

/** Makes every move from the positions that are new. Answers whether there were any. */
function spread(piece: i32, turns: i32): bool {
  let found = false;
  for (let turn = 0; turn < turns; turn++) {
    for (let x = 0; x < 10; x++) {
      let rows = load<u32>(at(REACHED_AT, turn, x));
      const explored = load<u32>(at(EXPLORED_AT, turn, x));
      if (rows == explored) continue;
      found = true;
      const fits = load<u32>(at(FITS_AT, turn, x));
      while ((rows >> 1 & fits & ~rows) != 0) rows |= rows >> 1 & fits;
      store<u32>(at(REACHED_AT, turn, x), rows);
      store<u32>(at(EXPLORED_AT, turn, x), rows);
      rows &= ~explored;
      if (x > 0) include(at(REACHED_AT, turn, x - 1), rows & load<u32>(at(FITS_AT, turn, x - 1)));
      include(at(REACHED_AT, turn, x + 1), rows & load<u32>(at(FITS_AT, turn, x + 1)));
      if (turns == 1) continue;
      turnFrom(rows, x, (turn + 1) & 3, shapeAt(piece, turn) + 32, piece == T);
      turnFrom(rows, x, (turn + 3) & 3, shapeAt(piece, turn) + 72, piece == T);
    }
  }
  return found;
}

@inline function turnFrom(rows: u32, x: i32, to: i32, kicks: usize, isT: bool): void {
  for (let kick = 0; kick < 5 && rows != 0; kick++) {
    const column = x + load<i32>(kicks + (kick << 3));
    if (<u32>column > 9) continue;
    const up = load<i32>(kicks + (kick << 3), 4);
    // Rows that rotate round the word's ends land above `ALL_ROWS`, where nothing fits.
    const arrived = rotl<u32>(rows, up & 31) & load<u32>(at(FITS_AT, to, column));
    rows &= ~rotr<u32>(arrived, up & 31);
    include(at(REACHED_AT, to, column), arrived);
    if (!isT) continue;
    include(at(TURNED_AT, to, column), arrived);
    if (kick == 4) include(at(FIFTH_AT, to, column), arrived);
  }
}

/** After `flood`: the rows in which the piece rests in this orientation, or its twin, and column. */
@inline export function restingRows(piece: i32, turn: i32, x: i32): u32 {
  const twin = distinctTurns(piece) == 2 ? load<u32>(at(REACHED_AT, turn + 2, x)) : 0;
  return (load<u32>(at(REACHED_AT, turn, x)) | twin) & ~(load<u32>(at(FITS_AT, turn, x)) << 1);
}

@inline function isFilled(x: i32, y: i32): i32 {
  return <u32>x > 9 || y < 0 ? 1 : load<u32>(x << 2, STATE_AT) >> y & 1;
}

/** After `flood`: the best that a lock here can count as: 0, 1 for a mini, or 2 for a T-spin. */
export function spinAt(turn: i32, x: i32, y: i32): i32 {
  if ((load<u32>(at(TURNED_AT, turn, x)) >> y & 1) == 0) return 0;
  const cx = turn == 1 ? x : x + 1;
  const cy = turn == 0 ? y : y + 1;
  // Clockwise from the top left. The T points between corners `turn` and `turn` + 1.
  const corners = isFilled(cx - 1, cy + 1) | isFilled(cx + 1, cy + 1) << 1 |
    isFilled(cx + 1, cy - 1) << 2 | isFilled(cx - 1, cy - 1) << 3;
  if (popcnt(corners) < 3) return 0;
  const facesTwo = ((corners | corners << 4) >> turn & 3) == 3;
  return facesTwo || (load<u32>(at(FIFTH_AT, turn, x)) >> y & 1) == 1 ? 2 : 1;
}
