import { sum } from "../../../engine/sum.ts";

/** What a move may be called, best first, each with the greatest cost that earns it. */
const MOST_COST = { best: 0, good: 0.25, inaccuracy: 0.6, mistake: 1.2, blunder: Infinity };

/** What a move is called. */
export type Grade = keyof typeof MOST_COST;

/** The grades, best first. */
export const GRADES = Object.keys(MOST_COST) as Grade[];

/** No move costs more, so that one that ends the game does not outweigh all others. */
const WORST_COST = 2;
/** When a fault rules out a grade, the cost is raised this far past that grade's limit. */
const COST_STEP = 0.01;
/** The moves, from a mistake on, in which its harm is looked for. */
export const AFTERMATH = 4;
/** What lost health adds to the blame: that which the move itself lost, and its aftermath. */
const HARM_WEIGHTS = { own: 15, aftermath: 5 };

/** What the ratings of one turn say of the move that was played, in the agent's own units. */
export interface Gaps {
  /** From the best rating down to the move's. */
  readonly loss: number;
  /** From the best rating down to the median one: what a careless move loses. */
  readonly spread: number;
}

/** The gaps of the move at `index`. A rating may be minus infinity, for a move that loses. */
export function gapsOf(ratings: readonly number[], index: number): Gaps {
  // From another thread, infinity arrives as the largest number.
  const sorted = ratings.filter((rating) => Math.abs(rating) < Number.MAX_VALUE).sort((a, b) =>
    b - a
  );
  if (sorted.length === 0) return { loss: 0, spread: 0 };
  return { loss: sorted[0] - ratings[index], spread: sorted[0] - median(sorted) };
}

/** What a careless move usually loses in a game with these moves. */
export function usualSpreadOf(moves: readonly Gaps[]): number {
  return median(moves.map(({ spread }) => spread).sort((a, b) => a - b));
}

/**
 * What a move cost, in no agent's units: 0 for the best move, and 1 for one that is as bad as a
 * careless one. Where all moves are rated much alike, as when all lose, the game's usual spread is
 * the measure, so that a hair's breadth is no blunder.
 * @param kindest Unless the move is the best, it costs enough to get no better grade than this.
 */
export function costOf(
  { loss, spread }: Gaps,
  usualSpread: number,
  kindest: Grade = "good",
): number {
  if (loss <= 0) return 0;
  const cost = Math.min(loss / Math.max(spread, usualSpread), WORST_COST);
  const limit = MOST_COST[GRADES[GRADES.indexOf(kindest) - 1]];
  return cost > limit ? cost : limit + COST_STEP;
}

/** The grade of a move of this cost. */
export function gradeOf(cost: number): Grade {
  return GRADES.find((grade) => cost <= MOST_COST[grade])!;
}

/** Whether a move is good or the best. */
export function isGood({ cost }: { readonly cost: number }): boolean {
  return cost <= MOST_COST.good;
}

/** Whether a move is a mistake or a blunder. */
export function isMistake({ cost }: { readonly cost: number }): boolean {
  return cost > MOST_COST.inaccuracy;
}

/** From 1 for a game of the best moves to 0 for one of careless moves. */
export function accuracyOf(costs: readonly number[]): number {
  return 1 - accuracyLostTo(costs, costs.length);
}

/** What moves of these costs take from the accuracy of a game of `total` moves. */
export function accuracyLostTo(costs: readonly number[], total: number): number {
  return sum(costs.map((cost) => Math.min(cost, 1))) / Math.max(total, 1);
}

/**
 * How much of a game's trouble a move started: its cost, weighed by the health that there was to
 * lose, and more if the stack did get worse. So the moves of a final collapse count for little.
 * @param health The health before the move, and after each move of its aftermath.
 * @param advised The health that the advised move would have left.
 */
export function blameOf(cost: number, health: readonly number[], advised: number): number {
  const [before, ...after] = health;
  const own = Math.max(advised - after[0], 0);
  const aftermath = Math.max(before - sum(after) / after.length, 0);
  return cost * before * (1 + HARM_WEIGHTS.own * own + HARM_WEIGHTS.aftermath * aftermath);
}

function median(sorted: readonly number[]): number {
  return sorted[Math.floor(sorted.length / 2)];
}
