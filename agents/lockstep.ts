import { Button, type Buttons } from "../engine/buttons.ts";
import { type GameView, NO_WAIT, type Reachable } from "../engine/game.ts";
import type { Match } from "../engine/match.ts";
import type { Placement } from "../engine/placement.ts";
import { gameAtSpawn, positionOfGame } from "../engine/position.ts";
import type { MatchSetup } from "../engine/setup.ts";
import { withGarbageRules } from "../engine/versus/garbage.ts";
import type { Agent, Limits } from "./agent.ts";
import { type DuelOutcome, playDuel } from "./play_duel.ts";

/** A turn that the agents have played, and that has yet to be shown. */
interface WaitingTurn {
  readonly placements: readonly Placement[];
  /** Lets the agents think about the turn after it. */
  release(): void;
}

/** The setup of a duel that is played in turns, between which garbage takes no time to travel. */
export function inTurns(setup: MatchSetup): MatchSetup {
  return { ...setup, rules: withGarbageRules(setup.rules, { travel: 0 }) };
}

/**
 * Acts out the duel of `playDuel` with real buttons, in a new match of `inTurns`. In each turn the
 * quicker side waits, so that both pieces lock in one frame and their attacks cross.
 */
export class Lockstep {
  /** Settles, with the duel's outcome, once the agents have nothing more to do. */
  readonly played: Promise<DuelOutcome>;
  #outcome: DuelOutcome | undefined;
  #waiting: WaitingTurn | undefined;
  #isStopped = false;
  /** Each seat's buttons for the turn on show, which begins after frame `from`. */
  #turn: { readonly from: number; readonly inputs: readonly Buttons[][] };

  /**
   * @param pps The most turns a second.
   * @param onReady Called when a match that was not ready can go on.
   */
  constructor(
    private readonly match: Match,
    agents: readonly [Agent, Agent],
    private readonly limits: Limits,
    private readonly pps: number,
    onReady: () => void,
  ) {
    this.#turn = { from: 0, inputs: [[], []] };
    for (const [index, seat] of match.seats.entries()) {
      seat.controller = { buttons: ({ frame }) => this.#buttons(index, frame) };
    }
    this.played = playDuel(agents, match.setup, limits, {
      shouldStop: () => this.#isStopped,
      onTurn: (placements) =>
        new Promise((release) => {
          this.#waiting = { placements, release };
          if (this.#isStopped) release();
          else onReady();
        }),
    }).then((outcome) => this.#outcome = outcome).finally(onReady);
  }

  /** How the duel went, once the match has shown all of it. */
  get outcome(): DuelOutcome | undefined {
    return this.#outcome && !this.#hasFrameToShow() ? this.#outcome : undefined;
  }

  /** Asks the agents for no more moves. */
  stop(): void {
    this.#isStopped = true;
    this.#waiting?.release();
  }

  #buttons(seat: number, frame: number): Buttons | undefined {
    return this.#hasFrameToShow() ? this.#turn.inputs[seat][frame - this.#turn.from] : undefined;
  }

  /** Goes on to the next turn if the last one is over. */
  #hasFrameToShow(): boolean {
    const { game: { frame, rules }, end } = this.match;
    if (end !== undefined) return false;
    if (frame < this.#turn.from + this.#turn.inputs[0].length) return true;
    const moves = this.#nextMoves();
    if (moves === undefined) return false;
    const longest = Math.max(...moves.map(({ length }) => length));
    const frames = Math.max(longest + this.limits.tapGap, rules.framesPerSecond / this.pps);
    const padded = (move: Buttons[]): Buttons[] =>
      Array(Math.round(frames) - move.length).fill(Button.wait).concat(move);
    this.#turn = { from: frame, inputs: moves.map(padded) };
    return true;
  }

  #nextMoves(): Buttons[][] | undefined {
    const games = this.match.seats.map(({ game }) => game);
    const waiting = this.#waiting;
    if (waiting !== undefined) {
      this.#waiting = undefined;
      waiting.release();
      return games.map((game, seat) =>
        atSpawn(game).inputsFor(waiting.placements[seat] as Reachable, this.limits.tapGap)
      );
    }
    if (this.#outcome === undefined) return undefined;
    // Between turns, a piece with no placement has lost. In a match it must still lock out.
    const isStuck = games.map((game) => atSpawn(game).placements(this.limits.tapGap).length === 0);
    if (!isStuck.includes(true)) return undefined;
    return isStuck.map((drops) => drops ? [Button.hardDrop] : []);
  }
}

/** The game as it is after a wait, when the last press no longer counts against the tap limit. */
function atSpawn(game: GameView): GameView {
  return gameAtSpawn({ ...positionOfGame(game), timing: NO_WAIT }, game.rules);
}
