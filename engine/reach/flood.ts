import type { Piece } from "../piece.ts";
import type { Spin } from "../placement.ts";
import { COLUMN_MARGIN } from "../rotation.ts";
import * as grid from "./grid.ts";
import { markLanded, pieceAt, spinAt } from "./landings.ts";
import { canSpin, lastOpenRow, type Query } from "./query.ts";
import * as tables from "./tables.ts";

const { lowestBit, placeOf, shiftColumns, turnOfPlace, unshiftColumns } = grid;
const { fit, flooded, floodLanded, ROW, TURN, turned } = tables;

/** How many placements the piece would have if time did not matter. No search finds more. */
export function mostPlacements(query: Query, piece: grid.GridPiece): number {
  return new Flood(query, piece, canSpin(query)).run();
}

/** Where the piece could lock if time did not matter: one position for each set of squares. */
export function restingPieces(query: Query): Piece[] {
  const piece = grid.gridPieceOf(query.rotation, query.piece.shape.kind);
  grid.prepare(query.board, piece.shapes);
  const resting: Piece[] = [];
  new Flood(query, piece, false, resting).run();
  return resting;
}

/** Spreads over every position that shifts, falls and turns lead to. */
class Flood {
  /** The place after the board's last. */
  readonly #end: number;
  /** The first place with a position that is yet to be turned from. */
  #first: number;
  #landed = 0;

  /** @param resting If given, it takes in each new landing. */
  constructor(
    private readonly query: Query,
    private readonly piece: grid.GridPiece,
    private readonly tellsSpins: boolean,
    private readonly resting?: Piece[],
  ) {
    this.#first = this.#end = placeOf(query.board, 0, query.board.height);
  }

  run(): number {
    const { board, piece: { shape, x, y }, spin = "none" } = this.query;
    const open = lastOpenRow(board, this.piece);
    if (y > open) {
      const [place, column] = [placeOf(board, shape.turn, y), 1 << x + COLUMN_MARGIN];
      this.#land(place, column & ~fit[place + ROW], this.tellsSpins ? spin : "none");
      this.#spread(place, column);
    } else {
      const top = placeOf(board, 0, open);
      for (let place = top; place < top + ROW; place += TURN) this.#spread(place, fit[place]);
      if (!this.tellsSpins && this.#isEverywhereFrom(top)) return this.#landed;
    }
    this.#turnEverywhere();
    return this.#landed;
  }

  /** Takes in these positions, and all that shifts and falls lead to from them. */
  #spread(place: number, columns: number): void {
    if ((columns & ~flooded[place]) === 0) return;
    if (place < this.#first) this.#first = place;
    // Coming to rest by a shift or a fall is no spin.
    for (let fallen = 0; columns !== 0; place += ROW) {
      let shifted = 0;
      for (let more = columns; more !== 0; columns |= more) {
        shifted = (columns << 1 | columns >> 1) & fit[place];
        more = shifted & ~columns;
      }
      flooded[place] |= columns;
      const resting = (shifted | fallen) & ~fit[place + ROW];
      if (resting !== 0) this.#land(place, resting, "none");
      columns = fallen = columns & fit[place + ROW];
    }
  }

  #land(place: number, columns: number, spin: Spin): void {
    const added = markLanded(floodLanded, this.piece, place, columns, spin);
    for (let rest = added; rest !== 0; rest &= rest - 1) {
      this.#landed++;
      this.resting?.push(pieceAt(this.query, this.piece, place, lowestBit(rest)));
    }
  }

  /** If so, as over most stacks, no turn can lead anywhere new. */
  #isEverywhereFrom(top: number): boolean {
    for (let place = top; place < this.#end; place += TURN) {
      if (flooded[place] !== fit[place]) return false;
    }
    return true;
  }

  #turnEverywhere(): void {
    const { clockwise, counterClockwise } = this.piece;
    while (this.#first < this.#end) {
      const place = this.#first;
      this.#first += TURN;
      const columns = flooded[place] & ~turned[place];
      if (columns === 0) continue;
      turned[place] |= columns;
      this.#turn(place, columns, clockwise[turnOfPlace(place)]);
      this.#turn(place, columns, counterClockwise[turnOfPlace(place)]);
    }
  }

  #turn(from: number, columns: number, kicks: readonly grid.GridKick[]): void {
    for (let i = 0, untried = columns; i < kicks.length && untried !== 0; i++) {
      const kick = kicks[i];
      const place = from + kick.step;
      const arrived = shiftColumns(untried & kick.columns, kick.dx) & fit[place];
      if (arrived === 0) continue;
      untried &= ~unshiftColumns(arrived, kick.dx);
      this.#spread(place, arrived);
      for (let rest = arrived & ~fit[place + ROW]; rest !== 0; rest &= rest - 1) {
        const spin = this.tellsSpins
          ? spinAt(this.query, this.piece, place, lowestBit(rest), kick.index)
          : "none";
        this.#land(place, rest & -rest, spin);
      }
    }
  }
}
