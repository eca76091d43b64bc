import { Button, type Buttons } from "../engine/buttons.ts";
import type { Controller, GameView, Reachable } from "../engine/game.ts";
import type { Match } from "../engine/match.ts";
import { type Placement, samePlacement } from "../engine/placement.ts";
import type { Setup } from "../engine/setup.ts";
import type { Agent, GameStart, Limits, Turn } from "./agent.ts";
import { checkLimits } from "./limits.ts";
import { type Hand, misdrops } from "./misdrop.ts";
import { checkedChoice, frameTurn, gameStart } from "./turn.ts";

/** What the pilot keeps about the piece that it is steering. */
interface Steering {
  /** The pieces locked before this one. */
  readonly placed: number;
  /** The frame after which the newest preview is on show. */
  readonly previewFrame: number;
  /** The first frame in which the pace lets it be dropped. */
  readonly dropFrame: number;
  readonly hand: Hand;
}

/** The buttons for the frames that follow frame `from`. */
interface Plan {
  readonly from: number;
  readonly inputs: readonly Buttons[];
  /** Whether it was made before the newest preview appeared. */
  readonly provisional: boolean;
}

/**
 * Lets an agent play as a `Controller`: asks it for a placement, then presses the buttons.
 * It can take over a game at any frame, and calls the agent's `start` when it does.
 * The game may wait while the agent thinks, or go on: a late answer is played from where the piece
 * then is, and the agent is asked again if that is no longer possible.
 */
export class Pilot implements Controller {
  /** The decision that the agent last answered, and its answer, while that piece falls. */
  turn: Turn | undefined;
  target: Placement | undefined;
  /** Set while an agent is thinking; `buttons` is then not ready. It never rejects. */
  thinking: Promise<void> | undefined;

  readonly #agent: Agent;
  readonly #limits: Limits;
  readonly #nextHand: () => Hand;
  readonly #pps: number;
  #dropFrame: number | undefined;
  #start: GameStart | undefined;
  #move: Steering | undefined;
  #plan: Plan | undefined;
  #failure: { readonly error: unknown } | undefined;

  /** @param pps The most pieces a second. The pilot keeps to it by putting off its hard drops. */
  constructor(agent: Agent, limits: Limits, setup: Setup, pps: number = Infinity) {
    this.#agent = agent;
    this.#pps = pps;
    this.#limits = checkLimits(limits);
    this.#start = gameStart(setup, this.#limits);
    this.#nextHand = misdrops(this.#start.seed, this.#limits.misdrop, setup.seed);
  }

  /** Gives a match to a new pilot, which plays it up to the cap of `limits`. */
  static takeOver(match: Match, agent: Agent, limits: Limits): Pilot {
    match.maxLines = limits.maxLines;
    return match.controller = new Pilot(agent, limits, match.setup);
  }

  /** Throws whatever the agent threw, or an `AgentError` if it chose no placement of its turn. */
  buttons(game: GameView, opponent?: GameView): Buttons | undefined {
    if (this.#failure !== undefined) throw this.#failure.error;
    if (this.#start !== undefined) this.#startAgent(this.#start);
    if (this.thinking !== undefined) return undefined;
    if (game.phase.kind !== "falling") {
      this.#forgetMove();
      return Button.none;
    }
    if (this.#move?.placed !== game.placed) this.#forgetMove();
    const move = this.#move ??= this.#beginMove(game);
    const previewHidden = game.frame < move.previewFrame;
    if (this.#plan === undefined || this.#plan.provisional && !previewHidden) {
      this.#ask(game, opponent, move, previewHidden);
    }
    if (this.#plan === undefined) return undefined;

    const { from, inputs } = this.#plan;
    const step = game.frame - from;
    if (step < inputs.length - 1 || inputs.at(-1) !== Button.hardDrop) {
      return inputs[step] ?? Button.none;
    }
    // Dropping before the preview shows would waste the look at it.
    return previewHidden || game.frame + 1 < move.dropFrame ? Button.none : Button.hardDrop;
  }

  #startAgent(start: GameStart): void {
    this.#start = undefined;
    this.#whenAnswered(this.#agent.start?.(start), () => {});
  }

  #forgetMove(): void {
    this.#move =
      this.#plan =
      this.turn =
      this.target =
        undefined;
  }

  #beginMove({ placed, frame, next, rules }: GameView): Steering {
    const { reaction } = this.#limits;
    const period = rules.framesPerSecond / this.#pps;
    // This piece makes up for the last one's being early or late, by up to one piece's time.
    const lead = Math.min(Math.max((this.#dropFrame ?? frame) - frame, -period), period);
    this.#dropFrame = frame + lead + period;
    return {
      placed,
      previewFrame: frame + (next.length > 0 ? reaction : 0),
      dropFrame: this.#dropFrame,
      hand: this.#nextHand(),
    };
  }

  #ask(
    game: GameView,
    opponent: GameView | undefined,
    { placed, hand }: Steering,
    provisional: boolean,
  ): void {
    const { tapGap } = this.#limits;
    const turn = frameTurn(game, tapGap, game.next.length - (provisional ? 1 : 0), opponent);
    const askedAt = game.frame;
    this.#plan = turn === undefined ? { from: game.frame, inputs: [], provisional } : undefined;
    if (turn === undefined) return;
    this.#whenAnswered(this.#agent.choose(turn), (answer) => {
      const target = checkedChoice(turn, answer);
      if (game.placed !== placed) return;
      const played = hand(target, turn.placements) as Reachable;
      const reachable = game.frame === askedAt
        ? played
        : game.placements(tapGap).find((other) => samePlacement(other, played));
      if (reachable === undefined) return;
      const inputs = game.inputsFor(reachable, tapGap);
      this.#plan = { from: game.frame, inputs, provisional };
      this.turn = turn;
      this.target = target;
    });
  }

  /** Goes on at once with a plain answer, so that our own agents never wait for a promise. */
  #whenAnswered<T>(answer: T | Promise<T>, use: (value: T) => void): void {
    if (!(answer instanceof Promise)) return use(answer);
    this.thinking = answer.then(use)
      .catch((error: unknown) => void (this.#failure = { error }))
      .finally(() => this.thinking = undefined);
  }
}
