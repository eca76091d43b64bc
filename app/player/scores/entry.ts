import type { Mode } from "../../../engine/modes/mode.ts";
import { orUndefined } from "../../../engine/errors.ts";
import { modeRulesOf } from "../../../engine/modes/registry.ts";
import { hasTwoSeats } from "../../../engine/match.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";
import type { MatchSetup } from "../../../engine/setup.ts";
import type { PlayedGame, Score } from "../store.ts";
import { cleanName } from "./player_name.ts";
import { listOfGame } from "./score_list.ts";

/** What any store keeps of a game, apart from its name, date and replay. */
export interface LedgerEntry
  extends Pick<Score, "list" | "score" | "lines" | "level" | "unfinished" | "over" | "winner"> {
  readonly seed: number;
  readonly startLevel: number;
  readonly frames: number;
  readonly seconds: number;
  /** What ranks it on its list: more is better. Null for a game that is not ranked. */
  readonly merit: number | null;
}

/** The entry of a game that is to be saved. */
export function entryOf(game: PlayedGame): LedgerEntry {
  const { setup, result } = game.replay;
  const { score, lines, level, over, goal, clock: frames = result.frames } = result;
  const { ranking } = modeRulesOf(setup.mode);
  return {
    ...{ list: listOfGame(game), score, lines, level, frames, over },
    seed: setup.seed,
    winner: winnerName(game.replay),
    startLevel: setup.level,
    seconds: frames / setup.rules.framesPerSecond,
    unfinished: !over && !game.abandoned && canContinue(setup),
    merit: setup.race ? null : { score, time: goal ? -frames : null, none: null }[ranking],
  };
}

/** For a store's migration: the entry that a replay's JSON gives, unless it is gone or damaged. */
export function recoveredEntry(json: string | null | undefined): LedgerEntry | undefined {
  const entry = orUndefined(() => entryOf({ replay: JSON.parse(json!) }));
  const isSound = entry && typeof entry.over === "boolean" && Number.isFinite(entry.seconds) &&
    [entry.seed, entry.startLevel, entry.frames].every(Number.isSafeInteger);
  return isSound ? entry : undefined;
}

function winnerName(replay: Replay): string | null {
  if (!hasTwoSeats(replay.setup) || !replay.result.over) return null;
  const match = playback(replay);
  while (match.step());
  const { winner, players = ["Left", "Right"] } = match;
  return typeof winner === "number" ? cleanName(players[winner]) : null;
}

/** Whether a mode is played against the clock. */
export function isTimed(mode: Mode | undefined): boolean {
  const { ranking, goal } = modeRulesOf(mode);
  return ranking === "time" || goal?.unit === "frames";
}

/** A break would be time to rest and plan, which a clock or an opponent does not give. */
export function canContinue(setup: Pick<MatchSetup, "mode" | "race">): boolean {
  return !isTimed(setup.mode) && !hasTwoSeats(setup);
}

/**
 * Whether a game's stored entry stays when the game is saved again. A game has one entry, even if
 * it went on in two windows: the better one or, where neither is better, the longer. A finished,
 * unaided game is never replaced by a version that was played with help.
 */
export function keepsPlace(
  stored: Pick<LedgerEntry, "list" | "merit" | "unfinished"> & Pick<Score, "frames">,
  later: LedgerEntry,
): boolean {
  if (!stored.unfinished && !stored.list.aided && later.list.aided) return true;
  const framesAhead = (stored.frames ?? 0) - later.frames;
  const lead = stored.merit === null || later.merit === null
    ? framesAhead
    : stored.merit - later.merit;
  return lead > 0 || lead === 0 && (!stored.unfinished || later.unfinished && framesAhead > 0);
}
