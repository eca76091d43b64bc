import type { Board } from "../../../engine/board.ts";
import type { GameView } from "../../../engine/game.ts";
import { Match } from "../../../engine/match.ts";
import type { PieceKind } from "../../../engine/piece.ts";
import { type Position, positionOfGame } from "../../../engine/position.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { untimed } from "../../../engine/rules/untimed.ts";
import { sum } from "../../../engine/sum.ts";
import { History } from "../untimed/history.ts";
import type { Goal } from "./goal.ts";

/** A way on from a puzzle, which opens when that is solved. */
export interface Exit {
  readonly name: string;
  /** The puzzle that it leads to, by its place in the pack. */
  readonly to: number;
}

/** A board, some pieces, and what to do with them. */
export interface Puzzle {
  readonly id: string;
  readonly title: string;
  readonly rules: FrameRules;
  readonly board: Board;
  readonly queue: readonly PieceKind[];
  readonly goal: Goal;
  /** The coach's words, in paragraphs. */
  readonly coach: readonly string[];
  readonly exits: readonly Exit[];
}

/** Puzzles joined by their exits, checked and resolved. Plain data. */
export interface Pack {
  /** What progress is saved under. */
  readonly id: string;
  readonly title: string;
  /** By `exits`, only the first puzzle is open at the start, and exits lead from it to the others. */
  readonly order: "exits" | "any";
  readonly puzzles: readonly Puzzle[];
}

/** A new attempt at a puzzle. No clock runs, on any front end. */
export function startPuzzle({ rules, board, queue }: Puzzle): History {
  return new History(new Match({ rules: untimed(rules), board, pieces: queue }));
}

/** Where an attempt stands. Its queue is the piece in play, then all that are still to come. */
export function puzzlePosition({ queue }: Puzzle, game: GameView): Position {
  const dealt = sum(Object.values(game.dealt));
  return positionOfGame(game, queue.slice(dealt));
}
