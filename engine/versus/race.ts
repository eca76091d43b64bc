import { InputError } from "../errors.ts";
import type { GameView } from "../game.ts";
import { isRankedByTime, modeRulesOf } from "../modes/registry.ts";
import { isDuel, type Winner } from "../modes/versus.ts";
import { hasFrames } from "../rules/rules.ts";
import type { MatchSetup, Setup } from "../setup.ts";

/** One side of a race. */
export interface Racer {
  readonly game: GameView;
  /** Whether it plays no more frames. */
  readonly isOver: boolean;
}

/** Throws an `InputError` unless two can race in this game. */
export function checkRace(
  { mode, rules, pieces, racedGame }: Setup & Pick<MatchSetup, "racedGame">,
): void {
  if (!hasFrames(rules)) {
    throw new InputError(`a race needs rules with frames, such as modern, not ${rules.name}`);
  }
  if (isDuel(mode)) throw new InputError("a race has no garbage, so its mode cannot be versus");
  if (modeRulesOf(mode).ranking === "none") {
    throw new InputError(`${mode!.name} ranks nothing, so nobody could win a race in it`);
  }
  if (rules.randomizer === "lfsr" && pieces === undefined && racedGame === undefined) {
    throw new InputError(
      "the lfsr randomizer counts frames, so it cannot deal a race equal pieces",
    );
  }
}

/** Who has won a race by its mode's ranking, as soon as nothing can change that. */
export function raceWinner(first: Racer, second: Racer): Winner | undefined {
  if (hasBeaten(first, second)) return 0;
  if (hasBeaten(second, first)) return 1;
  return first.isOver && second.isOver ? "draw" : undefined;
}

function hasBeaten({ game }: Racer, { game: other, isOver }: Racer): boolean {
  if (!isRankedByTime(game.mode)) return isOver && game.score > other.score;
  if (other.goal) return game.goal && game.clock < other.clock;
  if (game.goal) return isOver || other.clock >= game.clock;
  // One who has fallen short of the goal loses to whoever comes nearer.
  return isOver && game.remaining! < other.remaining!;
}
