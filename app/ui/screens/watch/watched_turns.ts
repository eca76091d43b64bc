import type { Agent, Limits } from "../../../../agents/agent.ts";
import { playTurn } from "../../../../agents/play_game.ts";
import { type Choice, gameStart } from "../../../../agents/turn.ts";
import type { Setup } from "../../../../engine/setup.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";
import type { GameScene } from "../../../../render/scene.ts";
import { figure, iconOf } from "../../scene/game_scene.ts";
import type { WatchedGame } from "./watched_game.ts";

/** An agent playing a game without frames, a placement a step. */
export class WatchedTurns implements WatchedGame {
  readonly pace = 4;
  choice: Choice | undefined;
  /** The game before it took `choice`. It stays on show while the agent thinks of the next. */
  standing: TurnGame;
  readonly #game: TurnGame;
  #starting: Promise<void> | undefined;
  #thinking: Promise<void> | undefined;
  /** Puts the agent's answer on show, or throws what the agent threw. */
  #showAnswer: (() => void) | undefined;

  constructor(readonly setup: Setup, private readonly limits: Limits) {
    this.#game = new TurnGame(setup, limits);
    this.standing = this.#game.clone();
  }

  get end(): WatchedGame["end"] {
    return this.standing.end;
  }

  get ending(): WatchedGame["ending"] {
    return { title: "Game over", reason: `No room for the ${this.standing.piece}.` };
  }

  step(agent: Agent): boolean | Promise<void> {
    const show = this.#showAnswer;
    if (show === undefined) return this.#thinking ??= this.#think(agent);
    this.#showAnswer = this.#thinking = undefined;
    show();
    return true;
  }

  scene(): GameScene {
    const { rules, board, lines, placed, next } = this.standing;
    const { choice } = this;
    return {
      kind: "game",
      title: rules.name,
      well: { board, piece: choice && { kind: choice.turn.piece, cells: choice.placement.cells } },
      figures: [figure("Lines", lines), figure("Pieces", placed)],
      next: next.map((kind) => iconOf(rules, kind)),
    };
  }

  async #think(agent: Agent): Promise<void> {
    const before = this.#game.clone();
    const show = (choice?: Choice): void => void ([this.standing, this.choice] = [before, choice]);
    try {
      await (this.#starting ??= Promise.resolve(agent.start?.(gameStart(this.setup, this.limits))));
      const choice = before.end ? undefined : await playTurn(agent, this.#game);
      this.#showAnswer = () => show(choice);
    } catch (error) {
      this.#showAnswer = () => {
        show();
        throw error;
      };
    }
  }
}
