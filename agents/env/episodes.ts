import { Button, type Buttons } from "../../engine/buttons.ts";
import type { End } from "../../engine/end.ts";
import { InputError } from "../../engine/errors.ts";
import type { Controller, SavedGame } from "../../engine/game.ts";
import { Match, scripted } from "../../engine/match.ts";
import { formatInputs, parseFrames } from "../../engine/notation.ts";
import { byKind, type Piece, PIECE_KINDS } from "../../engine/piece.ts";
import { type Position, positionOfGame } from "../../engine/position.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import { type Drop, DROPS } from "../../engine/research/drops.ts";
import { type FrameRules, hasFrames, hasHalfTurn } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import type { Limits } from "../agent.ts";
import { DROP_SLOTS, slotOf } from "../features/table.ts";
import type { Observer } from "./observer.ts";

/** How far an episode has come: a `TurnGame`'s state, or a `Match`'s buttons in the notation. */
export type SavedEpisode = SavedGame | string;

/** One game of an environment, whose moves are numbers. */
export interface Episode {
  readonly game: {
    readonly lines: number;
    readonly score: number;
    readonly level: number;
    readonly placed: number;
    readonly attack: number;
    readonly goal: boolean;
  };
  readonly end: End | undefined;
  readonly position: Position;
  readonly falling?: Piece;
  /** Plays a legal action. */
  play(action: number): void;
  show(observer: Observer): void;
  save(): SavedEpisode;
}

const DROP_IN_SLOT = byKind((kind): readonly (Drop | undefined)[] => {
  const drops = DROPS[PIECE_KINDS.indexOf(kind)];
  return Array.from({ length: DROP_SLOTS }, (_, slot) => drops.find((d) => slotOf(d) === slot));
});

/** An action is a drop's slot, or under frame rules a place in the list of placements. */
export class PlacementEpisode implements Episode {
  readonly game: TurnGame;

  constructor(setup: Setup, limits: Limits, saved?: SavedEpisode) {
    this.game = typeof saved === "object"
      ? TurnGame.restore(setup, limits, saved)
      : new TurnGame(setup, limits);
  }

  get end(): End | undefined {
    return this.game.end;
  }

  get position(): Position {
    return this.game.position;
  }

  play(action: number): void {
    const { game } = this;
    if (hasFrames(game.rules)) game.place(game.placements()[action]);
    else game.drop(DROP_IN_SLOT[game.piece!][action]!);
  }

  show(observer: Observer): void {
    const { rules, board, queue, hold } = this.game.position;
    observer.showBoard(board);
    observer.showQueue(queue[0], queue, 1, hold);
    if (!hasFrames(rules) && queue.length > 0) observer.showDrops(board, queue[0]);
    else observer.showPlacements(board, this.game.placements());
  }

  save(): SavedEpisode {
    return this.game.save();
  }
}

/** An action's eighth bit. The console's pause button, which has that bit in `Button`, is left out. */
const HALF_TURN_BIT = 128;

/** How many actions the buttons of these rules make. */
export function buttonActions(rules: FrameRules): number {
  if (hasHalfTurn(rules)) return 2 * HALF_TURN_BIT;
  if (rules.hold) return 2 * Button.hold;
  return 2 * (rules.hardDrop ? Button.hardDrop : Button.counterClockwise);
}

/** An action is the buttons that are held for one frame. */
export class ButtonEpisode implements Episode, Controller {
  readonly game: Match["game"];
  readonly #match: Match;
  #held: Buttons = Button.none;

  constructor(setup: Setup, { maxLines }: Limits, saved?: SavedEpisode) {
    const earlier = scripted(typeof saved === "string" ? parseFrames(saved) : []);
    this.#match = new Match(setup as Setup<FrameRules>, earlier, maxLines);
    while (this.#match.step());
    this.#match.controller = this;
    this.game = this.#match.game;
  }

  get end(): End | undefined {
    return this.#match.end;
  }

  get position(): Position {
    return positionOfGame(this.game);
  }

  get falling(): Piece | undefined {
    const { phase } = this.game;
    return phase.kind === "falling" ? phase.piece : undefined;
  }

  buttons(): Buttons {
    return this.#held;
  }

  play(action: number): void {
    this.#held = action < HALF_TURN_BIT ? action : action - HALF_TURN_BIT | Button.halfTurn;
    this.#match.step();
  }

  show(observer: Observer): void {
    const { falling, game } = this;
    observer.showBoard(game.board, falling);
    observer.showQueue(falling?.shape.kind, game.next, 0, game.hold);
  }

  save(): SavedEpisode {
    if (this.game.frame <= MAX_REPLAY_FRAMES) return formatInputs(this.#match.inputs);
    throw new InputError(`a game of over ${MAX_REPLAY_FRAMES} frames cannot be saved`);
  }
}
