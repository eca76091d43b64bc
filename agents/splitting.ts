// Games that last millions of lines are measured by the weighted ensemble method (Huber and Kim,
// 1996). A game is played as many copies, each with the chance that it stands for as its weight.
// Copies in rare danger are split and common ones are merged, which shows many deaths and leaves
// their expected weight as it was.
import type { Board } from "../engine/board.ts";
import { emptyBoardFor } from "../engine/create.ts";
import { type Dealer, dealerFor } from "../engine/dealer.ts";
import { PIECE_KINDS, type PieceKind } from "../engine/piece.ts";
import type { Random } from "../engine/random.ts";
import { type Rules, widthOf } from "../engine/rules/rules.ts";
import { TurnGame } from "../engine/turn_game.ts";
import { Afterstate } from "./features/afterstate.ts";
import { Evaluator } from "./linear/evaluator.ts";

/** Pieces from one resampling to the next. */
export const STEP = 4;
/** The copies that are kept at each level of danger. */
const COPIES = 4;
/**
 * A split game has three stages: a warm-up, since no board dies straight from empty, and two that
 * count. These are their pieces for each row of the board.
 */
const STAGES = [40, 60, 60];
/** A board's level of danger, two or three to a row. A poor measure costs precision, but no bias. */
const DANGER = new Evaluator({
  aggregateHeight: 0.13,
  rowsWithHoles: 0.6,
  rowTransitions: 0.14,
  columnTransitions: 0.2,
  cumulativeWellsFast: 0.08,
});

/** Sums over copies, each by its weight. */
export interface WeightedSums {
  lines: number;
  deaths: number;
}

/** The two halves of a split game after its warm-up. */
export type SplitGame = readonly [early: WeightedSums, late: WeightedSums];

/** One way in which the game may have gone. */
interface Copy {
  readonly board: Board;
  /** The pieces that the player has already been shown. */
  readonly previews: readonly PieceKind[];
  readonly dealer: Dealer;
  readonly weight: number;
}

/** About the lines that a split game lasts. */
export function splitGameLines(rules: Rules): number {
  return STAGES.reduce((sum, pieces) => sum + pieces) * rules.height * 4 / widthOf(rules);
}

/**
 * One split game under rules without frames. A copy that dies starts again, so over many such
 * games, lines divided by deaths is the mean length of a whole game.
 *
 * An agent must play `STEP` pieces of each game in `steps` before the next one is taken. After the
 * last, `halves` holds the result.
 * @param onStep Told the lines that an average copy has cleared so far.
 */
export function splitGame(
  rules: Rules,
  random: Random,
  onStep?: (lines: number) => void,
): { steps: Iterable<TurnGame>; halves: SplitGame } {
  const tallies = STAGES.map(() => ({ lines: 0, deaths: 0 }));
  // Every dealer draws from `random`, so copies part ways at their next piece.
  const dealer = dealerFor({ rules }).clone(random);
  const start = { board: emptyBoardFor(rules), previews: [], dealer };

  function* steps(): Generator<TurnGame> {
    let copies: readonly Copy[] = [{ ...start, weight: 1 }];
    for (const [stage, tally] of tallies.entries()) {
      for (let placed = 0; placed < STAGES[stage] * rules.height; placed += STEP) {
        const moved: Copy[] = [];
        for (const { board, previews, dealer: shared, weight } of copies) {
          const [pieces, dealer] = [[...previews], shared.clone(random)];
          while (pieces.length < STEP + rules.previews) pieces.push(PIECE_KINDS[dealer.draw()]);
          const game = new TurnGame({ rules, board, pieces });
          yield game;
          tally.lines += weight * game.lines;
          if (game.placed === STEP) {
            moved.push({ board: game.board, previews: pieces.slice(STEP), dealer, weight });
          } else {
            tally.deaths += weight;
            moved.push({ ...start, weight });
          }
        }
        copies = [...byDanger(moved)].flatMap((level) => resample(level, COPIES, random));
        onStep?.(tallies.reduce((sum, { lines }) => sum + lines, 0));
      }
    }
  }

  const [, early, late] = tallies;
  return { steps: steps(), halves: [early, late] };
}

const stack = new Afterstate();

function byDanger(copies: readonly Copy[]): Iterable<Copy[]> {
  const levels = new Map<number, Copy[]>();
  for (const copy of copies) {
    const level = Math.floor(DANGER.rate(stack.load(copy.board)) / DANGER.scale);
    if (levels.has(level)) levels.get(level)!.push(copy);
    else levels.set(level, [copy]);
  }
  return levels.values();
}

/** Draws `count` of the items by their weights, at even spaces, and shares the weight among them. */
export function resample<T extends { readonly weight: number }>(
  items: readonly T[],
  count: number,
  random: Random,
): T[] {
  const weight = items.reduce((sum, item) => sum + item.weight, 0) / count;
  const drawn: T[] = [];
  let due = random.fraction();
  for (const item of items) {
    for (due -= item.weight / weight; due < 0; due++) drawn.push({ ...item, weight });
  }
  return drawn;
}
