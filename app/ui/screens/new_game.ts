import { digest } from "../../../engine/digest.ts";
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
import type { Context, Screen } from "../screen.ts";
import {
  allowsHandling,
  type Settings,
  withHandling,
  withUsualHandling,
} from "../../player/settings.ts";
import type { UnfinishedGame } from "../../player/store.ts";
import { GameSession } from "../session.ts";

const GAME_CHOICES = ["rules", "mode", "level"] as const;

/** The rules that the settings name, where a person can play them; else the default ones. */
export function playableRules({ ruleSets, settings }: Context): FrameRules {
  const rules = Object.hasOwn(ruleSets, settings.rules) ? ruleSets[settings.rules] : classic;
  return hasFrames(rules) ? rules : classic;
}

/** The level that the settings start these rules on. */
export function startLevel(rules: Rules, { level }: Pick<Settings, "level">): number {
  return hasFrames(rules) ? Math.max(level ?? 0, rules.firstLevel) : firstLevelOf(rules);
}

/** A new game as the settings have it, and perhaps from a position of the player's own. */
export function newGame(context: Context, position: OwnPosition = {}): Screen {
  const rules = playableRules(context);
  const mode = modeNamed(context.settings.mode);
  return begin(context, { ...position, rules, mode, level: startLevel(rules, context.settings) });
}

/** A new game like this one, unless the player has chosen another kind in the menu meanwhile. */
export function playAgain(context: Context, { match, settings }: GameSession): Screen {
  const isSameChoice = GAME_CHOICES.every((name) => settings[name] === context.settings[name]);
  return isSameChoice ? begin(context, match.setup) : newGame(context);
}

/** A game with new pieces, and with the handling now set. */
export function begin(context: Context, setup: Setup<FrameRules>): Screen {
  const rules = withHandling(asOffered(context, setup.rules), context.settings);
  const match = new Match({ ...setup, rules, seed: context.newSeed(), game: 0 });
  return context.screens.play(new GameSession(context, match));
}

/** These rules before any player's handling was laid over them, where that is known. */
function asOffered({ ruleSets }: Context, rules: FrameRules): FrameRules {
  const offered = allowsHandling(rules) ? Object.values(ruleSets).filter(hasFrames) : [];
  if (offered.includes(rules)) return rules;
  const usual = digest(withUsualHandling(rules));
  return offered.find((other) => digest(withUsualHandling(other)) === usual) ?? rules;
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
  from: { readonly isLive: boolean },
): Promise<string | undefined> {
  const game = await context.store.unfinishedGame(id);
  if (game === null) return "That game can no longer be continued.";
  if (from.isLive) context.startOver(continueGame(context, game));
}
