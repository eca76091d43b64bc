import type { Reachable } from "../game.ts";
import type { Spin } from "../placement.ts";
import { mostPlacements } from "./flood.ts";
import * as grid from "./grid.ts";
import { LandingSet, pieceAt, placementAt, spinAt } from "./landings.ts";
import { canSpin, type Query } from "./query.ts";
import { type Trail, Trails } from "./trails.ts";

/** Resting positions from which nothing new can come, unless by a spin. */
export const explored = grid.newTable();
/** Resting positions that a flight has started from, or will. */
const springboards = grid.newTable();
const landings = new LandingSet();
export const trails = new Trails();

/** A resting position that a flight starts from, and how the piece came to rest there. */
export interface Start {
  readonly place: number;
  readonly column: number;
  readonly trail: Trail;
}

/** What the flights of one search land on. */
export class Ground {
  /** Of several routes to the same cells and spin, the first stays. */
  readonly found: Reachable[] = [];
  /** Those of the next flight. */
  starts: Start[] = [];
  readonly piece: grid.GridPiece;
  readonly canSpin: boolean;
  readonly #most: number;

  constructor(readonly query: Query) {
    this.piece = grid.gridPieceOf(query.rotation, query.piece.shape.kind);
    this.canSpin = canSpin(query);
    grid.prepare(query.board, this.piece.shapes);
    trails.begin(query);
    this.#most = query.lockDelay === null ? -1 : mostPlacements(query, this.piece);
  }

  /** Whether there is nothing left to find. */
  get isComplete(): boolean {
    return this.#most >= 0 && this.found.length >= this.#most;
  }

  /** What a lock would count as where a turn with this kick has put the piece. */
  spinAt(place: number, column: number, kick: number): Spin {
    return this.canSpin ? spinAt(this.query, this.piece, place, column, kick) : "none";
  }

  /** The piece can come to rest here, in this frame of its flight. */
  land(place: number, column: number, spin: Spin, trail: Trail, frame: number): void {
    const { query, piece } = this;
    const bit = 1 << column;
    if (landings.add(piece, place, bit, spin) > 0) {
      const at = pieceAt(query, piece, place, column);
      this.found.push(placementAt(query, at, spin, trails.routeOf(trail)));
    }
    if (query.lockDelay === null) return;
    const restFrame = trails.epoch(trail) + frame;
    const pressFrame = Math.max(restFrame + 1, trails.pressFrame(trail) + query.tapGap);
    if (pressFrame > restFrame + query.lockDelay) return;

    if (spin === "none") explored[place] |= bit;
    if ((springboards[place] & bit) !== 0) return;
    springboards[place] |= bit;
    this.starts.push({ place, column, trail: trails.withEpoch(trail, pressFrame - 1) });
  }
}
