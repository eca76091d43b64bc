import { type Board, emptyBoard } from "./board.ts";
import { InputError } from "./errors.ts";
import type { FrameGame } from "./frame_game.ts";
import type { Game, SavedGame } from "./game.ts";
import { CartridgeGame } from "./nes/game.ts";
import { rotationOf } from "./rotation.ts";
import { checkSetup } from "./rules/options.ts";
import {
  type CartridgeRules,
  type FrameRules,
  hasFrames,
  type Rules,
  type StandardRules,
  widthOf,
} from "./rules/rules.ts";
import type { Setup } from "./setup.ts";
import { StandardGame } from "./standard/game.ts";

/** A new game, before its first frame, with the first piece already falling. */
export function createGame(setup: Setup<FrameRules>): Game {
  checkSetup(setup);
  const { rules } = setup;
  const { name } = rules;
  if (!hasFrames(rules)) throw new InputError(`${name} has no frames: use a TurnGame`);
  return frameGame(setup);
}

/** A game of a setup that has been checked: a new one, or one that goes on from `saved`. */
export function frameGame(setup: Setup<FrameRules>, saved?: SavedGame): FrameGame<FrameRules> {
  return setup.rules.step === "cartridge"
    ? new CartridgeGame(setup as Setup<CartridgeRules>, saved)
    : new StandardGame(setup as Setup<StandardRules>, saved);
}

/** The empty board of these rules. */
export function emptyBoardFor(rules: Rules): Board {
  return emptyBoard(
    rules.height,
    hasFrames(rules) ? rotationOf(rules).hiddenRows : 0,
    widthOf(rules),
  );
}
