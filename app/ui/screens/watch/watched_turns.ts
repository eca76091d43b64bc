import type { BuiltInAgent } from "../../../../agents/agent.ts";
import { playTurn } from "../../../../agents/play_game.ts";
import { type Decision, gameStart } from "../../../../agents/turn.ts";
import type { Setup } from "../../../../engine/setup.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";
import type { GameScene } from "../../../../render/scene.ts";
import type { MoveRecord, RecordedMove } from "../../../player/move_record.ts";
import { adviceMark } from "../../coach/coach.ts";
import { figure, iconOf } from "../../scene/game_scene.ts";
import type { AgentPlan } from "../../session.ts";
import type { WatchedGame } from "./watched_game.ts";

/** The latest moves that can be stepped back to and reviewed. A game may have billions. */
const KEPT_MOVES = 1000;
/** The pieces that an agent with a fast way through a game plays in one step of a skip. */
const BULK_PIECES = 512;

/** An agent playing a game without frames, a placement a step. */
export class WatchedTurns implements WatchedGame {
  readonly pace = 4;
  isSkipping: boolean;
  #game: TurnGame;
  readonly #from: number;
  readonly #keptCount: number;
  readonly #kept: { readonly move: RecordedMove; readonly choice: Decision }[] = [];
  /** The index of the kept move on show. Their length stands for the game as it is now. */
  #shown = -1;
  /** The game before each of the latest steps in bulk, to find the last moves again from. */
  readonly #checkpoints: TurnGame[] = [];
  /** The pieces up to which a skip may go in bulk. The moves after that are kept. */
  #bulkEnd: number;
  #isStarted = false;
  #thinking: Promise<void> | undefined;
  #failure: { readonly error: unknown } | undefined;

  constructor(readonly setup: Setup, private readonly plan: AgentPlan) {
    this.#game = new TurnGame(setup, plan.limits);
    this.#from = plan.from ?? 1;
    this.isSkipping = this.#from !== 1;
    this.#keptCount = Math.max(KEPT_MOVES, -this.#from);
    this.#bulkEnd = this.#from < 0 ? Infinity : this.#from - this.#keptCount;
  }

  get standing(): WatchedGame["standing"] {
    const { position: { lines, score }, placed } = this.#onShow;
    return { lines, score, placed };
  }

  get choice(): Decision | undefined {
    return this.#kept[this.#shown]?.choice;
  }

  get end(): WatchedGame["end"] {
    return this.#shown === this.#kept.length ? this.#game.end : undefined;
  }

  get ending(): WatchedGame["ending"] {
    return { title: "Game over", reason: `No room for the ${this.#game.piece}.` };
  }

  step(agent: BuiltInAgent): boolean | Promise<void> {
    if (this.#thinking) return this.#thinking;
    const isFinished = this.#failure !== undefined || this.#game.end !== undefined;
    if (this.isSkipping) return this.#skip(agent, isFinished);
    if (this.#shown + 1 >= this.#kept.length && !isFinished) return this.#think(agent);
    this.#shown = Math.min(this.#shown + 1, this.#kept.length);
    if (this.#failure && this.#shown === this.#kept.length) throw this.#failure.error;
    return true;
  }

  stepBack(): boolean {
    if (this.#shown <= 0) return false;
    this.#shown--;
    return true;
  }

  played(): MoveRecord {
    const { lines, score } = this.#game.position;
    const moves = this.#kept.map(({ move }) => move);
    return { setup: this.setup, moves, lines, score, toppedOut: this.#game.over };
  }

  scene(): GameScene {
    const { position: { rules, board, lines, queue }, placed } = this.#onShow;
    const { choice } = this;
    return {
      kind: "game",
      title: rules.name,
      well: { board, marks: choice && [adviceMark(choice)] },
      figures: [figure("Lines", lines), figure("Pieces", placed)],
      next: queue.slice(1).map((kind) => iconOf(rules, kind)),
    };
  }

  get #onShow(): Pick<RecordedMove, "position" | "placed"> {
    return this.#kept[this.#shown]?.move ?? this.#game;
  }

  #skip(agent: BuiltInAgent, isFinished: boolean): boolean | Promise<void> {
    if (!isFinished && this.#game.placed !== this.#from) return this.#think(agent);
    if (isFinished && !this.#failure && this.#checkpoints.length > 0) {
      const wanted = this.#game.placed - this.#keptCount;
      const [firstKept] = this.#kept;
      if ((firstKept?.move.placed ?? Infinity) > Math.max(wanted, 0)) return this.#rewind(wanted);
    }
    this.isSkipping = false;
    // A game that ended before the move that was asked for opens at its last.
    this.#shown = Math.max(this.#kept.length + Math.min(this.#from, -1), 0);
    if (this.#failure && this.#kept.length === 0) throw this.#failure.error;
    return true;
  }

  /**
   * The game ended too soon after its play in bulk, so its last moves are played again to be kept.
   * The agent is restarted. Even `random` then repeats its moves, because its games end within one
   * step.
   */
  #rewind(placed: number): true {
    const checkpoints = this.#checkpoints.splice(0);
    this.#game = checkpoints.findLast((game) => game.placed <= placed) ?? checkpoints[0];
    this.#kept.length = 0;
    this.#bulkEnd = 0;
    this.#isStarted = false;
    return true;
  }

  #think(agent: BuiltInAgent): Promise<void> {
    return this.#thinking = this.#play(agent)
      .catch((error: unknown) => void (this.#failure = { error }))
      .finally(() => this.#thinking = undefined);
  }

  async #play(agent: BuiltInAgent): Promise<void> {
    const { limits } = this.plan;
    const game = this.#game;
    if (!this.#isStarted) await agent.start?.(gameStart(this.setup, limits));
    this.#isStarted = true;
    const { position, placed } = game;
    if (agent.playBulk && placed < this.#bulkEnd) {
      this.#checkpoints.push(game.clone());
      if (this.#checkpoints.length > this.#keptCount / BULK_PIECES + 2) this.#checkpoints.shift();
      const pieces = Math.min(BULK_PIECES, this.#bulkEnd - placed);
      return await agent.playBulk(game, pieces, limits.maxLines ?? Infinity);
    }
    const choice = await playTurn(agent, game);
    const move = { placed, position, played: choice.placement, frame: 0, lockFrame: 0 };
    if (this.#kept.push({ move, choice }) > this.#keptCount) {
      this.#kept.shift();
      if (this.#shown > 0) this.#shown--;
    }
  }
}
