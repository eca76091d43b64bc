import type { GameView } from "../game.ts";
import { modeRulesOf } from "../modes/registry.ts";
import type { Winner } from "./duel.ts";

/** Who has won a race by its mode's ranking, as soon as nothing can change that. */
export function raceWinner(first: GameView, second: GameView): Winner | undefined {
  if (hasBeaten(first, second)) return 0;
  if (hasBeaten(second, first)) return 1;
  return isOver(first) && isOver(second) ? "draw" : undefined;
}

function hasBeaten(game: GameView, other: GameView): boolean {
  if (modeRulesOf(game.mode).ranking !== "time") return isOver(other) && game.score > other.score;
  if (other.goal) return game.goal && game.clock < other.clock;
  if (game.goal) return isOver(other) || other.clock >= game.clock;
  // Of two who both fall short of the goal, the one who came nearer wins.
  return isOver(game) && isOver(other) && game.remaining! < other.remaining!;
}

function isOver({ phase }: GameView): boolean {
  return phase.kind === "over";
}
