import { LEAST_TAP_GAP } from "../../../engine/frame_game.ts";
import type { GameEvent, GameView } from "../../../engine/game.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";

/** Slower presses than these are a player thinking, not tapping. */
export const SLOWEST_TAP_GAP = 12;

/** With fewer gaps between presses than this, a game says nothing of its player's speed. */
const FEWEST_GAPS = 8;

/** One piece of a recorded game: the game when it appeared, and how it ended. */
export interface PlayedMove {
  readonly before: GameView;
  readonly lock: Extract<GameEvent, { type: "lock" }>;
  readonly usedHold: boolean;
}

/** The moves of a game in their order, those that were later taken back among them. */
export function* playedMoves(replay: Replay): Generator<PlayedMove> {
  const match = playback(replay);
  let before = match.clone().game;
  let usedHold = false;
  while (match.step()) {
    for (const event of match.events) {
      if (event.type === "hold") usedHold = true;
      if (event.type === "lock") yield { before, lock: event, usedHold };
    }
    const { placed, phase } = match.game;
    if (phase.kind === "falling" && (placed !== before.placed || before.phase.kind !== "falling")) {
      [before, usedHold] = [match.clone().game, false];
    }
  }
}

/** The frames from one shift or turn to the next when the game's player was quick, if it shows. */
export function tapGapOf(replay: Replay): number | undefined {
  const match = playback(replay);
  const gaps: number[] = [];
  let last: number | undefined;
  while (match.step()) {
    const { events, game: { frame } } = match;
    if (events.some(({ type }) => type === "shift" || type === "turn")) {
      if (last !== undefined) gaps.push(frame - last);
      last = frame;
    }
    if (events.some(({ type }) => type === "lock")) last = undefined;
  }
  if (gaps.length < FEWEST_GAPS) return undefined;
  const quartile = gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 4)];
  return Math.min(Math.max(quartile, LEAST_TAP_GAP), SLOWEST_TAP_GAP);
}
