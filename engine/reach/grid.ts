import { type Board, FULL_ROW } from "../board.ts";
import { byKind, type PieceKind, type Shape } from "../piece.ts";
import { COLUMN_MARGIN, type RotationSystem, type Turning } from "../rotation.ts";
import * as tables from "./tables.ts";

const { byPlace, fit, ROW, TURN } = tables;

/** A shape's cells lie at most this far left of or above its position. */
const REACH = 2;
/** Empty rows over and under the board, in which kicks find no room. */
const BORDER = 4;

/** The end of what the last search may have written. */
let used = 0;

export function placeOf({ hiddenRows }: Board, turn: number, y: number): number {
  return (y + hiddenRows + BORDER) * ROW + turn * TURN;
}

export function turnOf(place: number): number {
  return (place & ROW - 1) / TURN | 0;
}

export function rowOf({ hiddenRows }: Board, place: number): number {
  return (place / ROW | 0) - hiddenRows - BORDER;
}

/** Empties every table, and works out `fit` for a piece with these orientations. */
export function prepare(board: Board, shapes: readonly Shape[]): void {
  byPlace.fill(0, 0, used);
  used = placeOf(board, 0, board.height + BORDER);
  const stackTop = board.height - board.rows.length;
  for (let turn = 0; turn < shapes.length; turn++) {
    const shape = shapes[turn];
    let y = -board.hiddenRows - shape.top;
    let place = placeOf(board, turn, y);
    // Over the stack, one row is like the next.
    const open = fitInRow(board, shape, y);
    for (; y + shape.bottom < stackTop; y++, place += ROW) fit[place] = open;
    for (; y + shape.bottom < board.height; y++, place += ROW) {
      fit[place] = fitInRow(board, shape, y);
    }
  }
}

function fitInRow({ rows, height }: Board, { cells }: Shape, y: number): number {
  let columns = -1;
  for (let i = 0; i < cells.length; i++) {
    const row = height - 1 - y - cells[i][1];
    const free = row < rows.length ? ~rows[row] & FULL_ROW : FULL_ROW;
    columns &= free << COLUMN_MARGIN + REACH >> cells[i][0] + REACH;
  }
  return columns;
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

const gridPieces = new WeakMap<RotationSystem, Record<PieceKind, GridPiece>>();

export function gridPieceOf(rotation: RotationSystem, kind: PieceKind): GridPiece {
  let pieces = gridPieces.get(rotation);
  if (pieces === undefined) {
    gridPieces.set(rotation, pieces = byKind((kind) => buildGridPiece(rotation, kind)));
  }
  return pieces[kind];
}

function buildGridPiece(rotation: RotationSystem, kind: PieceKind): GridPiece {
  const kicksOf = ({ shape, kicks }: Turning, from: number): GridKick[] =>
    kicks.map(({ dx, dy, columns }, index) => {
      return { index, dx: dx | 0, step: dy * ROW + (shape.turn - from) * TURN | 0, columns };
    }).filter(({ dx }) => Math.abs(dx) < TURN);
  const shapes = rotation.shapes[kind];
  return {
    shapes,
    clockwise: rotation.clockwise[kind].map(kicksOf),
    counterClockwise: rotation.counterClockwise[kind].map(kicksOf),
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

/** The index of the lowest bit that is set. */
export function lowestBit(columns: number): number {
  return 31 - Math.clz32(columns & -columns);
}
