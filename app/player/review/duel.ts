import { boardAfter } from "../../../engine/placement.ts";
import { sum } from "../../../engine/sum.ts";
import { isGood } from "./grades.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import type { Review, ReviewedMove } from "./review.ts";
import { healthOf } from "./stack.ts";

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

/** How a duel was lost. */
export interface Downfall {
  /** The moves since the stack was last in the lower half of the well, and the rows that rose. */
  readonly moves: number;
  readonly risen: number;
  /** The worst mistake among them that left a worse stack than the coach's move, if any did. */
  readonly culprit?: ReviewedMove;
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

/** What led to the end of a duel, if the player lost it. */
export function downfallOf({ record, moves, mistakes }: Review): Downfall | undefined {
  if (record.duelResult !== "lost") return undefined;
  const lastLow = moves.findLastIndex(({ position: { board } }) =>
    board.rows.length <= board.height / 2
  );
  const climb = moves.slice(Math.max(lastLow, 0));
  const culprit = mistakes.find((move) => move.index >= lastLow && isHarmful(move));
  return { moves: climb.length, risen: risenIn(climb), culprit };
}

/** A mistake that only gave attack away loses no duel. */
function isHarmful({ position: { board }, played, advised, fault }: ReviewedMove): boolean {
  const [left, better] = [played, advised].map((move) => healthOf(boardAfter(board, move)));
  return fault?.kind === "topOut" || left < better;
}

function risenIn(moves: readonly ReviewedMove[]): number {
  return sum(moves.map(({ risen = 0 }) => risen));
}
