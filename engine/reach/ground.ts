import type { Reachable } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Spin } from "../placement.ts";
import { COLUMN_MARGIN } from "../rotation.ts";
import { mostPlacements } from "./flood.ts";
import * as grid from "./grid.ts";
import * as landings from "./landings.ts";
import { canSpin, type Query } from "./query.ts";
import * as tables from "./tables.ts";
import { type Trail, Trails } from "./trails.ts";

const { explored, landed, springboards, wanted } = tables;
const { markedColumns, markLanded, pieceAt, placementAt, spinAt } = landings;
const trails = new Trails();

/** A resting position that a flight starts from, and how the piece came to rest there. */
export interface Start {
  readonly place: number;
  readonly column: number;
  readonly trail: Trail;
  /** The frame of its flight in which it came to rest. */
  readonly frame: number;
}

/** What the flights of one search land on. */
export class Ground {
  /** Of several routes to the same cells and spin, the first stays. */
  readonly found: Reachable[] = [];
  /** Those of the next flight. */
  starts: Start[] = [];
  readonly piece: grid.GridPiece;
  readonly canSpin: boolean;
  readonly trails = trails;
  /** How many more placements there may be. Negative where that is not worked out. */
  #unfound: number;

  readonly #wantsAll: boolean;

  /** @param targets If given, only placements on their squares are found, and one is enough. */
  constructor(readonly query: Query, targets?: readonly Piece[]) {
    this.piece = grid.gridPieceOf(query.rotation, query.piece.shape.kind);
    this.canSpin = canSpin(query);
    grid.prepare(query.board, this.piece.shapes);
    trails.begin(query);
    this.#wantsAll = targets === undefined;
    const isBounded = this.#wantsAll && query.lockDelay !== null;
    this.#unfound = isBounded ? mostPlacements(query, this.piece) : -1;
    for (const { shape, x, y } of targets ?? []) {
      const place = grid.placeOf(query.board, shape.turn, y);
      markLanded(wanted, this.piece, place, 1 << x + COLUMN_MARGIN, "none");
    }
  }

  /** Whether there is nothing left to find. */
  get isComplete(): boolean {
    return this.#wantsAll ? this.#unfound === 0 : this.found.length > 0;
  }

  /** What a lock would count as where a turn with this kick has put the piece. */
  spinAt(place: number, column: number, kick: number): Spin {
    return this.canSpin ? spinAt(this.query, this.piece, place, column, kick) : "none";
  }

  /** Those of these columns in which a landing matters: it is wanted, or may lead on. */
  ofInterest(place: number, columns: number): number {
    if (this.#wantsAll || this.query.lockDelay !== null) return columns;
    return columns & markedColumns(wanted, this.piece, place);
  }

  /** The piece can come to rest here, in this frame of its flight. */
  land(place: number, column: number, spin: Spin, trail: Trail, frame: number): void {
    const { query, piece } = this;
    const bit = 1 << column;
    const isWanted = this.#wantsAll || (markedColumns(wanted, piece, place) & bit) !== 0;
    if (isWanted && markLanded(landed, piece, place, bit, spin) !== 0) {
      this.#unfound--;
      const at = pieceAt(query, piece, place, column);
      const placement = placementAt(query, at, spin, trails.routeOf(trail));
      const { doubt } = query;
      const isSure = doubt === undefined || trails.moves(trail) < doubt.moves;
      if (isSure || doubt.holds(placement)) this.found.push(placement);
    }
    if (query.lockDelay === null || this.isComplete) return;
    // With a gap no longer than the delay, there is always time for another press.
    if (query.tapGap > query.lockDelay && this.waitAt(trail, frame) > query.lockDelay) return;

    if (spin === "none") explored[place] |= bit;
    if ((springboards[place] & bit) !== 0) return;
    springboards[place] |= bit;
    this.starts.push({ place, column, trail, frame });
  }

  /** The frames from coming to rest, in this frame of a flight, to the next press. */
  waitAt(trail: Trail, frame: number): number {
    const sincePress = trails.epoch(trail) + frame - trails.pressFrame(trail);
    return Math.max(1, this.query.tapGap - sincePress);
  }
}
