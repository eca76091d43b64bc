import { Lockstep } from "../../../agents/lockstep.ts";
import type { Match } from "../../../engine/match.ts";
import { type Winner, winnerOf } from "../../../engine/modes/versus.ts";
import { causeOf } from "../../player/errors.ts";
import type { Services } from "../host.ts";
import { AgentSeat } from "./agent.ts";
import type { Player, SeatedPlayer } from "./seat.ts";

/** How a duel ended. */
export interface DuelEnding {
  readonly winner: Winner;
  /** For each seat, the cause if it failed and so forfeited. */
  readonly faults: readonly (string | undefined)[];
}

/** Seats two players. Two agents that start a duel play it in turns, as in a tournament. */
export class Table {
  readonly seats: readonly SeatedPlayer[];
  #lockstep: Lockstep | undefined;
  #isClosed = false;

  constructor(
    private readonly context: Services,
    private readonly match: Match,
    players: readonly Player[],
  ) {
    const isLive = players.some((player) => player.isLive);
    this.seats = players.map((player, seat) => player.sit({ context, match, seat, isLive }));
    this.seats.forEach(({ controller, arrived }, seat) => {
      match.seats[seat].controller = controller;
      void arrived?.then(() => this.#announce());
    });
    match.players = this.seats.map(({ name }) => name);
    const agents = this.seats.filter((seat) => seat instanceof AgentSeat);
    const isNewDuel = !match.setup.race && match.game.frame === 0;
    if (agents.length === 2 && isNewDuel) void this.#playInTurns(agents);
  }

  /** Undefined while the duel goes on. */
  get verdict(): DuelEnding | undefined {
    const outcome = this.#lockstep?.outcome;
    const faults = outcome?.sides.map(({ error }) => error && causeOf(error)) ??
      this.seats.map(({ fault }) => fault);
    const played = this.#lockstep ? outcome?.winner : this.match.winner;
    const winner = played ?? winnerOf(faults.map((fault) => fault !== undefined));
    return winner === undefined ? undefined : { winner, faults };
  }

  /** Ends every seat, whatever it is doing. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#lockstep?.stop();
    // Agents that play in turns hear of the end from `playDuel`.
    const isDecided = this.#lockstep === undefined && this.verdict !== undefined;
    await Promise.all(this.seats.map((seat) => seat.close?.(isDecided)));
  }

  #announce(): void {
    if (this.#isClosed) return;
    this.match.players = this.seats.map(({ name }) => name);
    this.context.wake();
  }

  async #playInTurns(seats: readonly AgentSeat[]): Promise<void> {
    for (const seat of seats) seat.isHeld = true;
    await Promise.all(seats.map(({ arrived }) => arrived));
    const [first, second] = seats.map(({ agent }) => agent);
    if (first === undefined || second === undefined || this.#isClosed) return;
    const { limits, pps } = seats[0].spec;
    const wake = (): void => this.context.wake();
    this.#lockstep = new Lockstep(this.match, [first, second], limits, pps, wake);
    await this.#lockstep.played.catch((error) => {
      for (const seat of seats) seat.fault = causeOf(error);
      wake();
    });
  }
}
