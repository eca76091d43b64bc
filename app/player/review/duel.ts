import { sum } from "../../../engine/sum.ts";
import { isGood } from "./grades.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import type { Review, ReviewedMove } from "./review.ts";

/** A move that made, or cancelled, fewer garbage rows than the coach's. */
export interface Shortfall {
  readonly move: ReviewedMove;
  readonly played: number;
  readonly advised: number;
}

/** The garbage of one side of a duel, in rows. */
export interface Exchange {
  readonly attack: number;
  readonly risen: number;
  /** Both have the greatest shortfall first. */
  readonly missed: readonly Shortfall[];
  readonly uncancelled: readonly Shortfall[];
}

/** What a player sent and took, beside what the coach would have. */
export function exchangeOf({ moves }: Review): Exchange {
  // A move that the coach rates nearly as high only puts its attack off.
  const poor = moves.filter((move) => !isGood(move));
  const shortfalls = (rowsOf: (outcome: Outcome) => number): Shortfall[] =>
    poor.map((move) => ({
      move,
      played: rowsOf(outcomeOf(move.position, move.played)),
      advised: rowsOf(outcomeOf(move.position, move.advised)),
    })).filter((each) => rowsShort([each]) > 0).sort((a, b) => rowsShort([b]) - rowsShort([a]));
  return {
    attack: sum(moves.map(({ position, played }) => outcomeOf(position, played).attack)),
    risen: risenIn(moves),
    missed: shortfalls(({ attack }) => attack),
    uncancelled: shortfalls(({ cancelled }) => cancelled),
  };
}

/** The rows by which these moves fall short of the coach's. */
export function rowsShort(shortfalls: readonly Shortfall[]): number {
  return sum(shortfalls.map(({ played, advised }) => advised - played));
}

/** The garbage rows that rose after these moves. */
export function risenIn(moves: readonly ReviewedMove[]): number {
  return sum(moves.map(({ risen = 0 }) => risen));
}
