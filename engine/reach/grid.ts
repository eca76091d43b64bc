import { type Board, FULL_ROW } from "../board.ts";
import { indexOfKind, PIECE_KINDS, type PieceKind, type Shape } from "../piece.ts";
import { COLUMN_MARGIN, type RotationSystem, type Turning } from "../rotation.ts";
import * as tables from "./tables.ts";

const { byPlace, fit, ROW, TURN } = tables;

/** A shape's cells lie at most this far left of or above its position. */
const REACH = 2;
/** Empty rows over and under the board, in which kicks find no room. */
const BORDER = 4;

/** V8 fills bytes many times faster than wider numbers. */
const bytesByPlace = new Uint8Array(byPlace.buffer);

/** The end of what the last search may have written. */
let used = 0;

export function placeOf({ hiddenRows }: Board, turn: number, y: number): number {
  return (y + hiddenRows + BORDER) * ROW + turn * TURN;
}

export function turnOfPlace(place: number): number {
  return (place & ROW - 1) / TURN | 0;
}

export function rowOf({ hiddenRows }: Board, place: number): number {
  return (place / ROW | 0) - hiddenRows - BORDER;
}

/** By row from the floor up: the free columns, far enough left for any square's offset. */
const free = new Int32Array(byPlace.length / ROW);
const ALL_FREE = FULL_ROW << COLUMN_MARGIN + REACH;

/** Empties every table, and works out `fit` for a piece with these orientations. */
export function prepare(board: Board, shapes: readonly Shape[]): void {
  const { rows, height, hiddenRows } = board;
  bytesByPlace.fill(0, 0, used * byPlace.BYTES_PER_ELEMENT);
  used = placeOf(board, 0, height + BORDER);
  const top = rows.length;
  for (let row = 0; row < top + BORDER; row++) {
    free[row] = row < top ? ~rows[row] << COLUMN_MARGIN + REACH & ALL_FREE : ALL_FREE;
  }
  for (let turn = 0; turn < shapes.length; turn++) {
    const { cells: { 0: a, 1: b, 2: c, 3: d }, top: shapeTop, bottom } = shapes[turn];
    const ax = a[0] + REACH, bx = b[0] + REACH, cx = c[0] + REACH, dx = d[0] + REACH;
    const aUp = bottom - a[1], bUp = bottom - b[1], cUp = bottom - c[1];
    const highest = placeOf(board, turn, -hiddenRows - shapeTop);
    let place = placeOf(board, turn, height - 1 - bottom), columns = 0;
    for (let row = 0; place >= highest; row++, place -= ROW) {
      // Over the stack, one row is like the next.
      if (row <= top) {
        columns = free[row + aUp] >> ax & free[row + bUp] >> bx & free[row + cUp] >> cx &
          free[row] >> dx;
      }
      fit[place] = columns;
    }
  }
}

/** A kick as a move on the grid. */
export interface GridKick {
  /** Its number among the kicks of its turn. */
  readonly index: number;
  readonly dx: number;
  /** What it adds to the place. */
  readonly step: number;
  /** The columns from which it is tried. */
  readonly columns: number;
}

/** How one piece moves on the grid. Each list is by orientation. */
export interface GridPiece {
  readonly shapes: readonly Shape[];
  readonly clockwise: readonly (readonly GridKick[])[];
  readonly counterClockwise: readonly (readonly GridKick[])[];
  /** The move to the first orientation with the same outline, over the same squares. */
  readonly toTwin: readonly { readonly dx: number; readonly step: number }[];
  readonly turnDepth: number;
}

const gridPieces = new WeakMap<RotationSystem, GridPiece[]>();

export function gridPieceOf(rotation: RotationSystem, kind: PieceKind): GridPiece {
  let pieces = gridPieces.get(rotation);
  if (pieces === undefined) {
    gridPieces.set(rotation, pieces = PIECE_KINDS.map((kind) => buildGridPiece(rotation, kind)));
  }
  return pieces[indexOfKind(kind)];
}

function buildGridPiece(rotation: RotationSystem, kind: PieceKind): GridPiece {
  const kicksOf = ({ shape, kicks }: Turning, from: number): GridKick[] =>
    kicks.map(({ dx, dy, columns }, index) => {
      return { index, dx: dx | 0, step: dy * ROW + (shape.turn - from) * TURN | 0, columns };
    }).filter(({ dx }) => Math.abs(dx) < TURN);
  const shapes = rotation.shapes[kind];
  return {
    shapes,
    clockwise: shapes.map(({ id, turn }) => kicksOf(rotation.clockwise[id], turn)),
    counterClockwise: shapes.map(({ id, turn }) => kicksOf(rotation.counterClockwise[id], turn)),
    toTwin: rotation.twins[kind].map((twin, turn) => ({
      dx: shapes[turn].left - twin.left | 0,
      step: (shapes[turn].top - twin.top) * ROW + (twin.turn - turn) * TURN | 0,
    })),
    turnDepth: rotation.turnDepth[kind],
  };
}

/** The mask with every column moved `dx` to the right, which may be from -15 to 15. */
export function shiftColumns(columns: number, dx: number): number {
  return columns << 16 >> 16 - dx;
}

/** Undoes `shiftColumns`. Giving that `-dx` would be slow, since -0 is no integer to V8. */
export function unshiftColumns(columns: number, dx: number): number {
  return columns << 16 >> 16 + dx;
}

/** The index of the lowest bit that is set. */
export function lowestBit(columns: number): number {
  return 31 - Math.clz32(columns & -columns);
}
