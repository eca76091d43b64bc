import type { Board } from "../../engine/board.ts";
import type { Piece } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import * as research from "../../engine/research/drops.ts";
import type { DropsPlayed } from "../../engine/turn_game.ts";
import { Afterstate } from "../features/afterstate.ts";
import { playDrops } from "../bulk.ts";
import type { Evaluator } from "./evaluator.ts";

// V8 looks an import up at every use but inlines a local constant.
const { DROPS_BY_WIDTH, restingRow, sticksOut } = research;
type Drop = research.Drop;

/** Drops each piece where it rates highest. The plain and the SIMD version make the same moves. */
export interface Dropper {
  /** The highest rating among a piece's drops, or -Infinity if they all lose. */
  best(before: Afterstate, piece: number): number;
  /** The evaluator's rating of each placement, if this dropper has a quicker way to them. */
  rateAll?(board: Board, placements: readonly Placement[]): number[] | undefined;
  /** The same for pieces that lock in the visible rows. */
  ratePieces?(board: Board, pieces: readonly Piece[]): number[] | undefined;
  /** Plays until the pieces run out, one has no place, or `lines` more are cleared. */
  play(board: Board, pieces: Uint8Array, lines: number): DropsPlayed;
  /**
   * As `play`, but with the moves of a `Lookahead` that sees one piece ahead, so the last piece is
   * only looked at. Undefined for a board that this dropper cannot hold.
   */
  playPairs?(board: Board, pieces: Uint8Array, lines: number): DropsPlayed | undefined;
}

/** The definition of how a linear agent plays games without frames. */
export class PlainDropper implements Dropper {
  readonly #trial = new Afterstate();
  /** The drop that `best` found. */
  protected choice: Drop | undefined;

  constructor(protected readonly evaluator: Evaluator) {}

  best(before: Afterstate, piece: number): number {
    const { heights, width, height } = before;
    const drops = DROPS_BY_WIDTH[width][piece];
    let best = -Infinity;
    let previous: Drop | undefined;
    for (let i = 0; i < drops.length; i++) {
      const drop = drops[i];
      const row = restingRow(heights, drop);
      if (sticksOut(drop, row, height)) continue;
      const rating = this.evaluator.rate(this.#trial.drop(before, drop, row, previous));
      previous = drop;
      if (rating > best) {
        best = rating;
        this.choice = drop;
      }
    }
    return best;
  }

  /** The piece's best drop, or undefined if they all lose. */
  choose(before: Afterstate, piece: number): Drop | undefined {
    return this.best(before, piece) === -Infinity ? undefined : this.choice;
  }

  play(board: Board, pieces: Uint8Array, lines: number): DropsPlayed {
    return playDrops(
      board,
      pieces.length,
      lines,
      (stack, move) => this.choose(stack, pieces[move]),
    );
  }
}
