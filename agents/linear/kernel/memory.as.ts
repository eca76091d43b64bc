// deno-fmt-ignore-file
// AssemblyScript. The records that the kernel works on, and where they lie. Deno checks the bounds
// of every address that is not a constant, so nearly everything has a place of its own.
import { PRIVATE_AT, WEIGHTS_AT } from "./layout.ts";

export const MAX_WIDTH = 10;
export const VECTOR = 16;
export const LAST_DROP = 63;

/** In the order of `KERNEL_FEATURES`. */
@unmanaged export class Weights {
  landingHeight: i32;
  erodedCells: i32;
  cleared: i32;
  rowTransitions: i32;
  columnTransitions: i32;
  holes: i32;
  cumulativeWells: i32;
  cumulativeWellsFast: i32;
  holeDepth: i32;
  rowsWithHoles: i32;
  patternDiversity: i32;
  aggregateHeight: i32;
  bumpiness: i32;
}

/** The weights of what is measured column by column, in a 16-bit lane for each pair of columns. */
@unmanaged export class LaneWeights {
  columnTransitions: v128;
  holes: v128;
  cumulativeWells: v128;
  cumulativeWellsFast: v128;
  holeDepth: v128;
  aggregateHeight: v128;
  bumpiness: v128;
}

/** Tables of what the traits of a drop cost, in units of rating. See ceiling.as.ts. */
@unmanaged export class Prices {
  byGap: v128;
  byExposure: v128;
  byNewHoleRows: v128;
  refundByWell: v128;
  refundByRoom: v128;
  /** The most that a drop of no cost can add to a board's rating. */
  allowance: i32;
  /** 2^32 divided by the unit, rounded up: multiplying by it is quicker than dividing. */
  inverseUnit: i64;
  /** The tables hold for stacks up to this high. */
  tallest: i32;
}

/** What was learned about a move and the board that it leaves, in rating it. At most 64 bytes. */
@unmanaged export class Summary {
  /** The rating of the board alone, less the term of `patternDiversity`. */
  rating: i32;
  moveRating: i32;
  cleared: u8;
  /** If so, `lowRows` is set, with a lane a row, and no field after `isLow` but that one. */
  isLow: bool;
  /** The piece's lowest row. */
  lowest: u8;
  /** No row from here up has a filled square. */
  top: u8;
  /** No row from here up has a hole. */
  holeTop: u8;
  lowRows: v128;
  /** A lane a column. The lanes past the last column are a high wall. */
  heights: v128;
  /** A lane a row: its filled squares. */
  counts: v128;
}

/** What follows from the board's width. See `setWidth`. */
@unmanaged export class Columns {
  /** A lane a column: 0 in the board, and more than any height past it. */
  wall: v128;
  /** A lane a column: 1 in the board. */
  ones: v128;
  /** A lane a column: -1 in each that has a neighbour to its right. */
  inner: v128;
  /** A lane a row: the masks of a full row, and of the last column. */
  fullRows: v128;
  rightColumn: v128;
  width: i32;
  fullRow: i32;
}

/** The constants of low_rating.as.ts. */
@unmanaged export class Masks {
  leftColumn: v128;
  everyFourthColumn: v128;
  lowNibbles: v128;
  columnOrder: v128;
}

const LANE_WEIGHTS_AT = PRIVATE_AT;
const PRICES_AT = LANE_WEIGHTS_AT + 128;
const MASKS_AT = PRICES_AT + 128;
const PRESENT_AT = MASKS_AT + 128;
/** By drop: for the piece that is searched, and for the first of a pair. */
const SUMMARIES_AT = PRESENT_AT + 64;
const FIRST_SUMMARIES_AT = SUMMARIES_AT + 64 * 64;
/** The board's height. */
export const HEIGHT_AT = FIRST_SUMMARIES_AT + 64 * 64;
/** The piece being rated, as 16-bit rows that are otherwise empty. */
export const OVERLAY_AT = HEIGHT_AT + 64;
/** By drop, a byte each: its cost, and the row that it rests in. */
export const COSTS_AT = OVERLAY_AT + 64;
export const RESTING_AT = COSTS_AT + 64;
/** By the height of a piece: a table of costs by resting row. */
export const LANDING_COSTS_AT = RESTING_AT + 64;
/** By piece and orientation: see `prepareShapes`. */
export const SHAPES_AT = LANDING_COSTS_AT + 128;
/** By number: a vector with that in every lane. V8 loads one faster than it builds one. */
const SPLATS_AT = SHAPES_AT + 1024;
const COLUMNS_AT = SPLATS_AT + 32 * VECTOR;
/** By number, up to four: a vector with the width less that in every lane. */
const LACKING_AT = COLUMNS_AT + 128;
/** By a bit for each full row: see `prepareLowRating`. */
export const CLEARINGS_AT = LACKING_AT + 128;
/** By row mask, two vectors: see `prepareRating`. */
export const SQUARES_AT = CLEARINGS_AT + 256 * VECTOR;

@inline export function weights(): Weights { return changetype<Weights>(WEIGHTS_AT); }
@inline export function laneWeights(): LaneWeights { return changetype<LaneWeights>(LANE_WEIGHTS_AT); }
@inline export function prices(): Prices { return changetype<Prices>(PRICES_AT); }
@inline export function columns(): Columns { return changetype<Columns>(COLUMNS_AT); }
@inline export function masks(): Masks { return changetype<Masks>(MASKS_AT); }
@inline export function summary(drop: i32): Summary { return changetype<Summary>(SUMMARIES_AT + 64 * drop); }
@inline export function firstSummary(drop: i32): Summary { return changetype<Summary>(FIRST_SUMMARIES_AT + 64 * drop); }
@inline export function present(): Summary { return changetype<Summary>(PRESENT_AT); }
@inline export function boardHeight(): i32 { return load<i32>(HEIGHT_AT); }

/** A number from 0 to 31 in every lane. */
@inline export function every(number: i32): v128 { return v128.load(SPLATS_AT + VECTOR * number); }

/** In every lane: the filled squares of a row that lacks from 1 to 4. */
@inline export function lacking(squares: i32): v128 { return v128.load(LACKING_AT + VECTOR * squares); }

export function prepareConstants(): void {
  for (let n = 0; n < 32; n++) v128.store(SPLATS_AT + VECTOR * n, i8x16.splat(i8(n)));
}

export function setWidth(width: i32): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const fullRow = (1 << width) - 1, rightColumn = 1 << width - 1;
  const inBoard = i8x16.lt_s(lanes, every(width));
  columns().wall = v128.andnot(i8x16.splat(64), inBoard);
  columns().ones = v128.and(every(1), inBoard);
  columns().inner = i8x16.lt_s(lanes, every(width - 1));
  columns().fullRows = i16x8.splat(i16(fullRow));
  columns().rightColumn = i16x8.splat(i16(rightColumn));
  columns().width = width;
  columns().fullRow = fullRow;
  for (let n = 1; n <= 4; n++) v128.store(LACKING_AT + VECTOR * n, every(width - n));
}

/** Each lane takes the value of the one `by` to its right, in a ring. */
@inline export function shifted(lanes: v128, by: i32): v128 {
  if (by == -1) return i8x16.shuffle(lanes, lanes, 15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14);
  if (by == 1) return i8x16.shuffle(lanes, lanes, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
  if (by == 2) return i8x16.shuffle(lanes, lanes, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1);
  if (by == 3) return i8x16.shuffle(lanes, lanes, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2);
  if (by == 4) return i8x16.shuffle(lanes, lanes, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3);
  return lanes;
}
