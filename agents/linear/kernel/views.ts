import { type Board, fullRowOf } from "../../../engine/board.ts";
import type { Piece } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import type { Afterstate } from "../../features/afterstate.ts";
import type { FeatureName } from "../../features/features.ts";
import { memory, takeBoard } from "./kernel.wasm";
import * as at from "./layout.ts";

/** The features that the kernel measures, in the order of its weights and of its table. */
export const KERNEL_FEATURES: readonly FeatureName[] = [
  "landingHeight",
  "erodedCells",
  "cleared",
  "rowTransitions",
  "columnTransitions",
  "holes",
  "cumulativeWells",
  "cumulativeWellsFast",
  "holeDepth",
  "rowsWithHoles",
  "patternDiversity",
  "aggregateHeight",
  "bumpiness",
];

const { buffer } = memory;
const { MAX_ROWS, MAX_TABLE_ROWS } = at;
export const MOVE_WORDS = at.MOVE_BYTES / 4;

/** The parts of the kernel's memory that TypeScript writes and reads. */
export const kernel = {
  weights: new Int32Array(buffer, at.WEIGHTS_AT, KERNEL_FEATURES.length),
  clears: new Int32Array(buffer, at.TALLY_AT + 4, 4),
  rows: new Uint16Array(buffer, at.ROWS_AT, MAX_TABLE_ROWS),
  pieces: new Uint8Array(buffer, at.PIECES_AT, at.MAX_PIECES + 1),
  moves: new Int32Array(buffer, at.MOVES_AT, at.MAX_MOVES * MOVE_WORDS),
  table: new Float32Array(buffer, at.TABLE_AT, at.TABLE_ROWS * KERNEL_FEATURES.length),
  records: new Uint8Array(buffer, at.TABLE_AT, at.TABLE_ROWS * at.RECORD_BYTES),
  legal: new Uint8Array(buffer, at.LEGAL_AT, at.TABLE_ROWS),
};

/**
 * Copies a board into the kernel. False if it is too tall or has a full row.
 * @param room The rows that the stack may fill.
 */
export function loadBoard(
  { rows, width, height }: Board | Afterstate,
  top: number,
  room: number = height,
): boolean {
  const fullRow = fullRowOf(width), into = kernel.rows;
  if (top > room || height > MAX_ROWS) return false;
  let row = 0;
  for (; row < top; row++) {
    if (rows[row] === fullRow) return false;
    into[row] = rows[row];
  }
  for (; row < MAX_TABLE_ROWS; row++) into[row] = 0;
  takeBoard(top, width, height);
  return true;
}

/** Copies placements into the kernel. False if they are too many, or one sticks out of the `room`. */
export function loadMoves(
  placements: readonly Placement[],
  height: number,
  room: number = height,
): boolean {
  if (placements.length > at.MAX_MOVES) return false;
  const { moves } = kernel;
  for (let i = 0, word = 0; i < placements.length; i++) {
    const { cells } = placements[i];
    const top = cells[0][1], bottom = cells[cells.length - 1][1];
    if (height - top > room) return false;
    let lower = 0, upper = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      const bit = 16 * (bottom - cells[cell][1]) + cells[cell][0];
      // A branch on which word has the bit could not be predicted. Shifts count modulo 32.
      lower |= (~bit >> 5 & 1) << bit;
      upper |= bit >> 5 << bit;
    }
    moves[word++] = lower;
    moves[word++] = upper;
    moves[word++] = height - 1 - bottom;
    moves[word++] = height - top;
  }
  return true;
}

/** As `loadMoves`, for pieces. */
export function loadPieces(pieces: readonly Piece[], height: number): boolean {
  if (pieces.length > at.MAX_MOVES) return false;
  const { moves } = kernel;
  for (let i = 0, word = 0; i < pieces.length; i++) {
    const { shape: { rows, left, top, bottom }, x, y } = pieces[i];
    if (y + top < 0) return false;
    const last = rows.length - 1;
    moves[word++] = (rows[last] | (last > 0 ? rows[last - 1] << 16 : 0)) << x + left;
    moves[word++] = last > 1 ? (rows[last - 2] | (last > 2 ? rows[0] << 16 : 0)) << x + left : 0;
    moves[word++] = height - 1 - y - bottom;
    moves[word++] = height - y - top;
  }
  return true;
}
