import { rowsCompletedBy } from "../board.ts";
import type { Reachable, Tap } from "../game.ts";
import { cellsOf, isAboveWell, type Piece } from "../piece.ts";
import type { Spin } from "../placement.ts";
import { COLUMN_MARGIN } from "../rotation.ts";
import { spinAfterTurn } from "../standard/spin.ts";
import * as grid from "./grid.ts";
import type { Query } from "./query.ts";
import * as tables from "./tables.ts";

const { rowOf, shiftColumns, turnOfPlace, unshiftColumns } = grid;
const { spinless } = tables;

/** The piece in one column of a place. */
export function pieceAt(
  query: Query,
  { shapes }: grid.GridPiece,
  place: number,
  column: number,
): Piece {
  return {
    shape: shapes[turnOfPlace(place)],
    x: column - COLUMN_MARGIN,
    y: rowOf(query.board, place),
  };
}

/** What a lock would count as where a turn with this kick has put the piece. */
export function spinAt(
  query: Query,
  piece: grid.GridPiece,
  place: number,
  column: number,
  kick: number,
): Spin {
  if (spinless[place] >> column & 1) return "none";
  const spin = spinAfterTurn(query.board, pieceAt(query, piece, place, column), kick);
  if (spin === "none") spinless[place] |= 1 << column;
  return spin;
}

/**
 * Marks these columns in a table of landings, and gives those that are new. Two landings with the
 * same squares and spin count as one.
 */
export function markLanded(
  landed: Int16Array,
  { toTwin }: grid.GridPiece,
  place: number,
  columns: number,
  spin: Spin,
): number {
  const twin = toTwin[turnOfPlace(place)];
  const at = place + twin.step + (spin === "none" ? 0 : spin === "mini" ? 1 : 2);
  const added = shiftColumns(columns, twin.dx) & ~landed[at];
  landed[at] |= added;
  return unshiftColumns(added, twin.dx);
}

/** The columns of a place whose squares a table of landings has, as no spin. */
export function markedColumns(
  landed: Int16Array,
  { toTwin }: grid.GridPiece,
  place: number,
): number {
  const twin = toTwin[turnOfPlace(place)];
  return unshiftColumns(landed[place + twin.step], twin.dx);
}

/** The placement of a piece that locks here. */
export function placementAt(
  { board, useHold, lockOut, spin: spinNow }: Query,
  piece: Piece,
  spin: Spin,
  route: Tap | undefined,
): Reachable {
  const cells = cellsOf(piece);
  const cleared = lockOut && isAboveWell(cells) ? 0 : rowsCompletedBy(board, piece);
  // Written out, because spreading is slow.
  if (spinNow === undefined) {
    return useHold === undefined ? { cells, cleared, route } : { cells, cleared, route, useHold };
  }
  return useHold === undefined
    ? { cells, cleared, route, spin }
    : { cells, cleared, route, useHold, spin };
}
