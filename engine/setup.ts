import type { Board } from "./board.ts";
import type { Mode } from "./modes/mode.ts";
import type { PieceKind } from "./piece.ts";
import type { Rules } from "./rules/rules.ts";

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
  /** In a duel: 0 or 1. Each seat has pieces and garbage holes of its own. */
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
