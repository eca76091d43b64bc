import type { Board } from "../engine/board.ts";
import type { Timing } from "../engine/game.ts";
import type { Mode } from "../engine/modes/mode.ts";
import type { Piece, PieceKind } from "../engine/piece.ts";
import type { Placement } from "../engine/placement.ts";
import type { TurnGame } from "../engine/turn_game.ts";
import type { Rules } from "../engine/rules/rules.ts";

/** The limits that an agent plays under. Those on frames mean nothing to rules without frames. */
export interface Limits {
  /** The least number of frames from one press to the next. */
  readonly tapGap: number;
  /** Frames after a spawn for which the newest preview stays hidden. */
  readonly reaction: number;
  /** The chance of a misdrop: the pilot puts a piece one column or one turn off. */
  readonly misdrop: number;
  /** The lines at which the game is stopped, or null to play on to the end. */
  readonly maxLines: number | null;
}

/** 20 presses a second, with no reaction time, no misdrops and no cap. */
export const DEFAULT_LIMITS: Limits = { tapGap: 3, reaction: 0, misdrop: 0, maxLines: null };

/** What an agent is told before a game. */
export interface GameStart {
  /** The game's index in its run. */
  readonly game: number;
  /** For the agent's own random choices. It is not the seed of the pieces. */
  readonly seed: number;
  readonly rules: Rules;
  /** With its number filled in. Left out for an endless game. */
  readonly mode?: Mode;
  readonly limits: Limits;
  /** Set when the agent does not play, but advises or grades a person. */
  readonly coaching?: true;
}

/** One decision: what a person would see, and the moves to choose from. Plain data. */
export interface Turn {
  /** Rows of `#` and `.`, top first, without the empty rows above the stack. */
  readonly board: readonly string[];
  /** The same board as bit masks. */
  readonly stack: Board;
  readonly piece: PieceKind;
  /** The letters of the visible previews, soonest first. */
  readonly next: string;
  readonly level: number;
  readonly lines: number;
  readonly score: number;
  /** Under frame rules: where the piece is now. */
  readonly falling?: Piece;
  /** Under frame rules: what the last piece has handed on, such as the wait for the next tap. */
  readonly timing?: Timing;
  /** Under rules with hold: the held piece, or null. */
  readonly hold?: PieceKind | null;
  /** Under rules that reward them. */
  readonly combo?: number;
  readonly backToBack?: boolean;
  /** Under those rules: the garbage rows made so far, before cancelling. */
  readonly attack?: number;
  /** In a duel: the garbage rows that rise after this piece, unless its attack cancels them. */
  readonly pending?: number;
  /** In a duel: the other side, with its board in the form of `board`. */
  readonly opponent?: { readonly board: readonly string[]; readonly pending: number };
  /** Never empty. */
  readonly placements: readonly Placement[];
}

/** What an agent is told after a game. */
export interface GameEnd {
  readonly lines: number;
  readonly score: number;
  /** Ended by the rules, stopped by a cap, or ended by the agent's fault. */
  readonly reason: "over" | "capped" | "failed";
}

/** One term of an agent's rating of a placement. */
export interface Reason {
  readonly name: string;
  /** What was measured. */
  readonly value: number;
  /** What that added to the rating. */
  readonly contribution: number;
}

/** A player that chooses placements. Only `name` and `choose` are required. */
export interface Agent {
  readonly name: string;
  /** Promises that a choice depends on its turn alone. `bench` then plays many games at once. */
  readonly stateless?: boolean;
  /** Called before each game. Unless it is stateless, an agent plays one game at a time. */
  start?(game: GameStart): void | Promise<void>;
  /** Answers with one of `turn.placements`. */
  choose(turn: Turn): Placement | Promise<Placement>;
  /** A rating for each of `turn.placements`; higher is better. The coach uses it. */
  rate?(turn: Turn): readonly number[] | Promise<readonly number[]>;
  /** The terms behind the rating of one placement. */
  explain?(turn: Turn, placement: Placement): readonly Reason[] | Promise<readonly Reason[]>;
  /** Called after each game. */
  end?(result: GameEnd): void | Promise<void>;
}

/** A stateless agent that is asked for many games' moves in one call, as suits a network. */
export interface BatchAgent extends Omit<Agent, "choose" | "stateless"> {
  /** Answers each turn with one of its placements. No two turns are of the same game. */
  chooseAll(turns: readonly Turn[]): readonly Placement[] | Promise<readonly Placement[]>;
}

/** One of our own agents, which may also know a faster way through games without frames. */
export interface BuiltInAgent extends Agent {
  /**
   * Makes the moves that `choose` would, without building turns, until the game is over,
   * `pieces` more are placed, or its lines reach `maxLines`. It may stop sooner, after one move.
   */
  playBulk?(game: TurnGame, pieces: number, maxLines: number): void | Promise<void>;
}

/** What an agent may be asked for as it is loaded. Each takes what applies to it. */
export interface AgentOptions {
  /** Whether SIMD kernels may be used. The moves are the same. Default true. */
  readonly simd?: boolean;
  /** How hard an agent that searches should think. */
  readonly effort?: number;
  /** The N of `NAME+N`, for an agent that has `weights`. */
  readonly lookahead?: number;
}

/** The rule sets that an agent plays, or that a method learns. */
export interface Scope {
  /** Which they are, as the end of a sentence: "it needs …". */
  readonly needs: string;
  has(rules: Rules): boolean;
}

/** An agent failed, as by choosing an illegal placement. The message names the cause. */
export class AgentError extends Error {
  override name = "AgentError";
}
