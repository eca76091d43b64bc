import { boardAfter } from "../../../engine/placement.ts";
import { healthOf } from "../stack.ts";
import type { Review, ReviewedMove } from "./review.ts";

/** How a game was lost. */
export interface Downfall {
  /** The moves since the stack was last in the lower half of the well, or else all of them. */
  readonly climb: readonly ReviewedMove[];
  /** The worst mistake among them that left a worse stack than the coach's move, if any did. */
  readonly culprit?: ReviewedMove;
}

/** What led to the end of a game, if it ended for lack of room. */
export function downfallOf({ record, moves, mistakes }: Review): Downfall | undefined {
  if (!record.toppedOut || moves.length === 0) return undefined;
  const lastLow = moves.findLastIndex(({ position: { board } }) =>
    board.rows.length <= board.height / 2
  );
  return {
    climb: moves.slice(Math.max(lastLow, 0)),
    culprit: mistakes.find((move) => move.index >= lastLow && isHarmful(move)),
  };
}

/**
 * Whether a mistake left a worse stack. One that only missed attack or points did not lose the
 * game.
 */
function isHarmful({ position: { board }, played, advised, fault }: ReviewedMove): boolean {
  const [left, better] = [played, advised].map((move) => healthOf(boardAfter(board, move)));
  return fault?.kind === "topOut" || left < better;
}
