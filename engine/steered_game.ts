import { fits } from "./board.ts";
import { Button } from "./buttons.ts";
import { frameGame } from "./create.ts";
import { endOf } from "./end.ts";
import { InputError } from "./errors.ts";
import type { FrameGame } from "./frame_game.ts";
import type { GameView, Reachable, SavedGame } from "./game.ts";
import { isDuel } from "./modes/versus.ts";
import type { Piece, PieceKind } from "./piece.ts";
import { type Placement, samePlacement } from "./placement.ts";
import { type Position, positionOfGame } from "./position.ts";
import { bestPlacement, type PieceRater } from "./reach/best.ts";
import { steer } from "./reach/inputs.ts";
import type { Query } from "./reach/query.ts";
import { reachesEveryDrop, searchDrop } from "./reach/straight.ts";
import type { Drop } from "./research/drops.ts";
import type { FrameRules } from "./rules/rules.ts";
import type { Setup } from "./setup.ts";

/** The limits of a `TurnGame`, checked and with their defaults. */
export interface SteeringLimits {
  readonly tapGap: number;
  readonly reaction: number;
  readonly maxLines: number | null;
}

/** The placements of a player who sees only so many of the previews. */
export function placementsSeen(game: GameView, tapGap: number, previews: number): Reachable[] {
  const all = game.placements(tapGap);
  return holdIsBlind(game, previews) ? all.filter(({ useHold }) => !useHold) : all;
}

/** With nothing held, hold would bring in the next piece, and so give away what it is. */
function holdIsBlind({ hold }: GameView, previews: number): boolean {
  return hold === null && previews === 0;
}

/**
 * What a `TurnGame` plays under frame rules: the frame game itself, steered by the buttons that a
 * pilot would press, from one decision to the next.
 */
export class SteeredGame {
  position!: Position;
  /** Where the piece to place is. */
  falling: Piece | undefined = undefined;
  /** How many pieces have appeared, not counting those that hold brought in. */
  spawns = 0;
  /** The game whose turn is on show. Its placements are listed only when they are asked for. */
  #shown: FrameGame<FrameRules>;
  #placements: Reachable[] | undefined = undefined;
  /** The frame after which the newest preview is on show. */
  #previewFrame = 0;
  /** Whether this turn is the second of its piece, which has then left its spawn. */
  #isSecondLook = false;

  private constructor(
    readonly game: FrameGame<FrameRules>,
    private readonly limits: SteeringLimits,
  ) {
    this.#shown = game;
  }

  static start(setup: Setup<FrameRules>, limits: SteeringLimits, saved?: SavedGame): SteeredGame {
    const steered = new SteeredGame(frameGame(setup, saved), limits);
    steered.#goToTurn(true);
    return steered;
  }

  get placed(): number {
    return this.game.placed;
  }

  get clears(): readonly number[] {
    return this.game.clears;
  }

  get canPlace(): boolean {
    if (this.falling === undefined) return false;
    // A new piece that has room can always be placed: if nowhere else, where it first touches down.
    return !this.#isSecondLook && fits(this.position.board, this.falling) ||
      this.placements().length > 0;
  }

  get over(): boolean {
    return this.position.lockedOut || this.falling !== undefined && !this.canPlace;
  }

  placements(): Placement[] {
    const previews = this.position.queue.length - 1;
    return this.#placements ??= placementsSeen(this.#shown, this.limits.tapGap, previews);
  }

  /** As `bestPlacement`, among this turn's placements. */
  best(rate: PieceRater): Placement | undefined {
    return bestPlacement(this.#queries(), rate);
  }

  /** As `TurnGame.openPieces`. */
  openPieces(): PieceKind[] | undefined {
    const queries = this.#queries();
    if (!queries.every(reachesEveryDrop)) return undefined;
    return queries.map(({ piece }) => piece.shape.kind);
  }

  /** As `TurnGame.placementOf`. */
  placementOf(drop: Drop, useHold: boolean): Placement | undefined {
    const query = this.#queries().at(useHold ? 1 : 0);
    const first = query && searchDrop(query, drop);
    if (first === undefined || (first.spin ?? "none") === "none") return first;
    return this.placements().find((other) => samePlacement(other, { ...first, spin: "none" }));
  }

  place(placement: Placement): void {
    const { game } = this;
    const hasLocked = this.#steer(placement as Reachable);
    // In a duel that is played in turns, the wait for the other seat outlasts the tap limit.
    const waits = isDuel(game.mode) ? this.limits.tapGap : 0;
    for (let i = 0; i < waits; i++) game.play(Button.wait);
    this.#goToTurn(hasLocked);
  }

  receive(rows: number): void {
    this.game.receive(rows);
    this.position = { ...this.position, pending: this.game.pending };
  }

  clone(): SteeredGame {
    const copy = new SteeredGame(this.game.clone(), this.limits);
    copy.position = this.position;
    copy.falling = this.falling;
    copy.spawns = this.spawns;
    if (this.#shown !== this.game) copy.#shown = this.#shown;
    copy.#placements = this.#placements;
    copy.#previewFrame = this.#previewFrame;
    copy.#isSecondLook = this.#isSecondLook;
    return copy;
  }

  save(): SavedGame {
    if (this.#isSecondLook) throw new InputError("a game can be saved only as a piece appears");
    const { rules: _, ...position } = positionOfGame(this.game);
    return this.game.savedAt(position);
  }

  #queries(): Query[] {
    const queries = this.#shown.queries(this.limits.tapGap);
    return holdIsBlind(this.#shown, this.position.queue.length - 1) ? queries.slice(0, 1) : queries;
  }

  get #isCapped(): boolean {
    return endOf(this.game, this.limits.maxLines, false) === "capped";
  }

  /** Plays up to the lock, or until the newest preview appears. Answers whether the piece locked. */
  #steer(placement: Reachable | undefined): boolean {
    const hidden = this.#previewFrame - this.game.frame;
    return steer(this.game, placement, this.limits.tapGap, hidden > 0 ? hidden : undefined);
  }

  /** Plays on until there is something to decide. A piece with no placement is left to fall. */
  #goToTurn(hasLocked: boolean): void {
    const { game } = this;
    for (;; hasLocked = this.#steer(undefined)) {
      while (game.phase.kind === "entering" && !this.#isCapped) game.play(Button.none);
      if (hasLocked) {
        this.spawns++;
        this.#previewFrame = game.frame + (game.next.length > 0 ? this.limits.reaction : 0);
      }
      this.#isSecondLook = !hasLocked && game.phase.kind === "falling";
      this.#look(game.phase.kind === "entering" ? atNextSpawn(game) : game);
      if (this.canPlace || this.falling === undefined) return;
      if (this.#isCapped || isDuel(game.mode)) return;
    }
  }

  #look(game: FrameGame<FrameRules>): void {
    const { next, phase } = game;
    const seen = this.game.frame < this.#previewFrame ? next.slice(0, -1) : next;
    this.position = positionOfGame(game, seen);
    this.falling = phase.kind === "falling" ? phase.piece : undefined;
    this.#shown = game;
    this.#placements = undefined;
  }
}

/** The cap stops the cartridge between two pieces, but a learner still needs to see the next turn. */
function atNextSpawn(game: FrameGame<FrameRules>): FrameGame<FrameRules> {
  const later = game.withoutTimeLimit();
  while (later.phase.kind === "entering") later.idle(Infinity);
  return later;
}
