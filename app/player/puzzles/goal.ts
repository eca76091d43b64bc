import { counted } from "../../../engine/counted.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import type { GameView } from "../../../engine/game.ts";
import type { GameState } from "../../../engine/lock.ts";
import { holesOf } from "../stack.ts";

/** What a puzzle asks for. */
export type Goal =
  | { readonly kind: "lines"; readonly lines: number }
  | { readonly kind: "empty" }
  | { readonly kind: "noHoles" };

/** How an attempt stands. */
export type GoalStatus = "open" | "solved" | "failed";

/** Reads a goal as `describeGoal` words it, or without its small words. */
export function parseGoal(text: string): Goal {
  const words = text.toLowerCase().replace(/[\s._-]+/g, "");
  const lines = Number(/^(?:clear)?(\d{1,3})(?:lines?|rows?)?$/.exec(words)?.[1]);
  if (lines > 0) return { kind: "lines", lines };
  if (/^empty((the)?board)?$/.test(words)) return { kind: "empty" };
  if (/^(leave)?noholes$/.test(words)) return { kind: "noHoles" };
  throw new InputError(
    `${quote(text)} is no goal; allowed: clear N lines, empty the board, leave no holes`,
  );
}

/** The goal in words, as a pack gives it. */
export function describeGoal(goal: Goal): string {
  if (goal.kind === "lines") return `clear ${counted(goal.lines, "line")}`;
  return goal.kind === "empty" ? "empty the board" : "leave no holes";
}

/** Judges an attempt, between pieces. Holes are counted only once the last piece is down. */
export function judge(goal: Goal, game: GameView): GoalStatus {
  if (game.phase.kind === "entering") return "open";
  if (game.placed > 0 && isMet(goal, game, isOutOfPieces(game))) return "solved";
  return game.phase.kind === "over" ? "failed" : "open";
}

/** Why an attempt has failed. */
export function describeFailure(goal: Goal, game: GameView): string {
  if (!isOutOfPieces(game)) return "The stack has reached the top.";
  const shortfall = goal.kind === "lines"
    ? `${game.lines} of ${counted(goal.lines, "line")} cleared`
    : goal.kind === "empty"
    ? `${counted(game.board.rows.length, "row")} left`
    : `${counted(holesOf(game.board).length, "hole")} left`;
  return `No pieces remain, with ${shortfall}.`;
}

/** Whether the goal is met once a piece has been placed. */
export function isMet(goal: Goal, { board, lines }: GameState, wasLastPiece: boolean): boolean {
  if (goal.kind === "lines") return lines >= goal.lines;
  if (goal.kind === "empty") return board.rows.length === 0;
  return wasLastPiece && holesOf(board).length === 0;
}

function isOutOfPieces({ phase }: GameView): boolean {
  return phase.kind === "over" && phase.ending === "outOfPieces";
}
