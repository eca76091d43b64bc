import { rowsCompletedBy } from "../board.ts";
import type { Reachable, Tap } from "../game.ts";
import { cellsOf, isAboveWell, type Piece } from "../piece.ts";
import type { Spin } from "../placement.ts";
import { COLUMN_MARGIN } from "../rotation.ts";
import { spinAfterTurn } from "../standard/spin.ts";
import * as grid from "./grid.ts";
import type { Query } from "./query.ts";

// V8 looks an import up at every use but inlines a local constant.
const { newTable, rowOf, shiftColumns, turnOf } = grid;

/** Positions that are known to be no spin, however the piece turns into them. */
export const spinless = newTable();

/** The piece in one column of a place. */
export function pieceAt(
  query: Query,
  { shapes }: grid.GridPiece,
  place: number,
  column: number,
): Piece {
  return { shape: shapes[turnOf(place)], x: column - COLUMN_MARGIN, y: rowOf(query.board, place) };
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

/** Places where a piece locks. Two with the same squares and spin count as one. */
export class LandingSet {
  readonly #plain = newTable();
  readonly #mini = newTable();
  readonly #full = newTable();

  /** Takes in a mask of columns, and gives how many were new. */
  add({ toTwin }: grid.GridPiece, place: number, columns: number, spin: Spin): number {
    const table = spin === "none" ? this.#plain : spin === "mini" ? this.#mini : this.#full;
    const { dx, step } = toTwin[turnOf(place)];
    const added = shiftColumns(columns, dx) & ~table[place + step];
    table[place + step] |= added;
    let count = 0;
    for (let rest = added; rest !== 0; rest &= rest - 1) count++;
    return count;
  }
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
