import { printable } from "../../../engine/errors.ts";
import type { Match } from "../../../engine/match.ts";
import { formatBoard } from "../../../engine/notation.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";
import { clockTime } from "../../player/clock_time.ts";
import { namesOf, victoryText } from "../scene/duel_scene.ts";

/** What `replay --json` says of a duel, beyond what it says of the first seat's game. */
export function duelState(replay: Replay): Record<string, unknown> {
  const match = playedOut(replay);
  const { score, lines, placed, attack, board } = match.seats[1].game;
  return {
    players: namesOf(match),
    winner: match.winner ?? null,
    attack: match.game.attack,
    opponent: { score, lines, placed, attack, board: formatBoard(board) },
  };
}

/** What `replay --verify` says of a duel. */
export function duelVerdict(replay: Replay): string {
  const match = playedOut(replay);
  const { winner, game: { frame, rules } } = match;
  const ending = winner === undefined ? "Stopped" : victoryText(match, winner);
  const duel = `${namesOf(match).join(" against ")} under ${rules.name}`;
  return printable(`Verified: ${duel}. ${ending} after ${clockTime(frame, rules)}.`);
}

function playedOut(replay: Replay): Match {
  const match = playback(replay);
  while (match.step());
  return match;
}
