import type { Board } from "../../engine/board.ts";
import { frameGame } from "../../engine/create.ts";
import { type End, endOf } from "../../engine/end.ts";
import { InputError } from "../../engine/errors.ts";
import type { FrameGame } from "../../engine/frame_game.ts";
import type { SavedGame } from "../../engine/game.ts";
import { formatInputs, parseFrames } from "../../engine/notation.ts";
import type { Piece, PieceKind } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { kindOf, type Position, positionOfGame } from "../../engine/position.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import type { Limits } from "../agent.ts";
import { DROP_SLOTS } from "../features/table.ts";
import { actionOfButtons, BUTTONS_BY_ACTION, dropInSlot } from "./actions.ts";
import type { Observer } from "./observer.ts";

/** How far a duel has come: both wells, and who has lost by an illegal action. */
export interface SavedDuel {
  readonly games: readonly SavedGame[];
  readonly forfeits: readonly boolean[];
}

/** A game by buttons: all of them, in the notation, with the board if it started on one. */
type SavedButtons = string | { readonly board: Board; readonly buttons: string };

/** How far an episode has come. */
export type SavedEpisode = SavedGame | SavedDuel | SavedButtons;

/** The game in one place of an environment, whose moves are numbers. */
export interface Episode {
  readonly end: End | undefined;
  readonly position: Position;
  readonly falling?: Piece;
  readonly opponent?: Position;
  /** What a picture of the game shows, seat by seat. */
  readonly sides: readonly Pick<TurnGame, "position" | "falling">[];
  /** Begins a game in place of the last one, or goes on with one that was saved. */
  start(setup: Setup, saved?: SavedEpisode): void;
  /** As `FrameGame.prefetch`. */
  prefetch?(action: number): number;
  /** Plays a legal action. */
  play(action: number): void;
  /** Loses the game by an illegal action. Only placements can be illegal. */
  forfeit?(): void;
  show(): void;
  save(): SavedEpisode;
}

/** The placement of each legal action. Undefined where the actions were shown without a list. */
export type ByAction = readonly (Placement | undefined)[] | undefined;

/** Shows a game between two pieces. */
export function showTurn(observer: Observer, at: number, game: TurnGame): ByAction {
  const { position } = game;
  const { board, queue, hold } = position;
  observer.showFigures(at, game);
  observer.showBoard(at, board);
  observer.showQueue(at, queue[0], queue, 1, hold);
  const pieces = observer.needsNoRoutes ? game.openPieces() : undefined;
  if (pieces === undefined) return observer.showPlacements(at, position, game.placements());
  observer.showDrops(at, position, pieces);
}

/** The placement that a legal action stands for, in a turn that `showTurn` has shown. */
export function placementOfAction(game: TurnGame, byAction: ByAction, action: number): Placement {
  if (byAction !== undefined) return byAction[action]!;
  const useHold = action >= DROP_SLOTS;
  const kind = kindOf(game.position, { useHold });
  return game.placementOf(dropInSlot(kind, action % DROP_SLOTS), useHold);
}

/** A game alone, in which an action is a placement. */
export class PlacementEpisode implements Episode {
  #game!: TurnGame;
  #byAction: ByAction;
  #isForfeit = false;

  constructor(
    private readonly observer: Observer,
    private readonly at: number,
    private readonly limits: Limits,
  ) {}

  get end(): End | undefined {
    return this.#isForfeit ? "over" : this.#game.end;
  }

  get position(): Position {
    return this.#game.position;
  }

  get sides(): readonly TurnGame[] {
    return [this.#game];
  }

  start(setup: Setup, saved?: SavedGame): void {
    this.#game = new TurnGame(setup, this.limits, saved);
    this.#isForfeit = false;
  }

  prefetch(): number {
    const { board: { rows, paint }, queue } = this.#game.position;
    return (rows.length > 0 ? rows[0] ^ paint[0] : 0) ^ (queue.length > 0 ? queue[0].length : 0);
  }

  play(action: number): void {
    this.#game.place(placementOfAction(this.#game, this.#byAction, action));
  }

  forfeit(): void {
    this.#isForfeit = true;
  }

  show(): void {
    this.#byAction = showTurn(this.observer, this.at, this.#game);
  }

  save(): SavedGame {
    return this.#game.save();
  }
}

const ACTIONS_A_WORD = 4;

/** A game in which an action is the buttons that are held for one frame. */
export class ButtonEpisode implements Episode {
  #game!: FrameGame<FrameRules>;
  #firstBoard: Board | undefined;
  /** The action of each frame, a byte each. The latest wait in `#recent`, which is quicker to reach. */
  #words: number[] = [];
  #recent = 0;
  /** What is on show. From one frame to the next, little changes. */
  #shownBoard: Board | undefined;
  #shownPiece: Piece | undefined;
  #shownNext: readonly PieceKind[] | undefined;
  #shownHold: PieceKind | null = null;

  constructor(
    private readonly observer: Observer,
    private readonly at: number,
    private readonly limits: Limits,
  ) {}

  get end(): End | undefined {
    return endOf(this.#game, this.limits.maxLines, this.#game.phase.kind === "over");
  }

  get position(): Position {
    return positionOfGame(this.#game);
  }

  get falling(): Piece | undefined {
    const { phase } = this.#game;
    return phase.kind === "falling" ? phase.piece : undefined;
  }

  get sides(): readonly ButtonEpisode[] {
    return [this];
  }

  start(setup: Setup, saved?: SavedButtons): void {
    if (saved !== undefined) {
      const { board = undefined, buttons } = typeof saved === "string" ? { buttons: saved } : saved;
      this.start({ ...setup, board });
      return parseFrames(buttons).forEach((held) => this.play(actionOfButtons(held)));
    }
    this.#game = frameGame(setup as Setup<FrameRules>);
    this.#firstBoard = setup.board;
    this.#words = [];
    this.#recent = 0;
  }

  prefetch(action: number): number {
    return this.#game.prefetch(BUTTONS_BY_ACTION[action]);
  }

  play(action: number): void {
    const game = this.#game, byte = game.frame % ACTIONS_A_WORD;
    if (byte === 0 && game.frame > 0) {
      if (game.frame <= MAX_REPLAY_FRAMES) this.#words.push(this.#recent);
      this.#recent = 0;
    }
    this.#recent |= action << 8 * byte;
    game.play(BUTTONS_BY_ACTION[action]);
  }

  show(): void {
    const { observer, at, falling } = this;
    const game = this.#game, { board, next, hold } = game;
    const kind = falling?.shape.kind;
    observer.showFigures(at, game);
    if (
      next !== this.#shownNext || kind !== this.#shownPiece?.shape.kind || hold !== this.#shownHold
    ) {
      observer.showQueue(at, kind, this.#shownNext = next, 0, this.#shownHold = hold);
    }
    const shown = this.#shownBoard;
    if (board === shown && falling === this.#shownPiece) return;
    observer.hideFalling(at);
    if (board !== shown) observer.showBoard(at, this.#shownBoard = board, shown);
    if (falling !== undefined) observer.showFalling(at, falling);
    this.#shownPiece = falling;
  }

  save(): SavedButtons {
    const { frame } = this.#game;
    if (frame > MAX_REPLAY_FRAMES) {
      throw new InputError(`a game of over ${MAX_REPLAY_FRAMES} frames cannot be saved`);
    }
    const words = [...this.#words, this.#recent];
    const actionAt = (i: number): number =>
      words[Math.floor(i / ACTIONS_A_WORD)] >> 8 * (i % ACTIONS_A_WORD) & 255;
    const buttons = formatInputs(
      Uint16Array.from({ length: frame }, (_, i) => BUTTONS_BY_ACTION[actionAt(i)]),
    );
    return this.#firstBoard === undefined ? buttons : { board: this.#firstBoard, buttons };
  }
}
