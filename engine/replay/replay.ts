import { InputError } from "../errors.ts";
import type { GameView } from "../game.ts";
import { hasTwoSeats, Match, scripted } from "../match.ts";
import type { Mode } from "../modes/mode.ts";
import { ENDLESS } from "../modes/registry.ts";
import { isDuel } from "../modes/versus.ts";
import { levelAfter } from "../nes/scoring.ts";
import { formatInputs, parseFrames } from "../notation.ts";
import type { FrameRules } from "../rules/rules.ts";
import { type HandlingRules, type MatchSetup, recordedSetup } from "../setup.ts";
import { SIMULATOR_GARBAGE, withGarbageRules } from "../versus/garbage.ts";
import { type RecordedPosition, recordPosition, restorePosition } from "./own_position.ts";

/** The version of the replays that this release records. */
export const REPLAY_VERSION = 3;

/** How a recorded game began. */
export interface ReplaySetup {
  readonly rules: FrameRules;
  /** Left out for an endless game. */
  readonly mode?: Mode;
  readonly seed: number;
  readonly game: number;
  readonly level: number;
  /** Set for a race. */
  readonly race?: true;
  /** The second seat's handling, where it is not that of `rules`. */
  readonly opponentHandling?: HandlingRules;
}

/** Where a recorded game, or its first seat's, stood after its last frame. */
export interface ReplayResult {
  readonly frames: number;
  readonly score: number;
  readonly lines: number;
  readonly level: number;
  readonly placed: number;
  /** False for a game that was left in mid-play. */
  readonly over: boolean;
  /** Set where the mode's goal was reached. */
  readonly goal?: true;
  /** In a mode with a goal: the frames that its clock counted. */
  readonly clock?: number;
}

/** A whole game as its rules, seed and buttons. Plain data. */
export interface Replay {
  /** Each version only adds fields, but a duel of version 2 has `SIMULATOR_GARBAGE`. */
  readonly version: 1 | 2 | typeof REPLAY_VERSION;
  readonly setup: ReplaySetup;
  /** Left out for a game that began on an empty board, with the seed's pieces. */
  readonly position?: RecordedPosition;
  /** The buttons of every frame, in the notation of `sim`. */
  readonly inputs: string;
  /** With two seats: those of the second. In a race, each seat's end with its own game. */
  readonly opponentInputs?: string;
  /** With two seats: the players' names, by seat. */
  readonly players?: readonly string[];
  readonly result: ReplayResult;
  /** Whether an agent played or advised, or the game was taken over. */
  readonly aided: boolean;
}

/** The replay of a match so far. Its pieces, after any `firstPieces`, must be a seed's. */
export function replayOf(match: Match): Replay {
  const { inputs, seats, players, aided } = match;
  const setup = recordedSetup(match.setup);
  const { rules, mode = ENDLESS, seed = 0, game = 0, level = rules.firstLevel } = setup;
  const { race, opponentHandling } = setup;
  const position = recordPosition(setup);
  return {
    version: REPLAY_VERSION,
    setup: {
      ...{ rules, seed, game, level },
      ...mode.name !== ENDLESS.name && { mode },
      ...race && { race },
      ...opponentHandling && { opponentHandling },
    },
    ...position && { position },
    inputs: formatInputs(inputs),
    ...hasTwoSeats(setup) && { opponentInputs: formatInputs(seats[1].inputs) },
    ...hasTwoSeats(setup) && players && { players },
    result: resultOf(match),
    aided,
  };
}

function resultOf({ game, setup, winner }: Match): ReplayResult {
  const { frame, score, lines, level, placed, phase, goal, clock, remaining } = game;
  return {
    frames: frame,
    score,
    lines,
    level,
    placed,
    over: hasTwoSeats(recordedSetup(setup)) ? winner !== undefined : phase.kind === "over",
    ...goal && { goal },
    ...remaining !== undefined && { clock },
  };
}

/** The setup that a recorded game began from. */
export function setupOfReplay(replay: Replay): MatchSetup {
  const { version, setup, position } = replay;
  const isOlderDuel = version < 3 && isDuel(setup.mode);
  return {
    ...setup,
    ...isOlderDuel && { rules: withGarbageRules(setup.rules, SIMULATOR_GARBAGE) },
    ...position && restorePosition(position, setup.rules),
    ...hasUnboundedLevel(replay) && { cartridge: { unboundedLevel: true } },
  };
}

/**
 * Some stored games were played with a level that never sticks. Their last level shows it: once the
 * two ways of counting have parted, they never meet again.
 */
function hasUnboundedLevel({ setup: { rules, level }, result }: Replay): boolean {
  if (rules.step !== "cartridge") return false;
  const lines = Math.min(result.lines, result.frames);
  return result.level !== levelAfter(level, 0, lines) &&
    result.level === levelAfter(level, 0, lines, true);
}

/** A new match whose controllers play the replay's buttons. */
export function playback(replay: Replay): Match {
  const { inputs, opponentInputs = "", players, result, aided } = replay;
  const match = Object.assign(new Match(setupOfReplay(replay)), { players, aided });
  for (const [index, seat] of match.seats.entries()) {
    const buttons = parseFrames([inputs, opponentInputs][index]);
    if (buttons.length !== result.frames && (index === 0 || !replay.setup.race)) {
      throw new InputError(
        `it has buttons for ${buttons.length} frames, but claims ${result.frames}`,
      );
    }
    seat.controller = scripted(buttons);
  }
  return match;
}

/** Plays a replay to its end. Throws an `InputError` unless that gives the result it claims. */
export function verifyReplay(replay: Replay): GameView {
  const match = playback(replay);
  while (match.step());
  const played = resultOf(match);
  for (const key of Object.keys({ ...played, ...replay.result }) as (keyof ReplayResult)[]) {
    if (played[key] !== replay.result[key]) {
      throw new InputError(
        `its buttons give ${key} ${played[key]}, but it claims ${replay.result[key]}`,
      );
    }
  }
  return match.game;
}
