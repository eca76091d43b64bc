import type { GameView } from "../../engine/game.ts";
import { type Match, rerunOf } from "../../engine/match.ts";
import { modeRulesOf } from "../../engine/modes/registry.ts";

/** The lines from one split to the next. */
const SPLIT_GAP = 10;

/** How a game's result stood at each line: its time in seconds or its score, as the mode ranks it. */
export class Splits {
  /** What is counted: lines or, in a dig, garbage rows. */
  readonly unit: "line" | "row";
  readonly isByTime: boolean;
  /** The count that ends the game, if any does. */
  readonly goal: number | undefined;
  readonly #results: number[] = [0];

  /** @param game A game before its first frame. */
  constructor(game: GameView) {
    const { goal, ranking } = modeRulesOf(game.mode);
    this.unit = goal?.unit === "rows" ? "row" : "line";
    this.isByTime = ranking === "time";
    this.goal = goal?.unit === "frames" ? undefined : game.remaining;
  }

  /** The lines or rows so far, up to the goal. */
  get count(): number {
    return this.#results.length - 1;
  }

  /** Takes in the frame that was just played. */
  follow({ lines, remaining = 0, score, clock, rules }: GameView): void {
    const count = this.goal === undefined ? lines : this.goal - Math.max(remaining, 0);
    const result = this.isByTime ? clock / rules.framesPerSecond : score;
    while (this.count < count) this.#results.push(result);
  }

  /** The result when this many were cleared, if they have been. */
  at(count: number): number | undefined {
    return this.#results[count];
  }

  /** The counts of at most `most` splits in a row, from as early as leaves `reached` among them. */
  marks(most: number, reached: number = this.count): number[] {
    const goal = this.goal ?? Infinity;
    const passed = reached >= goal ? Math.ceil(goal / SPLIT_GAP) : Math.floor(reached / SPLIT_GAP);
    const first = Math.max(passed - most, 0);
    const length = Math.min(most, Math.ceil(goal / SPLIT_GAP) - first);
    return Array.from({ length }, (_, i) => Math.min((first + i + 1) * SPLIT_GAP, goal));
  }
}

/** Each seat's splits in what has been played of a match. It plays that again from the start. */
export function splitsSoFar(match: Match): Splits[] {
  return splitsToEnd(rerunOf(match));
}

/** Plays a new match for as long as its controllers answer, and gives each seat's splits. */
export function splitsToEnd(match: Match): Splits[] {
  const splits = match.seats.map(({ game }) => new Splits(game));
  while (match.step()) splits.forEach((own, seat) => own.follow(match.seats[seat].game));
  return splits;
}

/**
 * The seconds by which one racer leads another, or trails if negative: the gap at the last line that
 * both have cleared, or the time for which the leader has had more lines, if that is longer.
 */
export function timeLead(own: Splits, other: Splits, now: number): number {
  if (own.count < other.count) return -timeLead(other, own, now);
  const shared = other.count;
  const gap = other.at(shared)! - own.at(shared)!;
  return own.count === shared ? gap : Math.max(gap, now - own.at(shared + 1)!);
}
