import { Match } from "../../../engine/match.ts";
import { modeNamed } from "../../../engine/modes/registry.ts";
import type { OwnPosition } from "../../../engine/replay/own_position.ts";
import { Timeline } from "../../../engine/replay/timeline.ts";
import { classic } from "../../../engine/rules/builtin.ts";
import {
  firstLevelOf,
  type FrameRules,
  hasFrames,
  type Rules,
} from "../../../engine/rules/rules.ts";
import type { Setup } from "../../../engine/setup.ts";
import { type GameChoice, levelOf } from "../../player/levels.ts";
import type { Settings } from "../../player/settings.ts";
import type { UnfinishedGame } from "../../player/store.ts";
import type { Context, Screen } from "../screen.ts";
import { withHandlingOf } from "../seats/handling.ts";
import { PERSON } from "../seats/person.ts";
import { GameSession, withNewPieces } from "../session.ts";

/** The rules of this name, by default the settings', where a person can play them; else classic. */
export function playableRules(context: Context, name = context.settings.rules): FrameRules {
  const rules = Object.hasOwn(context.ruleSets, name) ? context.ruleSets[name] : classic;
  return hasFrames(rules) ? rules : classic;
}

/** The level that a game under these rules starts on. By default it is the settings' own game. */
export function startLevel(rules: Rules, settings: Settings, game: GameChoice = settings): number {
  if (!hasFrames(rules)) return firstLevelOf(rules);
  return Math.max(levelOf(settings, game) ?? 0, rules.firstLevel);
}

/** A new game, perhaps from a position of the player's own. By default it is the settings' own. */
export function newGame(
  context: Context,
  position: OwnPosition = {},
  game: GameChoice = context.settings,
): Screen {
  return begin(context, { ...position, ...setupOfGame(context, game) });
}

/** The rules, the mode and the remembered level of a kind of game. */
export function setupOfGame(context: Context, game: GameChoice): Setup<FrameRules> {
  const rules = playableRules(context, game.rules);
  return { rules, mode: modeNamed(game.mode), level: startLevel(rules, context.settings, game) };
}

/** A new game like this one. */
export function playAgain(context: Context, { match }: GameSession): Screen {
  return begin(context, match.setup);
}

/** A game with new pieces, and with the handling now set. */
export function begin(context: Context, setup: Setup<FrameRules>): Screen {
  const match = new Match(withHandlingOf(context, withNewPieces(context, setup), [PERSON]));
  return context.screens.play(new GameSession(context, match));
}

/** Goes on with a game that was left in mid-play. */
export function continueGame(context: Context, { id, replay }: UnfinishedGame): Screen {
  const match = new Timeline(replay).at(Infinity);
  return context.screens.play(new GameSession(context, match, { continues: id }));
}

/** Goes on with a listed game as it is stored now, since another window may have played it. */
export async function continueStored(
  context: Context,
  id: number,
): Promise<string | undefined> {
  const { top } = context;
  const game = await context.store.unfinishedGame(id);
  if (game === null) return "That game can no longer be continued.";
  if (context.top === top) context.open(continueGame(context, game));
}
