import { bitsIn, type Board, WIDTH } from "../../../engine/board.ts";
import type { GameView, Reachable } from "../../../engine/game.ts";
import { PIECE_SQUARES } from "../../../engine/piece.ts";
import { advance, placementsOf, type Position } from "../../../engine/position.ts";
import { DEFAULT_TAP_GAP } from "../../../engine/reach/query.ts";
import { heightsOf, holesOf } from "../stack.ts";
import { type Goal, isMet } from "./goal.ts";
import { type Puzzle, puzzlePosition } from "./pack.ts";

/** The first move of a solution, `none` if there is none, or `unknown` if the search gave up. */
export type Solution = Reachable | "none" | "unknown";

/** The positions that a search looks at before it gives up: a few seconds' worth. */
const MOST_POSITIONS = 500;

interface Attempt {
  readonly position: Position;
  /** The move from the game itself that led here. */
  readonly first?: Reachable;
  readonly untidiness: number;
}

/** Searches from a game, tidy boards first. It yields after each one, to let a screen draw. */
export function* solving(puzzle: Puzzle, from: GameView): Generator<void, Solution> {
  const { goal } = puzzle;
  const frontier: Attempt[] = [{ position: puzzlePosition(puzzle, from), untidiness: 0 }];
  // The piece in play may have been moved already, so the game lists its placements.
  const firstMoves = from.placements(DEFAULT_TAP_GAP);
  const seen = new Set<string>();
  for (let looked = 0; looked < MOST_POSITIONS; looked++) {
    const attempt = frontier.sort((a, b) => b.untidiness - a.untidiness).pop();
    if (attempt === undefined) return "none";
    const placements = attempt.first ? placementsOf(attempt.position) : firstMoves;
    for (const [index, placement] of placements.entries()) {
      const position = advance(attempt.position, placement);
      const { board, queue, lines, hold, lockedOut } = position;
      const first = attempt.first ?? firstMoves[index];
      if (!lockedOut && isMet(goal, position, queue.length === 0)) return first;
      const key = `${board.rows} ${queue.length} ${lines} ${hold}`;
      if (lockedOut || queue.length === 0 || seen.has(key) || isHopeless(goal, position)) continue;
      seen.add(key);
      frontier.push({ position, first, untidiness: untidinessOf(position) });
    }
    yield;
  }
  return "unknown";
}

/** The whole search at once. */
export function solve(puzzle: Puzzle, from: GameView): Solution {
  const search = solving(puzzle, from);
  for (let step = search.next();; step = search.next()) if (step.done) return step.value;
}

/** Whether the pieces left have too few squares to fill even the rows that need the fewest. */
function isHopeless(goal: Goal, { board, queue, lines }: Position): boolean {
  if (goal.kind === "noHoles") return false;
  const gaps = gapsOf(board).sort((a, b) => a - b);
  const rows = goal.kind === "lines" ? goal.lines - lines : gaps.length;
  let needed = 0;
  for (let row = 0; row < rows; row++) needed += gaps[row] ?? WIDTH;
  return needed > PIECE_SQUARES * queue.length;
}

function gapsOf({ rows }: Board): number[] {
  return rows.map((row) => WIDTH - bitsIn(row));
}

function untidinessOf({ board, queue, lines }: Position): number {
  const heights = heightsOf(board);
  const steps = heights.slice(1).reduce((sum, height, x) => sum + Math.abs(height - heights[x]), 0);
  return 8 * holesOf(board).length + steps + board.rows.length - 4 * lines + 2 * queue.length;
}
