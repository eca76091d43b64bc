import type { Board } from "./board.ts";
import type { Mode } from "./modes/mode.ts";
import type { PieceKind } from "./piece.ts";
import type { FrameRules, Rules, StandardRules } from "./rules/rules.ts";

/** The largest seed, and the largest index of a game. */
export const MAX_SEED = Number.MAX_SAFE_INTEGER;

/** The most `firstPieces` that a stored game may have. */
export const MAX_FIRST_PIECES = 1000;

/** Everything that decides a game apart from how it is played. Plain data. */
export interface Setup<R extends Rules = Rules> {
  readonly rules: R;
  /** Default: endless. */
  readonly mode?: Mode;
  /** With `game`, fixes the pieces. Default 0. */
  readonly seed?: number;
  /** Which of the seed's games this is. Default 0. */
  readonly game?: number;
  /** In a duel or a race: 0 or 1. In a duel, each seat has garbage holes of its own. */
  readonly seat?: number;
  /** Default: the rules' first level. */
  readonly level?: number;
  readonly lines?: number;
  readonly score?: number;
  /** The pieces in a row that have cleared lines, and whether a back-to-back chain is on. */
  readonly combo?: number;
  readonly backToBack?: boolean;
  /** Default: empty. */
  readonly board?: Board;
  /** The pieces to deal, in place of the randomizer's. The game ends when they run out. */
  readonly pieces?: readonly PieceKind[];
  /** Pieces to deal before any others. */
  readonly firstPieces?: readonly PieceKind[];
  /** Under rules with hold: the piece that is held at the start. */
  readonly hold?: PieceKind | null;
  /** The console's state before frame 1, for the cartridge's rules. */
  readonly cartridge?: {
    readonly startDelay?: number;
    readonly frameCounter?: number;
    readonly lfsr?: number;
    readonly drawn?: number;
    /** Whether the level rises for ever, where the console's sticks at 235. */
    readonly unboundedLevel?: boolean;
  };
}

/** The rules that a player's handling sets: how held keys move a piece. */
export type HandlingRules = Pick<
  StandardRules,
  "shiftDelay" | "shiftRepeat" | "opposingShifts" | "softDrop"
>;

/** The setup of a `Match`. A duel and a race have two seats, and any other game has one. */
export interface MatchSetup extends Setup<FrameRules> {
  /** Whether two seats play the mode side by side, with the same pieces and no attacks. */
  readonly race?: boolean;
  /** The second seat's handling, where it is not that of `rules`. */
  readonly opponentHandling?: HandlingRules;
  /** In a race against a recording: the game that the second seat plays again. */
  readonly racedGame?: RacedGame;
}

/** A recorded game, with pieces of its own. It may have been left before its end. */
export interface RacedGame {
  readonly setup: Setup<FrameRules>;
  readonly frames: number;
}

/** What is recorded of a match. One who races a recording has played alone. */
export function recordedSetup(match: MatchSetup): MatchSetup {
  return match.racedGame ? setupOfSeat(match, 0) : match;
}

/** The setup of one seat's own game. */
export function setupOfSeat(match: MatchSetup, seat: number): Setup<FrameRules> {
  const { race: _, opponentHandling, racedGame, ...setup } = match;
  if (seat === 0) return setup;
  if (racedGame) return racedGame.setup;
  const rules = opponentHandling ? { ...setup.rules, ...opponentHandling } : setup.rules;
  return { ...setup, rules, seat };
}
