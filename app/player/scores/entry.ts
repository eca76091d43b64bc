import type { Mode } from "../../../engine/modes/mode.ts";
import { modeRulesOf } from "../../../engine/modes/registry.ts";
import { isDuel } from "../../../engine/modes/versus.ts";
import type { PlayedGame, Score } from "../store.ts";
import { listOfGame } from "./score_list.ts";

/** What any store keeps of a game, apart from its name, date and replay. */
export interface Entry extends Pick<Score, "list" | "score" | "lines" | "level" | "unfinished"> {
  readonly startLevel: number;
  readonly frames: number;
  readonly seconds: number;
  /** What ranks it on its list: more is better. Null for a game that is not ranked. */
  readonly merit: number | null;
}

/** Said of a game that `keepsPlace` has turned away. */
export const PLAYED_ELSEWHERE = "this game was saved before with a result as good, which stands";

/** The entry of a game that is to be saved. */
export function entryOf(game: PlayedGame): Entry {
  const { setup, result } = game.replay;
  const { score, lines, level, over, goal, clock: frames = result.frames } = result;
  const { ranking } = modeRulesOf(setup.mode);
  return {
    ...{ list: listOfGame(game), score, lines, level, frames },
    startLevel: setup.level,
    seconds: frames / setup.rules.framesPerSecond,
    unfinished: !over && !game.abandoned && canContinue(setup.mode),
    merit: { score, time: goal ? -frames : null, none: null }[ranking],
  };
}

/** Whether a mode is played against the clock. */
export function isTimed(mode: Mode | undefined): boolean {
  const { ranking, goal } = modeRulesOf(mode);
  return ranking === "time" || goal?.unit === "frames";
}

/** A break would be time to rest and plan, which a race or a duel does not give. */
export function canContinue(mode: Mode | undefined): boolean {
  return !isTimed(mode) && !isDuel(mode);
}

/**
 * Whether a game's stored entry stays when the game is saved again. A game has one entry, even if
 * it went on in two windows: the better one or, where it is not ranked, the longer. Help that
 * was taken in one window never costs the other its finished game.
 */
export function keepsPlace(
  stored: Pick<Entry, "list" | "merit" | "unfinished"> & Pick<Score, "frames">,
  later: Entry,
): boolean {
  if (!stored.unfinished && !stored.list.aided && later.list.aided) return true;
  const lead = stored.merit === null || later.merit === null
    ? (stored.frames ?? 0) - later.frames
    : stored.merit - later.merit;
  return lead > 0 || lead === 0 && !stored.unfinished;
}
