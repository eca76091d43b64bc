import { type Board, rowsCompletedBy, WIDTH } from "../board.ts";
import {
  cellsOf,
  drawnCells,
  indexOfKind,
  PIECE_KINDS,
  type PieceKind,
  type Shape,
  shapeTable,
} from "../piece.ts";
import type { Placement } from "../placement.ts";

/** In the order that the papers' simulator tries them, which settles ties. */
const ORIENTATIONS: Record<PieceKind, readonly string[]> = {
  T: ["#./##/#.", ".#./###", ".#/##/.#", "###/.#."],
  J: ["#../###", ".#/.#/##", "###/..#", "##/#./#."],
  Z: [".#/##/#.", "##./.##"],
  O: ["##/##"],
  S: ["#./##/.#", ".##/##."],
  L: ["###/#..", "#./#./##", "..#/###", "##/.#/.#"],
  I: ["#/#/#/#", "####"],
};

const SHAPES = shapeTable((kind) => ORIENTATIONS[kind].map((drawing) => drawnCells(drawing)));

/** Every piece can lie in this many rows. */
const FLAT_ROWS = 2;
/** No piece needs more, however it is turned. */
const UPRIGHT_ROWS = 4;

/** An orientation over a column, from where the piece comes straight down. */
export interface Drop {
  readonly shape: Shape;
  /** The column of the piece's left edge. */
  readonly x: number;
  /** The piece's rows as bit masks of the board, lowest first. */
  readonly rows: readonly number[];
  /** For each of its columns, how far its lowest square there is above its lowest row. */
  readonly underside: readonly number[];
  /** For each of its columns, how many of its rows lie up to its highest square there. */
  readonly tops: readonly number[];
}

/** Every drop of each piece on the usual board, by the piece's number: each orientation in turn, left to right. */
export const DROPS: readonly (readonly Drop[])[] = PIECE_KINDS.map((kind) =>
  SHAPES[kind].flatMap(dropsOf)
);

/** For each width, those of the `DROPS` that fit between the walls. */
export const DROPS_BY_WIDTH: readonly (typeof DROPS)[] = Array.from(
  { length: WIDTH + 1 },
  (_, width) => DROPS.map((drops) => drops.filter(({ shape, x }) => x + shape.right < width)),
);

function dropsOf(shape: Shape): Drop[] {
  const upward = shape.rows.toReversed();
  const underside = Array.from(
    { length: shape.right + 1 },
    (_, column) => upward.findIndex((row) => (row >> column & 1) === 1),
  );
  const tops = underside.map((_, column) =>
    upward.findLastIndex((row) => (row >> column & 1) === 1) + 1
  );
  return Array.from(
    { length: WIDTH - shape.right },
    (_, x) => ({ shape, x, rows: upward.map((row) => row << x), underside, tops }),
  );
}

/** Half a row's columns are counted in one number, with this many bits for each. */
const HALF = WIDTH / 2;
const LANE_BITS = 6;
const MOST_IN_LANE = 2 ** LANE_BITS - 1;
/** For half a row's mask, a 1 in the lane of each of its columns. */
const IN_LANES = Int32Array.from({ length: 2 ** HALF }, (_, mask) => {
  let lanes = 0;
  for (let x = 0; x < HALF; x++) lanes |= (mask >> x & 1) << LANE_BITS * x;
  return lanes;
});

/**
 * Writes the height of each column into `heights`, from the lowest `top` rows. It always writes
 * ten: past the wall of a narrower board they are 0.
 */
export function measureColumns(rows: ArrayLike<number>, top: number, heights: number[]): number[] {
  // A column's height is the number of rows that it covers. Counting those needs no branch.
  let left = 0, right = 0;
  for (let row = top - 1, covered = 0; row >= 0; row--) {
    covered |= rows[row];
    if (row >= MOST_IN_LANE) continue;
    left += IN_LANES[covered & (1 << HALF) - 1];
    right += IN_LANES[covered >> HALF];
  }
  for (let x = 0; x < HALF; x++, left >>= LANE_BITS) heights[x] = left & MOST_IN_LANE;
  for (let x = HALF; x < WIDTH; x++, right >>= LANE_BITS) heights[x] = right & MOST_IN_LANE;
  // A lane cannot count the rows of a very tall stack.
  for (let row = MOST_IN_LANE; row < top; row++) {
    for (let x = 0; x < WIDTH; x++) if (rows[row] >> x & 1) heights[x] = row + 1;
  }
  return heights;
}

/** The row, counted from the floor, in which the piece's lowest squares come to rest. */
export function restingRow(heights: readonly number[], { x, underside }: Drop): number {
  let row = 0;
  for (let i = 0; i < underside.length; i++) row = Math.max(row, heights[x + i] - underside[i]);
  return row;
}

/** Whether a drop that rests in this row loses, which it does even if it would fill a row. */
export function sticksOut(drop: Drop, row: number, height: number): boolean {
  return row + drop.rows.length > height;
}

/** The piece's drops that do not lose. */
export function dropPlacements(board: Board, kind: PieceKind): Placement[] {
  const heights = measureColumns(board.rows, board.rows.length, []);
  const placements: Placement[] = [];
  for (const drop of DROPS_BY_WIDTH[board.width][indexOfKind(kind)]) {
    const placement = placementOfDrop(board, drop, heights);
    if (placement !== undefined) placements.push(placement);
  }
  return placements;
}

const scratchHeights: number[] = [];

/** The drop behind `dropPlacements(board, kind)[index]`, if there is one. */
export function dropAt(board: Board, kind: PieceKind, index: number): Drop | undefined {
  const drops = DROPS_BY_WIDTH[board.width][indexOfKind(kind)];
  if (board.rows.length + UPRIGHT_ROWS <= board.height) return drops[index];
  const heights = measureColumns(board.rows, board.rows.length, scratchHeights);
  return drops.filter((drop) => !sticksOut(drop, restingRow(heights, drop), board.height))[index];
}

/** Where a drop lands, unless it loses or lies past the wall. */
export function placementOfDrop(
  board: Board,
  drop: Drop,
  heights: readonly number[] = measureColumns(board.rows, board.rows.length, scratchHeights),
): Placement | undefined {
  if (drop.x + drop.shape.right >= board.width) return undefined;
  const row = restingRow(heights, drop);
  if (sticksOut(drop, row, board.height)) return undefined;
  const piece = { shape: drop.shape, x: drop.x, y: board.height - row - drop.rows.length };
  return { cells: cellsOf(piece), cleared: rowsCompletedBy(board, piece) };
}

/** Whether any of the piece's drops does not lose. Far quicker than listing them. */
export function canDrop({ rows, width, height }: Board, kind: PieceKind): boolean {
  if (rows.length + FLAT_ROWS <= height) return true;
  const heights = measureColumns(rows, rows.length, scratchHeights);
  for (const drop of DROPS_BY_WIDTH[width][indexOfKind(kind)]) {
    if (!sticksOut(drop, restingRow(heights, drop), height)) return true;
  }
  return false;
}
