import { type Board, fullRows, withCells } from "../../../engine/board.ts";
import { TALLEST_PIECE } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import { sum } from "../../../engine/sum.ts";
import { isGood } from "./grades.ts";
import { type MoveOutcome, outcomeOf } from "./outcome.ts";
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
  // A move that the coach rates nearly as high as the best has only delayed its attack, and has not
  // lost it.
  const poor = moves.filter((move) => !isGood(move));
  const rows = rowNumbersOf(moves);
  const shortfalls = (rowsOf: (outcome: MoveOutcome) => number): Shortfall[] => {
    const worstFirst = poor.map((move) => ({
      move,
      played: rowsOf(outcomeOf(move.position, move.played)),
      advised: rowsOf(outcomeOf(move.position, move.advised)),
    })).filter((each) => rowsShort([each]) > 0).sort((a, b) => rowsShort([b]) - rowsShort([a]));
    // A row can be cleared only once, so a clear that is passed up again is the same miss.
    const counted = new Set<number>();
    return worstFirst.filter(({ move: { index, position, advised } }) => {
      const cleared = rowsCleared(position.board, advised).map((row) => rows[index][row]);
      if (cleared.some((row) => counted.has(row))) return false;
      for (const row of cleared) counted.add(row);
      return true;
    });
  };
  return {
    attack: sum(moves.map(({ position, played }) => outcomeOf(position, played).attack)),
    risen: risenIn(moves),
    missed: shortfalls(({ attack }) => attack),
    uncancelled: shortfalls(({ cancelled }) => cancelled),
  };
}

/** For each move, a number for each row of its well, from the floor up. A row keeps its number. */
function rowNumbersOf(moves: readonly ReviewedMove[]): number[][] {
  let [rows, unused] = [[] as number[], 0];
  const fresh = (length: number): number[] => Array.from({ length }, () => unused++);
  return moves.map(({ position: { board }, played, risen = 0 }) => {
    const before = [...rows, ...fresh(board.rows.length + TALLEST_PIECE - rows.length)];
    const cleared = rowsCleared(board, played);
    rows = [...fresh(risen), ...before.filter((_, row) => !cleared.includes(row))];
    return before;
  });
}

/** Counted from the floor. */
function rowsCleared(board: Board, { cells }: Placement): number[] {
  return fullRows(withCells(board, cells)).map((y) => board.height - 1 - y);
}

/** The rows by which these moves fall short of the coach's. */
export function rowsShort(shortfalls: readonly Shortfall[]): number {
  return sum(shortfalls.map(({ played, advised }) => advised - played));
}

/** The garbage rows that rose after these moves. */
export function risenIn(moves: readonly ReviewedMove[]): number {
  return sum(moves.map(({ risen = 0 }) => risen));
}
