import type { Agent } from "../../../../agents/agent.ts";
import { Pilot } from "../../../../agents/pilot.ts";
import type { Decision } from "../../../../agents/turn.ts";
import { type Match, scripted } from "../../../../engine/match.ts";
import { type Replay, replayOf } from "../../../../engine/replay/replay.ts";
import type { Setup } from "../../../../engine/setup.ts";
import type { GameScene } from "../../../../render/scene.ts";
import type { Services } from "../../host.ts";
import { adviceMark } from "../../coach/coach.ts";
import { endingOf } from "../../scene/ending.ts";
import { mainFigures } from "../../scene/figures.ts";
import { GameSession } from "../../session.ts";
import type { WatchedGame } from "./watched_game.ts";

/** An agent pressing real buttons, a frame a step. */
export class WatchedFrames implements WatchedGame {
  readonly setup: Setup;
  readonly pace: number;
  isSkipping: boolean;
  readonly #from: number;
  readonly #wasAided: boolean;
  #pilot: Pilot | undefined;
  /** The latest choice, and the pieces placed before it. It outlasts its piece, and so do its reasons. */
  #aim: { readonly choice: Decision; readonly placed: number } | undefined;
  /** On the way to the game's end: the match at the start of each of the latest moves. */
  readonly #starts: Match[] = [];
  /** The choices of those moves, by the pieces placed before them. */
  readonly #choices = new Map<number, Decision>();
  /** Set while the game's last moves are shown again, with the fault that ended it, if one did. */
  #rerun: { readonly error?: unknown } | undefined;

  constructor(private readonly context: Services, public session: GameSession) {
    const { match, game, agentPlan } = session;
    this.#wasAided = match.aided;
    // Even before the agent moves, the clock has stopped.
    match.aided = true;
    this.setup = match.setup;
    this.pace = game.rules.framesPerSecond;
    // A game that is handed back to the agent goes on from where it is.
    this.#from = game.frame === 0 ? agentPlan.from ?? 1 : 1;
    this.isSkipping = this.#from !== 1;
  }

  get standing(): WatchedGame["standing"] {
    return this.session.game;
  }

  get choice(): Decision | undefined {
    return this.#aim?.choice;
  }

  get end(): WatchedGame["end"] {
    return this.session.match.end;
  }

  get ending(): WatchedGame["ending"] {
    return endingOf(this.session.game);
  }

  step(agent: Agent): boolean | Promise<void> {
    this.session.agentName = agent.name;
    if (this.#rerun) return this.#stepAgain(this.#rerun.error);
    return this.isSkipping ? this.#skip(agent) : this.#play(agent);
  }

  /** An agent that fails before it has chosen a move has given no aid. */
  noteFailure(): void {
    if (this.#aim === undefined && this.session.isPersonal) {
      this.session.match.aided = this.#wasAided;
    }
  }

  played(): Replay {
    return replayOf(this.session.match);
  }

  scene(): GameScene {
    const scene = this.session.scene();
    const { placed, board, phase } = this.session.game;
    const aim = this.#aim;
    // The target takes the ghost's place, on the board that it was chosen for.
    const isAimed = aim?.placed === placed && phase.kind === "falling" &&
      board === scene.well.board;
    const marks = isAimed ? [adviceMark(aim.choice)] : [];
    // The player's best has no place beside a game that is the agent's alone.
    const figures = this.session.isPersonal ? scene.figures : mainFigures(this.session.game);
    return { ...scene, figures, well: { ...scene.well, ghost: undefined, marks } };
  }

  #play(agent: Agent): boolean | Promise<void> {
    const { match, agentPlan, game: { placed } } = this.session;
    const pilot = this.#pilot ??= Pilot.takeOver(match, agent, agentPlan.limits);
    const changed = this.session.step();
    if (changed === undefined) return pilot.thinking ?? false;
    const { turn, target } = pilot;
    const isNewChoice = turn !== undefined && target !== undefined && turn !== this.choice?.turn;
    if (isNewChoice) this.#aim = { choice: { turn, placement: target }, placed };
    return changed || isNewChoice;
  }

  /** A game that ends before the move that was asked for opens at its last. */
  #skip(agent: Agent): boolean | Promise<void> {
    const { match, game } = this.session;
    if (game.placed === this.#from - 1) {
      this.isSkipping = false;
      return true;
    }
    if (this.#starts.at(-1)?.game.placed !== game.placed) this.#keepStart(match);
    try {
      const outcome = this.#play(agent);
      if (this.#aim) this.#choices.set(this.#aim.placed, this.#aim.choice);
      return match.end ? this.#rewind({}) : outcome;
    } catch (error) {
      return this.#rewind({ error });
    }
  }

  /** One more than is asked for is kept, since the last piece may never be placed. */
  #keepStart(match: Match): void {
    if (this.#starts.push(match.clone()) <= Math.max(-this.#from, 1) + 1) return;
    this.#choices.delete(this.#starts.shift()!.game.placed);
  }

  #rewind(rerun: { readonly error?: unknown }): true {
    const { match: { inputs, maxLines, game }, agentPlan: agent, agentName } = this.session;
    const placed = game.placed + Math.min(this.#from, -1);
    const match = this.#starts.find((start) => start.game.placed >= placed)!;
    Object.assign(match, { controller: scripted(inputs.slice()), maxLines });
    this.session = Object.assign(new GameSession(this.context, match, { agent }), { agentName });
    this.#rerun = rerun;
    this.isSkipping = false;
    this.#recallAim();
    return true;
  }

  /** The recorded buttons run out before the game's end only where the agent failed. */
  #stepAgain(error: unknown): boolean {
    const changed = this.session.step();
    if (changed === undefined) throw error;
    this.#recallAim();
    return changed;
  }

  #recallAim(): void {
    const { placed, phase } = this.session.game;
    const choice = this.#choices.get(placed);
    if (choice && phase.kind === "falling") this.#aim = { choice, placed };
  }
}
