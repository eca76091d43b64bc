import type { Board } from "../../../engine/board.ts";
import type { Piece } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import type { DropsPlayed } from "../../../engine/turn_game.ts";
import type { Afterstate } from "../../features/afterstate.ts";
import { type Dropper, PlainDropper } from "../dropper.ts";
import type { Evaluator } from "../evaluator.ts";
import { best, configure, play, rateDrops, rateMoves } from "./kernel.wasm";
import * as at from "./layout.ts";
import { RecordedDrop } from "./recorded_drop.ts";
import { kernel, KERNEL_FEATURES, loadBoard, loadMoves, loadPieces, MOVE_WORDS } from "./views.ts";

/** A thread has one kernel. This is what it was last set up for. */
let configured: { evaluator: Evaluator; height: number } | undefined;

/** The kernel's dropper, unless it lacks a weighed feature, cannot hold the weights, or is of no use. */
export function simdDropper(evaluator: Evaluator): Dropper | undefined {
  const known = evaluator.features.every((name) => KERNEL_FEATURES.includes(name));
  if (!known || !evaluator.isRounded) return undefined;
  if (evaluator.own === undefined) return new SimdDropper(evaluator);
  return evaluator.features.length > 0 ? new MixedDropper(evaluator) : undefined;
}

class SimdDropper implements Dropper {
  readonly #plain: Dropper;

  constructor(private readonly evaluator: Evaluator) {
    this.#plain = new PlainDropper(evaluator);
  }

  best(before: Afterstate, piece: number): number {
    if (!load(this.evaluator, before, before.top)) {
      return this.#plain.best(before, piece);
    }
    const doubled = best(piece);
    return doubled === at.NO_RATING ? -Infinity : doubled / 2;
  }

  rateAll(board: Board, placements: readonly Placement[]): number[] | undefined {
    if (!load(this.evaluator, board, board.rows.length)) return undefined;
    return loadMoves(placements, board.height) ? ratingsOfMoves(placements.length) : undefined;
  }

  ratePieces(board: Board, pieces: readonly Piece[]): number[] | undefined {
    if (!load(this.evaluator, board, board.rows.length)) return undefined;
    return loadPieces(pieces, board.height) ? ratingsOfMoves(pieces.length) : undefined;
  }

  play(board: Board, pieces: Uint8Array, lines: number): DropsPlayed {
    return this.#play(board, pieces, lines, 0) ?? this.#plain.play(board, pieces, lines);
  }

  playPairs(board: Board, pieces: Uint8Array, lines: number): DropsPlayed | undefined {
    return this.#play(board, pieces, lines, 1);
  }

  #play(board: Board, pieces: Uint8Array, lines: number, ahead: 0 | 1): DropsPlayed | undefined {
    if (!load(this.evaluator, board, board.rows.length)) return undefined;
    kernel.pieces.set(pieces);
    const moves = pieces.length - ahead;
    const placed = play(moves, Math.ceil(Math.min(lines, 4 * moves)), ahead);
    return { rows: [...kernel.rows], placed, clears: [...kernel.clears] };
  }
}

/**
 * Leaves the built-in features to the kernel, and adds the user's. Nothing bounds those, so unlike
 * the kernel's own search it must rate every drop.
 */
class MixedDropper extends PlainDropper {
  readonly #trial = new RecordedDrop();

  override best(before: Afterstate, piece: number): number {
    if (!load(this.evaluator, before, before.top)) {
      return super.best(before, piece);
    }
    const trial = this.#trial, own = this.evaluator.own!;
    const count = rateDrops(piece);
    trial.take(before, piece);
    let best = -Infinity;
    for (trial.index = 0; trial.index < count; trial.index++) {
      const rating = trial.rating + own.rate(trial);
      if (rating > best) {
        best = rating;
        this.choice = trial.drop;
      }
    }
    return best;
  }
}

/** Rates the moves that the kernel has been given. */
function ratingsOfMoves(count: number): number[] {
  rateMoves(count);
  const { moves } = kernel;
  const ratings = new Array<number>(count);
  for (let i = 0; i < count; i++) ratings[i] = moves[MOVE_WORDS * i] / 2;
  return ratings;
}

/** Gives the kernel a board and an evaluator's weights. False if it cannot hold the board. */
function load(evaluator: Evaluator, board: Board | Afterstate, top: number): boolean {
  const { height } = board;
  if (height > at.MAX_ROWS) return false;
  if (configured?.evaluator !== evaluator || configured.height !== height) setUp(evaluator, height);
  return loadBoard(board, top);
}

function setUp(evaluator: Evaluator, height: number): void {
  kernel.weights.set(KERNEL_FEATURES.map((name) => evaluator.weights[name]));
  configure(height);
  configured = { evaluator, height };
}
