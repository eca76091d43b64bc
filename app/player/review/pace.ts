import { amountOf, modeRulesOf } from "../../../engine/modes/registry.ts";
import { PIECE_SQUARES } from "../../../engine/piece.ts";
import { sum } from "../../../engine/sum.ts";
import { secondsOf } from "../move_record.ts";
import type { Review, ReviewedMove } from "./review.ts";

/** A piece is slow if it takes more than this many times the usual time. */
const SLOW_FACTOR = 1.5;

/** Where the time of a game went. Times are in seconds. */
export interface Pace {
  /** That of all pieces together, and the median of one. */
  readonly total: number;
  readonly usual: number;
  /** Slowest first. */
  readonly slow: readonly ReviewedMove[];
  /** What the slow pieces took beyond the usual time. */
  readonly lostToSlow: number;
}

/** Measures the pieces of a game that has some. */
export function paceOf({ moves }: Review): Pace {
  const timeOf = (move: ReviewedMove): number => secondsOf(move) ?? 0;
  const sorted = moves.toSorted((a, b) => timeOf(b) - timeOf(a));
  const usual = timeOf(sorted[Math.floor(sorted.length / 2)]);
  const slow = sorted.filter((move) => timeOf(move) > SLOW_FACTOR * usual);
  const lostToSlow = sum(slow.map((move) => timeOf(move) - usual));
  return { total: sum(moves.map(timeOf)), usual, slow, lostToSlow };
}

/** The moves that took more keys than they needed, the most wasteful first. */
export function finesseFaultsOf({ moves }: Review): ReviewedMove[] {
  return moves.filter(({ finesseFaults }) => finesseFaults)
    .sort((a, b) => b.finesseFaults! - a.finesseFaults!);
}

/** The time from one key to the next, drops included: the median of the pieces. */
export function secondsPerKey({ moves }: Review): number {
  const each = moves.map((move) => (secondsOf(move) ?? 0) / ((move.keys?.length ?? 0) + 1));
  return each.sort((a, b) => a - b)[Math.floor(each.length / 2)];
}

/** The fewest pieces that fill the lines of a finished sprint from an empty well, if it was one. */
export function fewestPieces({ mode, moves, record }: Review): number | undefined {
  const { board, lines } = moves[0].position;
  const isForLines = modeRulesOf(mode).goal?.unit === "lines";
  if (!record.goal || !isForLines || board.rows.length > 0) return undefined;
  return Math.ceil((amountOf(mode) - lines) * board.width / PIECE_SQUARES);
}
