import type { End } from "../../engine/end.ts";
import { InputError } from "../../engine/errors.ts";
import { type Winner, winnerOf } from "../../engine/modes/versus.ts";
import type { Placement } from "../../engine/placement.ts";
import type { Position } from "../../engine/position.ts";
import type { Setup } from "../../engine/setup.ts";
import type { TurnGame } from "../../engine/turn_game.ts";
import { TurnDuel } from "../../engine/versus/turn_duel.ts";
import type { Agent, Limits } from "../agent.ts";
import { checkedChoice, gameStart, pieceRaters, turnOf } from "../turn.ts";
import {
  type ByAction,
  type Episode,
  placementOfAction,
  type SavedDuel,
  showTurn,
} from "./episodes.ts";
import type { Observer } from "./observer.ts";

/** An agent that plays against a learner. It must answer at once. */
export type Opponent = Pick<Agent, "start" | "choose" | "stateless">;

/** One duel after another, in which a seat is the learner's, or both are. */
export class Duels {
  #duel!: TurnDuel;
  #forfeits = [false, false];
  /** The placements of the seats that have chosen in this turn. */
  #chosen: (Placement | undefined)[] = [];

  /** @param opponent Left out where the learner has both seats. */
  constructor(
    private readonly limits: Limits,
    private readonly opponent?: { readonly agent: Opponent; readonly seat: number },
  ) {}

  get games(): readonly TurnGame[] {
    return this.#duel.games;
  }

  get winner(): Winner | undefined {
    return winnerOf(this.#forfeits) ?? this.#duel.winner;
  }

  /** A draw in which nobody has lost was cut off by the cap on pieces. */
  get end(): End | undefined {
    if (this.winner === undefined) return undefined;
    const hasLoser = this.games.some(({ end }, seat) => end !== undefined || this.#forfeits[seat]);
    return hasLoser ? "over" : "capped";
  }

  start(setup: Setup, saved?: SavedDuel): void {
    this.#duel = new TurnDuel(setup, this.limits, saved?.games);
    this.#forfeits = saved ? [...saved.forfeits] : [false, false];
    this.#chosen = [];
    if (this.opponent?.agent.start === undefined) return;
    const { agent, seat } = this.opponent;
    void agent.start!(gameStart(this.games[seat].setup, this.limits));
    // An agent may draw a random number for each move, so it catches up with a saved duel.
    const moves = this.winner === undefined && !agent.stateless ? this.games[seat].placed : 0;
    for (let move = 0; move < moves; move++) this.#ask(agent, seat);
  }

  /** Takes a seat's placement, and plays the turn once both seats have chosen. */
  choose(seat: number, placement: Placement): void {
    const { opponent } = this;
    const chosen = this.#chosen;
    chosen[seat] = placement;
    if (opponent) chosen[opponent.seat] = this.#ask(opponent.agent, opponent.seat);
    if (chosen[0] === undefined || chosen[1] === undefined) return;
    this.#chosen = [];
    this.#duel.place([chosen[0], chosen[1]]);
  }

  forfeit(seat: number): void {
    this.#forfeits[seat] = true;
  }

  save(): SavedDuel {
    return { games: this.games.map((game) => game.save()), forfeits: [...this.#forfeits] };
  }

  #ask(agent: Opponent, seat: number): Placement {
    const rater = pieceRaters.get(agent.choose);
    const best = rater && this.games[seat].best(rater);
    if (best !== undefined) return best;
    const turn = turnOf(this.games[seat], this.games[1 - seat]);
    const answer = agent.choose(turn);
    if (answer instanceof Promise) throw new InputError("an opponent must answer at once");
    return checkedChoice(turn, answer);
  }
}

/** The learner's seat in a duel, in which an action is a placement. */
export class DuelEpisode implements Episode {
  #byAction: ByAction;

  /** @param startsDuels False for the second of two seats that the learner has in one duel. */
  constructor(
    private readonly observer: Observer,
    private readonly at: number,
    private readonly duels: Duels,
    private readonly seat: number,
    private readonly startsDuels: boolean,
  ) {}

  get end(): End | undefined {
    return this.duels.end;
  }

  get position(): Position {
    return this.duels.games[this.seat].position;
  }

  get opponent(): Position {
    return this.duels.games[1 - this.seat].position;
  }

  get sides(): readonly TurnGame[] {
    return this.duels.games;
  }

  start(setup: Setup, saved?: SavedDuel): void {
    if (this.startsDuels) this.duels.start(setup, saved);
  }

  play(action: number): void {
    const { duels, seat } = this;
    duels.choose(seat, placementOfAction(duels.games[seat], this.#byAction, action));
  }

  forfeit(): void {
    this.duels.forfeit(this.seat);
  }

  show(): void {
    const { observer, at, seat, duels: { games, winner } } = this;
    const { info } = observer.arrays;
    this.#byAction = showTurn(observer, at, games[seat]);
    observer.showDuel(at, games[seat].position.pending, this.opponent);
    info.outcome[at] = winner === seat ? 1 : winner === 1 - seat ? -1 : 0;
    info.goal[at] = Number(winner === seat);
  }

  save(): SavedDuel {
    return this.duels.save();
  }
}
