import { PIECE_KINDS } from "../../engine/piece.ts";
import { type Drop, DROPS_BY_WIDTH, restingRow, sticksOut } from "../../engine/research/drops.ts";
import { Afterstate } from "../features/afterstate.ts";
import type { Dropper } from "./dropper.ts";
import type { Evaluator } from "./evaluator.ts";

/** How many of the best-rated moves are followed, where following all would be slow. */
const BREADTH = { knownPiece: 8, unknownPiece: 3 };

/** A move to be rated. */
export interface Candidate {
  readonly after: Afterstate;
  /** The numbers of the pieces known to follow it, soonest first. */
  readonly next: ArrayLike<number>;
  /** Taken off its rating. */
  readonly penalty: number;
}

/**
 * Rates a move by the best line that starts with it: the move features of every move in the line,
 * and the board features of its last board. A piece past the preview counts as each of the seven
 * in turn, and the mean is taken. Later pieces drop straight down, whatever the rules.
 */
export class Lookahead {
  /** Boards to overwrite, by the number of pieces still to look at. */
  readonly #spares: Afterstate[][];

  /**
   * @param depth The pieces to look at after the one being placed.
   * @param breadth How many moves to follow at each step, in place of `BREADTH`.
   */
  constructor(
    private readonly evaluator: Evaluator,
    private readonly dropper: Dropper,
    private readonly depth: number,
    private readonly breadth?: number,
  ) {
    this.#spares = Array.from({ length: depth + 1 }, () => []);
  }

  /** A rating for each move. */
  rate(moves: readonly Candidate[]): number[] {
    return this.#rate(moves, this.depth);
  }

  /** The piece's best drop, or undefined if they all lose. */
  choose(before: Afterstate, piece: number, next: ArrayLike<number>): Drop | undefined {
    const moves = this.#movesOf(before, piece, next, this.depth);
    return moves[indexOfBest(this.rate(moves))]?.drop;
  }

  #rate(moves: readonly Candidate[], depth: number): number[] {
    const isKnown = moves.every(({ next }) => next.length > this.depth - depth);
    // A two-piece search is quick enough to leave nothing out.
    const usual = !isKnown ? BREADTH.unknownPiece : this.depth > 1 ? BREADTH.knownPiece : Infinity;
    const { breadth = usual } = this;
    if (depth > 0 && breadth >= moves.length) return moves.map((move) => this.#follow(move, depth));
    const ratings = moves.map(({ after, penalty }) => this.evaluator.rate(after) - penalty);
    if (depth === 0) return ratings;
    const followed = bestFew(ratings, breadth);
    const worths = followed.map((index) => this.#follow(moves[index], depth));
    // Shift the unsearched moves too, so that they stay behind the last searched one.
    const change = worths[worths.length - 1] - ratings[followed[followed.length - 1]];
    return ratings.map((rating, index) => worths[followed.indexOf(index)] ?? rating + change - 1);
  }

  #follow({ after, next, penalty }: Candidate, depth: number): number {
    const known = next[this.depth - depth];
    const worth = this.evaluator.rateMove(after) - penalty;
    if (known !== undefined) return worth + this.#bestLine(after, known, next, depth - 1);
    let sum = 0;
    for (const piece of PIECE_KINDS.keys()) sum += this.#bestLine(after, piece, next, depth - 1);
    return worth + sum / PIECE_KINDS.length;
  }

  #bestLine(before: Afterstate, piece: number, next: ArrayLike<number>, depth: number): number {
    const { loss } = this.evaluator;
    if (before.top > before.height) return -loss;
    if (depth === 0) return Math.max(-loss, this.dropper.best(before, piece));
    return Math.max(-loss, ...this.#rate(this.#movesOf(before, piece, next, depth), depth));
  }

  #movesOf(
    before: Afterstate,
    piece: number,
    next: ArrayLike<number>,
    depth: number,
  ): (Candidate & { drop: Drop })[] {
    const moves = [];
    for (const drop of DROPS_BY_WIDTH[before.width][piece]) {
      const row = restingRow(before.heights, drop);
      if (sticksOut(drop, row, before.height)) continue;
      const spare: Afterstate = this.#spares[depth][moves.length] ??= new Afterstate();
      moves.push({ after: spare.land(before, drop.rows, row), next, penalty: 0, drop });
    }
    return moves;
  }
}

/** Where the highest rating is: the first such place, or -1 if there are no ratings. */
export function indexOfBest(ratings: readonly number[]): number {
  let best = ratings.length > 0 ? 0 : -1;
  for (let i = 1; i < ratings.length; i++) if (ratings[i] > ratings[best]) best = i;
  return best;
}

/** Where the `count` highest ratings are, best first. */
function bestFew(ratings: readonly number[], count: number): number[] {
  const left = [...ratings];
  return ratings.slice(0, count).map(() => {
    const index = indexOfBest(left);
    left[index] = -Infinity;
    return index;
  });
}
