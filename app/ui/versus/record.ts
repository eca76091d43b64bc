import { printable } from "../../../engine/errors.ts";
import type { Match } from "../../../engine/match.ts";
import { formatBoard } from "../../../engine/notation.ts";
import { playback, type Replay } from "../../../engine/replay/replay.ts";
import { clockTime } from "../../player/clock_time.ts";
import { listOfReplay, listTitle } from "../../player/scores/score_list.ts";
import { playerNames, victoryText } from "../scene/duel_scene.ts";

/** What `replay --json` says of a duel or a race, beyond what it says of the first seat's game. */
export function duelState(replay: Replay): Record<string, unknown> {
  const match = playedOut(replay);
  const { score, lines, placed, attack, board } = match.seats[1].game;
  return {
    race: replay.setup.race === true,
    players: playerNames(match),
    winner: match.winner ?? null,
    attack: match.game.attack,
    opponent: { score, lines, placed, attack, board: formatBoard(board) },
  };
}

/** What `replay --verify` says of a duel or a race. */
export function duelVerdict(replay: Replay): string {
  const match = playedOut(replay);
  const { winner, frame, game: { rules } } = match;
  const ending = winner === undefined ? "Stopped" : victoryText(match, winner);
  const { race } = replay.setup;
  const game = race ? `in ${listTitle(listOfReplay(replay))}` : `under ${rules.name}`;
  const duel = `${playerNames(match).join(" against ")} ${game}`;
  return printable(`Verified: ${duel}. ${ending} after ${clockTime(frame, rules)}.`);
}

function playedOut(replay: Replay): Match {
  const match = playback(replay);
  while (match.step());
  return match;
}
