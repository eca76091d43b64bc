import type { Board } from "./board.ts";
import { type End, endOf } from "./end.ts";
import { checkWhole, InputError, quote } from "./errors.ts";
import { checkedGap } from "./frame_game.ts";
import type { SavedGame } from "./game.ts";
import type { Piece, PieceKind } from "./piece.ts";
import { type Placement, samePlacement } from "./placement.ts";
import type { Position } from "./position.ts";
import type { PieceRater } from "./reach/best.ts";
import { DEFAULT_TAP_GAP } from "./reach/query.ts";
import { type Drop, placementOfDrop } from "./research/drops.ts";
import { DropGame, type DropsPlayed } from "./research/game.ts";
import { checkSetup } from "./rules/options.ts";
import { type FrameRules, hasFrames, type Rules } from "./rules/rules.ts";
import type { Setup } from "./setup.ts";
import { SteeredGame } from "./steered_game.ts";

export type { DropsPlayed };

/** What a `TurnGame` is played under. An agent's `Limits` will do. */
export interface TurnLimits {
  /** Under frame rules: the least number of frames from one press to the next. Default 3. */
  readonly tapGap?: number;
  /**
   * Under frame rules: the frames after a spawn for which the newest preview stays hidden. A piece
   * that is still falling when it appears has a second turn, from where it then is. Default 0.
   */
  readonly reaction?: number;
  /** The lines at which the game is stopped. Default: none. */
  readonly maxLines?: number | null;
}

/**
 * A game played a placement at a time, under any rules. Under frame rules it is the very game that
 * a `Match` plays when a `Pilot` is given the same placements. To undo, keep a `clone`.
 */
export class TurnGame<R extends Rules = Rules> {
  readonly rules: R;
  #turns!: DropGame | SteeredGame;
  /** The same, under frame rules. */
  #steered: SteeredGame | undefined;
  /** What `best` or `placementOf` has given in this turn. */
  #best: Placement | undefined = undefined;

  /** @param saved What `save` gave in a game with the same setup, to go on from there. */
  constructor(readonly setup: Setup<R>, readonly limits: TurnLimits = {}, saved?: SavedGame) {
    this.#take(startTurns(setup, limits, saved));
    this.rules = setup.rules;
  }

  /** All that a player may know. Its queue ends with the previews. */
  get position(): Position {
    return this.#turns.position;
  }

  get board(): Board {
    return this.position.board;
  }

  /** The piece to place, or null once a given list of pieces has run out. */
  get piece(): PieceKind | null {
    return this.position.queue[0] ?? null;
  }

  /** Under frame rules: where that piece is. */
  get falling(): Piece | undefined {
    return this.#steered?.falling;
  }

  /** The previews, soonest first. */
  get next(): PieceKind[] {
    return this.position.queue.slice(1);
  }

  get lines(): number {
    return this.position.lines;
  }

  get score(): number {
    return this.position.score;
  }

  get level(): number {
    return this.position.level;
  }

  /** The garbage rows made so far, and those left to send after cancelling. */
  get attack(): number {
    return this.position.attack;
  }

  get sent(): number {
    return this.position.sent;
  }

  /** The frames that the placements so far have taken. */
  get clock(): number {
    return this.#steered?.game.clock ?? 0;
  }

  /** The lines, frames or garbage rows that the mode's goal still asks for, if it has one. */
  get remaining(): number | undefined {
    return this.#steered?.game.remaining;
  }

  /** Whether the game has ended by reaching that goal. */
  get goal(): boolean {
    return this.#steered?.game.goal ?? false;
  }

  /** Pieces placed so far. One that finds no room is not counted. */
  get placed(): number {
    return this.#turns.placed;
  }

  /** Which piece of the game is to be placed, from 1. Both turns of a piece have one number. */
  get pieceNumber(): number {
    return this.#steered?.spawns ?? this.placed + 1;
  }

  /** How many singles, doubles, triples and tetrises there have been. */
  get clears(): readonly number[] {
    return this.#turns.clears;
  }

  /** Whether the game is lost. Running out of given pieces is not a loss. */
  get over(): boolean {
    return this.#turns.over;
  }

  /** Why nothing more can be placed, once that is so. */
  get end(): End | undefined {
    return endOf(this, this.limits.maxLines ?? null, !this.#turns.canPlace);
  }

  /** The moves to choose from. Without frames: each orientation in turn, left to right. */
  placements(): Placement[] {
    return this.#turns.placements();
  }

  /** Plays one of `placements()`, or a copy of one. Any other is an `InputError`. */
  place(placement: Placement): void {
    if (this.end === "capped") throw new InputError("the game has reached its cap on lines");
    const offered = this.#offered(placement);
    this.#best = undefined;
    this.#turns.place(offered);
  }

  /**
   * For simulators, under frame rules: the first of `placements()` that `rate` rates highest, found
   * without listing them, and ready to `place`. Undefined where that short cut does not work.
   */
  best(rate: PieceRater): Placement | undefined {
    return this.#best = this.end === undefined ? this.#steered?.best(rate) : undefined;
  }

  /**
   * For simulators: the piece, and then any that hold would bring in, if `placements()` is known to
   * have every straight drop of them that stays in the well. Without frames it always has.
   */
  openPieces(): PieceKind[] | undefined {
    if (this.#steered) return this.#steered.openPieces();
    const { queue } = this.position;
    return queue.length > 0 ? [queue[0]] : [];
  }

  /**
   * For simulators: the one of `placements()` in which a drop of one of the `openPieces` ends, with
   * no spin. It is found without listing them, and ready to `place`.
   */
  placementOf(drop: Drop, useHold = false): Placement {
    const found = this.#steered
      ? this.#steered.placementOf(drop, useHold)
      : drop.shape.kind === this.piece && !useHold && placementOfDrop(this.board, drop);
    if (!found) throw new InputError("that drop is not one of this turn's placements");
    return this.#best = found;
  }

  /** Adds an opponent's attack to the pending garbage. */
  receive(rows: number): void {
    if (rows > 0) this.#steered?.receive(rows);
  }

  /**
   * For simulators, without frames: the numbers of up to `count` pieces, from the one to place on.
   * The view is good until the game is next used.
   */
  upcoming(count: number): Uint8Array {
    return this.#dropped.queue.peek(count);
  }

  /** For simulators, without frames: takes over what they played. The squares lose their colours. */
  fastForward(played: DropsPlayed): void {
    this.#dropped.fastForward(played);
  }

  /** An independent copy. */
  clone(): TurnGame<R> {
    const copy = new TurnGame({ rules: this.rules, pieces: [] }, this.limits);
    copy.#take(this.#turns.clone());
    return Object.assign(copy, { setup: this.setup });
  }

  /** As `clone`, but for keeping outside this process. */
  save(): SavedGame {
    return this.#turns.save();
  }

  /** The game that `save` described. The setup must be the same. */
  static restore<R extends Rules>(
    setup: Setup<R>,
    limits: TurnLimits,
    saved: SavedGame,
  ): TurnGame<R> {
    return new TurnGame(setup, limits, saved);
  }

  #take(turns: DropGame | SteeredGame): void {
    this.#turns = turns;
    this.#steered = turns instanceof SteeredGame ? turns : undefined;
  }

  get #dropped(): DropGame {
    if (this.#turns instanceof DropGame) return this.#turns;
    throw new InputError(`${this.rules.name} has frames, so its pieces are played by place alone`);
  }

  #offered(placement: Placement): Placement {
    if (placement !== undefined && placement === this.#best) return placement;
    const all = this.placements();
    if (all.includes(placement)) return placement;
    if (this.piece === null) throw new InputError("no piece is left to place");
    const copied = Array.isArray(placement?.cells) && all.find((p) => samePlacement(p, placement));
    if (copied) return copied;
    throw new InputError(`${quote(placement)} is not one of this turn's placements`);
  }
}

function startTurns(setup: Setup, limits: TurnLimits, saved?: SavedGame): DropGame | SteeredGame {
  if (!setup.rules || !hasFrames(setup.rules)) return DropGame.start(setup, saved);
  checkSetup(setup);
  const { tapGap = DEFAULT_TAP_GAP, maxLines = null } = limits;
  const reaction = Math.ceil(limits.reaction ?? 0);
  checkWhole("reaction", reaction, 0);
  const checked = { tapGap: checkedGap(tapGap), reaction, maxLines };
  return SteeredGame.start(setup as Setup<FrameRules>, checked, saved);
}
