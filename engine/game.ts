import type { Board } from "./board.ts";
import type { Buttons } from "./buttons.ts";
import type { GameState } from "./lock.ts";
import type { Mode } from "./modes/mode.ts";
import type { RefereeState } from "./modes/referee.ts";
import type { LfsrState } from "./nes/lfsr.ts";
import type { Cell, Piece, PieceKind } from "./piece.ts";
import type { Placement, Spin } from "./placement.ts";
import type { FrameRules } from "./rules/rules.ts";

/** No room for a new piece, a lock above the well, no piece left to deal, or the goal reached. */
export type Ending = "topOut" | "lockOut" | "outOfPieces" | "goal";

/** What a game is doing. Each phase holds only what exists in it. */
export type Phase =
  | { readonly kind: "falling"; readonly piece: Piece }
  /** Between two pieces. Only the cartridge spends frames here. */
  | { readonly kind: "entering" }
  | { readonly kind: "over"; readonly ending: Ending };

/** Something that happened in a frame, for sounds, animations and records. */
export type GameEvent =
  | { readonly type: "shift" | "turn" | "hold" | "hardDrop" | "spawn" | "levelUp" | "over" }
  /** A piece was taken back, or a top-out emptied the well, in a mode that forgives. */
  | { readonly type: "undo" | "wipe" }
  | { readonly type: "garbage"; readonly rows: number }
  | {
    readonly type: "lock";
    readonly kind: PieceKind;
    readonly cells: readonly Cell[];
    readonly spin: Spin;
  }
  | {
    readonly type: "clear";
    /** The `y` of each row, on `board`. */
    readonly rows: readonly number[];
    /** The board with those rows still on it. */
    readonly board: Board;
    readonly spin: Spin;
    readonly backToBack: boolean;
    readonly perfect: boolean;
    /** The garbage rows that it makes, before cancelling. */
    readonly attack: number;
  };

/** One frame's press on the way to a placement, with the presses before it. */
export interface Tap {
  /** Counted from the position that was searched: the next frame is 1. */
  readonly frame: number;
  readonly buttons: Buttons;
  readonly previous: Tap | undefined;
}

/** A placement with the way to it. `inputsFor` turns that into buttons, frame by frame. */
export interface Reachable extends Placement {
  /** The last shift, turn or hold on the way, if any is needed. */
  readonly route: Tap | undefined;
}

/** What one piece hands to the next, beside the board. It limits how far the next can be moved. */
export interface Timing {
  /** The frames since the last press, which count toward the tap limit. Null if there was none. */
  readonly sincePress: number | null;
  /** On the cartridge: the frames for which the piece hangs before it falls, as the first does. */
  readonly startDelay: number;
  /** On the cartridge: the console's frame count, which decides how long a line clear takes. */
  readonly frameCounter: number;
}

/** The timing of a piece that nothing holds up. */
export const NO_WAIT: Timing = { sincePress: null, startDelay: 0, frameCounter: 0 };

/** A game as a piece appears, without its rules. */
export interface SpawnState extends GameState {
  /** The piece to place, then those that are known to follow it. */
  readonly queue: readonly PieceKind[];
  readonly hold: PieceKind | null;
  readonly timing: Timing;
  /** Whether the game is lost, as when a piece has locked above the well. */
  readonly lockedOut: boolean;
}

/** How far a game has come since its setup, as a piece appears. Plain data. */
export interface SavedGame {
  readonly position: SpawnState;
  /** The pieces that were dealt before those of the position's queue. */
  readonly piecesTaken: number;
  readonly clock: number;
  readonly placed: number;
  readonly clears: readonly number[];
  /** Under frame rules. */
  readonly referee?: RefereeState;
  /** Where the cartridge's own randomizer deals. */
  readonly lfsr?: LfsrState;
}

/** All that a player may know of a game. */
export interface GameView extends GameState {
  readonly rules: FrameRules;
  readonly mode: Mode;
  /** Frames played so far. */
  readonly frame: number;
  /** Those frames less the ones that began with the cartridge paused. Modes are timed by it. */
  readonly clock: number;
  /** The lines, frames or garbage rows that the mode's goal still asks for, if it has one. */
  readonly remaining: number | undefined;
  /** Whether the game has ended by reaching that goal. */
  readonly goal: boolean;
  readonly phase: Phase;
  /** The previews, soonest first. */
  readonly next: readonly PieceKind[];
  readonly hold: PieceKind | null;
  /** Whether hold would work now. */
  readonly canHold: boolean;
  readonly timing: Timing;
  /** How many of the next frames are sure to leave the piece where it is, if no button is held. */
  readonly stillFrames: number;
  /** Pieces locked so far. */
  readonly placed: number;
  /** How many singles, doubles, triples and tetrises there have been. */
  readonly clears: readonly number[];
  /** How often each piece has come. */
  readonly dealt: Readonly<Record<PieceKind, number>>;

  /**
   * Every placement that taps at least `tapGap` frames apart can reach from where the piece is.
   * Empty while no piece is falling, and when the piece is beyond rescue.
   */
  placements(tapGap: number): Reachable[];

  /**
   * The buttons, one entry a frame from the next on, that play one of `placements(tapGap)`.
   * The piece locks in the last of those frames.
   */
  inputsFor(placement: Reachable, tapGap: number): Buttons[];
}

/** A game under frame rules: deterministic, with no clock and no I/O. */
export interface Game extends GameView {
  /** Plays one frame with these buttons held. Once the game is over, it does nothing. */
  step(buttons: Buttons): readonly GameEvent[];
  /** Adds an opponent's attack to the pending garbage. */
  receive(rows: number): void;
  /** An independent copy. Cheap, since boards are shared values. */
  clone(): Game;
}

/** Whoever plays: a keyboard, an agent's pilot or a replay. */
export interface Controller {
  /** The buttons held in the next frame, or undefined to hold the game still until asked again. */
  buttons(game: GameView, opponent?: GameView): Buttons | undefined;
}
